"""Telling a key of rooms from the other things that a module numbers."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Sequence
from statistics import median
from typing import NamedTuple

from readers.modules import rows
from readers.modules.headings import STATISTICS, Heading
from readers.modules.numbering import Item, Look, Run, is_titled
from readers.modules.pages import Line

_OF_ROOMS = re.compile(
    r"(?i)\b(?:key(?:ed)?|rooms|areas|locations|placed|level|floor|dungeon|map|legend)\b"
)
_OF_CHANCE = re.compile(
    r"(?i)wandering|random (?:\w+ )?(?:enc|mon|ev|cre|tab|tre|loot|item|eff|hap|find|npc|thing)"
    r"|rumou?r|gossip|legends|hooks|events|contents"
)
_OF_DICE = re.compile(r"(?i)\b\d?d\d{1,3}\b|\broll|\btables?\b|\bencounters\b")
_PLACES = re.compile(
    r"\b(?:room|chamber|doors?|hall\w*|corridor|cave\w*|stair\w*|empty|passage\w*|tunnel|walls?"
    r"|floor|ceiling|entrance|trap|pit|here|cell|crypt|tomb|pool|altar|lair"
    r"|shel(?:f|ves)|beds?|chests?|statues?|ladder|bridge|tower|hut|contains?|stands?|lies?"
    r"|cellar|kitchen|library|attic|vault|shrine|chapel|gallery|barracks|gate|garden|study)\b"
)
_LEGAL = re.compile(r"\blicen[cs]e|copyright|product identity|open game|contributor")
# A line of a table of contents ends in its page.
_PAGED = re.compile(r"(?:\. ?){3}|…\s*\d|^[^.:(]{3,70}\s\d{1,3}$|\]\(#[^()]*\)$")
_OF_ADVICE = re.compile(
    r"(?i)\b(?:how to|instructions?|rules|steps|tips|credits|spell\w*|effects?|questions|riddles?"
    r"|clues|objectives|goals|timeline|endings?|outcomes?|treasures?|loot|items|names)\b"
)
# A word or two, and then a description: "Porch. The door is ajar."
_NAMED = re.compile(r"[A-Z][a-z']+(?: [A-Za-z']+)?(?:\.| [-–—]) [A-Z\d]")
_ROLLED_FIRST = re.compile(r"\**(?:\d*d\d|\d+[-–]\d+ )")
_DICE = (4, 6, 8, 10, 12, 20)
_LEAD_LINES = 12
# The score of a run that the GM has pointed at.
_TAUGHT = 100


def announces_a_table(text: str) -> bool:
    return bool(_OF_CHANCE.search(text) or _OF_DICE.search(text))


def lead_in(lines: Sequence[Line], headings: dict[int, Heading], at: int, floor: int) -> int:
    """Where what introduces a list begins: at its heading, or else with the paragraph above."""
    above = range(at - 1, max(floor, at - _LEAD_LINES) - 1, -1)
    heading = next((line for line in above if line in headings), None)
    if heading is not None:
        return heading
    filled = [line for line in above if lines[line].text]
    return next((line for line in filled if line - 1 not in filled), at)


class Verdict(NamedTuple):
    run: Run
    is_key: bool
    sure: bool


def judge(
    lines: Sequence[Line],
    headings: dict[int, Heading],
    runs: Sequence[Run],
    taught: Collection[int],
) -> list[Verdict]:
    """First by what each run says, and then by whether it is printed like the module's own key."""
    runs = [run for run in runs if _may_be_a_key(run, taught)]
    numbered = sorted(item.line for run in runs for item in run.items)
    after = dict(zip(numbered, [*numbered[1:], len(lines)], strict=False))
    before = dict(zip(numbered, [-1, *numbered], strict=False))

    def text_of(item: Item) -> str:
        own = range(item.line + 1, min(after[item.line], item.line + 40))
        end = next((at for at in own if at in headings), own.stop)
        return " ".join([item.rest, *(line.text for line in lines[item.line + 1 : end])]).strip()

    scored, unled = [], []
    for run in runs:
        start = lead_in(lines, headings, run.first.line, before[run.first.line] + 1)
        spent = (
            at + 1
            for at in range(run.first.line - 1, start - 1, -1)
            if rows.is_a_table(lines[at].text, lines[start].text)
        )
        # What announces a table says nothing of the list after it.
        start = next(spent, start)
        above = (line.text for line in lines[start : run.first.line])
        # The dice of a bestiary announce no table.
        lead = " ".join(text for text in above if not STATISTICS.search(text))
        title = headings[start].title if start in headings and start < run.first.line else lead
        if start == min(headings, default=-1) and len(lead) > len(title) + 100:
            # The module's own title says nothing of a list further down.
            title = lead[-80:]
        texts = list(map(text_of, run.items))
        is_taught = any(item.line in taught for item in run.items)
        score = _TAUGHT if is_taught else _score(run, texts, title, lead)
        scored.append(_Scored(run, score, median(map(len, texts)), announces_a_table(title[:80])))
        unled.append((run, texts))
    if all(s.score < 1 for s in scored):
        # With no other key, a list that is plainly of rooms is one, whatever was announced above.
        own = (_score(run, texts, "", "") for run, texts in unled)
        scored = [
            s._replace(score=1) if score >= 3 else s for s, score in zip(scored, own, strict=True)
        ]
    others = sorted(
        item.line
        for s in scored
        if s.score >= 1 and not s.run.look.is_of_stages
        for item in s.run.items
    )
    return _by_their_look([s for s in scored if not _is_of_parts(s, others)])


