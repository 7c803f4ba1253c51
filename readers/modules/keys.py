"""Telling a key of rooms from the other things that a module numbers."""

import re
from collections.abc import Sequence
from statistics import median

from readers.modules.headings import Heading
from readers.modules.numbering import Item, Run, is_titled
from readers.modules.pages import Line

_OF_ROOMS = re.compile(
    r"(?i)\b(?:key(?:ed)?|rooms|areas|locations|placed|level|floor|dungeon|map|legend)\b"
)
_OF_CHANCE = re.compile(r"(?i)wandering|random|rumou?r|gossip|legends|hooks|events|contents")
_OF_DICE = re.compile(r"(?i)\b\d?d\d{1,3}\b|\broll|\btables?\b|\bencounters\b")
_PLACES = re.compile(
    r"(?i)\b(?:room|chamber|doors?|hall\w*|corridor|cave\w*|stair\w*|empty|passage\w*|tunnel|walls?"
    r"|floor|ceiling|entrance|trap|pit|here|cell|crypt|tomb|pool|altar|lair)\b"
)
_ROLLED_FIRST = re.compile(r"\**(?:\d*d\d|\d+[-–]\d+ )")
_DICE = (4, 6, 8, 10, 12, 20)
_LEAD_LINES = 12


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


def which_are_keys(
    lines: Sequence[Line], headings: dict[int, Heading], runs: Sequence[Run]
) -> list[Run]:
    numbered = sorted(item.line for run in runs if run.first.style != "bare" for item in run.items)
    after = dict(zip(numbered, [*numbered[1:], len(lines)], strict=False))
    before = dict(zip(numbered, [-1, *numbered], strict=False))

    def text_of(item: Item) -> str:
        own = range(item.line + 1, min(after[item.line], item.line + 40))
        end = next((at for at in own if at in headings), own.stop)
        return " ".join([item.rest, *(line.text for line in lines[item.line + 1 : end])])

    scored = []
    for run in runs:
        if run.first.style != "bare":
            start = lead_in(lines, headings, run.first.line, before[run.first.line] + 1)
            lead = " ".join(line.text for line in lines[start : run.first.line])
            title = headings[start].title if start in headings else lead
            scored.append((_score(run, list(map(text_of, run.items)), title, lead), run))
    best = max(scored, key=lambda pair: (pair[0], len(pair[1].items)), default=None)
    # The clearer the module's own key, the more another list must look like one.
    needed = 2 if best and best[0] >= 4 else 1
    keys = [run for score, run in scored if score >= needed]
    if keys or not best or best[0] < -1 or len(best[1].items) < 2:
        return keys
    return [best[1]] if median(len(text_of(item).split()) for item in best[1].items) > 3 else []


def _score(run: Run, texts: list[str], title: str, lead: str) -> int:
    def most(count: int) -> bool:
        return 2 * count > len(texts)

    first, length = run.first, median(map(len, texts))
    if len(texts) == 1 and first.style == "stop":
        return 1 if is_titled(first) and first.family != "letters" else -9
    of_rooms = bool(_OF_ROOMS.search(title[:80]))
    of_chance = bool(_OF_CHANCE.search(title[:80]))
    like_rooms = (
        3 * (first.style in ("word", "heading")),
        2 * (first.style == "bold"),
        most(sum(map(is_titled, run.items))),
        2 * (of_rooms and not of_chance),
        length > 150,
        length > 300,
        run.last.high not in _DICE and len(texts) > 4,
        2 * any(item.family or item.sub for item in run.items),
        2 * most(sum(bool(_PLACES.search(text)) for text in texts)),
    )
    like_a_table = (
        5 * of_chance * (first.style != "heading"),
        2 * bool(_OF_DICE.search(title[:80]) and not of_rooms),
        bool(_OF_DICE.search(lead) or _OF_CHANCE.search(lead)),
        2 * (3 * sum(bool(item.also) for item in run.items) >= len(texts)),
        length < 50,
        2 * (first.indent > 2),
        2 * most(sum(bool(_ROLLED_FIRST.match(text)) for text in texts)),
    )
    return sum(like_rooms) - sum(like_a_table)