class _Scored(NamedTuple):
    run: Run
    score: int
    # Of the text of its middling item.
    length: float
    announced: bool


def _is_of_parts(scored: _Scored, others: list[int]) -> bool:
    """Whether "Level 1" and "Level 2" head or list other things, given the lines of other keys."""
    run = scored.run
    if not run.look.is_of_stages or scored.score == _TAUGHT or len(others) < len(run.items):
        return False
    under = bisect_right(others, run.last.line) - bisect_right(others, run.first.line)
    return under >= len(run.items) - 1 or scored.length < 100 or run.look.word == "level"


def _may_be_a_key(run: Run, taught: Collection[int]) -> bool:
    if any(item.style != "bare" or item.line in taught for item in run.items):
        return True
    return len(run.items) >= 4 and all(item.rest.lstrip('*“"')[:1].isupper() for item in run.items)


def _by_their_look(scored: list[_Scored]) -> list[Verdict]:
    best = max(scored, key=lambda s: (s.score, len(s.run.items)), default=None)
    if not best:
        return []
    if best.score < 1:
        alone = best.score >= -1 and len(best.run.items) > 1
        return [Verdict(best.run, is_key=alone, sure=best.score < -1)]
    # The clearer the module's own key, the more another list must look like one.
    needed = 2 if best.score >= 4 else 1
    likely = [s for s in scored if s.score >= needed]
    sizes: Counter[Look] = Counter()
    for candidate in likely:
        sizes[candidate.run.look] += len(candidate.run.items) * min(candidate.score, 4)
    look = sizes.most_common(1)[0][0]
    main = max((s for s in likely if s.run.look == look), key=lambda s: len(s.run.items))
    taught = {s.run.look for s in scored if s.score == _TAUGHT and s.run.look.stands_out}
    own = sorted(item for s in likely if s.run.look == look for item in s.run.items)
    starts = [item.line for item in own]
    known = Counter(item.key for item in own)
    verdicts = []
    for candidate in scored:
        run, score = candidate.run, candidate.score
        alike = run.look == look
        at = bisect_right(starts, run.first.line)
        # It stands in a room, between two keys that follow each other.
        inside = 0 < at < len(own) and run.last.line < own[at].line
        inside = inside and (own[at].low > 1 or bool(own[at].sub))
        if run.look in taught and not candidate.announced:
            score = _TAUGHT
        elif alike and candidate is not main and _completes(run, known, is_counted=score >= needed):
            score = max(score + 2, needed + 2 * (len(run.items) > 1 or look.stands_out))
        elif alike:
            score += 2 * (look.stands_out and len(run.items) > 1)
        elif score < _TAUGHT:
            score -= 1 + (look.stands_out and not run.look.stands_out)
            if (
                inside
                and run.first.family in ("", "letters", "small letters")
                and not run.first.sub
            ):
                score = min(score - 2, needed - 1)
        # A map's legend repeats the key in a word or two.
        score -= 3 * (candidate.length < 30 and main.length > 90 and len(run.items) > 2)
        is_key = score >= needed or candidate is main
        if len(run.items) == 1 and not alike and run.first.key in known and score < _TAUGHT // 2:
            # It only refers to that room.
            is_key = False
        if is_key:
            stray = len(run.items) == 1 and run.first.style not in ("heading", "word") and not alike
            weak = stray or score < (min(main.score, needed + 2) if alike else needed + 2)
            sure = candidate is main or score > _TAUGHT // 2 or not weak
        else:
            sure = candidate.announced or score < needed - 2 or len(run.items) < 3
        verdicts.append(Verdict(run, is_key, sure))
    return verdicts


def _completes(run: Run, known: Counter[str], *, is_counted: bool) -> bool:
    """Whether its numbers are new to the key and next to one of it, as when it is out of order."""
    ends = str(run.first.low - 1), str(run.last.high + 1)
    new = all(known[item.key] == is_counted for item in run.items)
    return new and not run.first.family and any(known[key] for key in ends)


def _score(run: Run, texts: list[str], title: str, lead: str) -> int:
    def most(count: int) -> bool:
        return 2 * count > len(texts)

    first, length = run.first, median(map(len, texts))
    if most(sum(bool(_LEGAL.search(text.lower())) for text in texts)):
        return -9
    if most(sum(bool(_PAGED.search(text[:200])) and len(text) < 120 for text in texts)):
        return -9
    # "**A Dark Pit**" has no key, and a) and b) are choices.
    if first.family == "letters" and len(texts) < 2 and not first.look.punctuation:
        return -9
    if (first.family == "small letters" or first.look.is_of_stages) and len(texts) < 3:
        return -9
    places = sum(bool(_PLACES.search(text.lower())) for text in texts) / len(texts)
    if length < 25 and places < 0.3 and len(texts) > 2:
        return -2
    if len(texts) == 1 and first.style == "stop":
        return 1 if is_titled(first) and first.family != "letters" else -9
    of_rooms = bool(_OF_ROOMS.search(title[:80]))
    of_chance = bool(_OF_CHANCE.search(title[:80]))
    # Words about wandering monsters often stand just above the key, with no table of their own.
    rolled = run.last.high in _DICE or not lead.rstrip(" *").endswith(".") or places < 0.4
    like_rooms = (
        3 * (first.style in ("word", "heading")),
        2 * (first.style == "bold"),
        most(sum(bool(is_titled(item) or _NAMED.match(item.rest)) for item in run.items)),
        2 * (of_rooms and not of_chance),
        length > 150,
        length > 300,
        run.last.high not in _DICE and len(texts) > 4,
        2 * any(item.sub or len(item.key) > 2 for item in run.items[:-1] or [first])
        or 2 * (first.family not in ("", "small letters")),
        (places > 0.3) + (places > 0.5),
    )
    like_a_table = (
        (5 if rolled else 1) * of_chance * (first.style != "heading"),
        2 * bool(_OF_DICE.search(title[:80]) and not of_rooms and rolled),
        bool(_OF_DICE.search(lead) or _OF_CHANCE.search(lead)),
        2 * (3 * sum(bool(item.also) for item in run.items) >= len(texts)),
        2 * bool(_OF_ADVICE.search(title[:80]) and not of_rooms and not run.look.stands_out),
        first.style == "bare" and length < 60,
        length < 50,
        2 * (first.indent > 2),
        2 * most(sum(bool(_ROLLED_FIRST.match(text)) for text in texts)),
    )
    return sum(like_rooms) - sum(like_a_table)
