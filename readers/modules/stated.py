"""The monsters whose statistics a text prints, each with its place in it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from readers import statlines
from readers.modules.guesses import better_name, has_rivals, is_unnamed
from readers.modules.headcounts import one_in_each, told_afterwards
from readers.modules.headings import STATISTICS
from readers.modules.paragraphs import NAMED_FIGURES
from readers.modules.prose import Prose
from readers.modules.words import LINKS
from readers.statlines import Direction, Reading, mentions
from readers.statlines.counts import COUNT, count_of, in_figures
from readers.statlines.creatures import is_being, is_plural, is_scenery
from readers.statlines.labels import SPELLINGS
from readers.statlines.numbers import dice_or_none
from readers.statlines.words import NUMBERS
from rules import limits
from rules.dice import Dice
from rules.errors import Malformed

_ANY_FIGURES = re.compile(r"(?i)(?=[ah])(?<![a-z])(?:hd|ac|hit di\w+|armou?r:? \d)(?![a-z])")
_ODDS_AND_ENDS = re.compile(
    r"^\w{1,2}\) |^(?i:npcs?|(?:new )?monsters?|creatures?|enem(?:y|ies)|foes?|stat\w*|bestiary): "
    r'|[!?]+$|^["“]| \d+ ?(?i:hp)$| L\d\d?$| (?:It|He|She|They|Each)$'
)
# "(4) Ticks: AC 4", "Ticks (2d4; AC 4)" and "Tick (AC 4) x3".
_COUNT_BEFORE = re.compile(r"\((\d{1,2}|\d?d\d{1,2})\) $")
_COUNT_WITHIN = re.compile(r" ?[(\[](?:x ?|#:? ?)?(\d{1,2}|\d?d\d{1,2}(?:\+\d)?|\d-\d{1,2})[;,] ?$")
_COUNT_LAST = re.compile(r"[)\]]? ?[x×] ?(\d{1,2})\b(?! ?[a-z'])")
_PROPER_FIRST = re.compile(
    r"\b(?P<name>[A-Z][\w'-]+(?: [A-Z][\w'-]+){0,2})(?P<link>,|,? is|) (?:an?|the) "
    r"(?:\d+\w\w[- ]level )?$"
)
_NAME_OUTSIDE = re.compile(r"\b(?P<name>[A-Z][a-z]+(?: [A-Z][a-z]+){0,2}) \($")
_ROLE_FIRST = re.compile(r"\b(?i:the|their|his|her) (?P<role>[a-z]+)(?:,| is) an? $")
_KIND_FIRST = re.compile(r"\b(?i:an?|the) (?P<kind>(?:[a-z-]+ )?[a-z-]+),? (?:named|called) $")
# "Two of the statues are gargoyles".
_SOME_OF = re.compile(rf"(?i)(\d{{1,2}}|{'|'.join(NUMBERS)}) (?:of (?:\w+ ){{2,3}})?are ")
_STRESSED_FIGURES = r"\*+[A-Za-z][a-z][A-Za-z' -]{1,30}\*+ (?:\d{1,2} ?HD|(?:AC|HD):? ?\d)"
# What parts one monster from the next, on one line.
_NEXT_OF_A_LIST = re.compile(
    rf"(?=[;/])(?:(?<=\d); (?!(?:Armou?r|Hit|Move|Save|Level)\b)(?={NAMED_FIGURES})|(?<= )//(?= )"
    rf"|[;/] (?={_STRESSED_FIGURES}))"
    r"(?![^()]{0,200}\))"
)
# How far before its figures a monster's name is looked for.
_REACH = 600


class Stated(NamedTuple):
    reading: Reading
    # Where its name begins and ends, and then its figures.
    start: int
    named: int
    figures: int
    end: int
    # The words before the figures may not be its name, or it may be no monster at all.
    guessed: bool = False


def stated_in(prose: Prose, ac: Direction | None = None) -> list[Stated]:
    """Those that the grammar of stat lines reads."""
    # Each of a list gets a line, and every position stays.
    marked = _NEXT_OF_A_LIST.sub(".\n", prose.marked)
    text = marked.partition("\n\n")[2]
    found: list[Stated] = []
    for reading, figures, end in _placed(stat_lines(text, prose.title, ac), marked, prose):
        floor = max(found[-1].end if found else 0, figures - _REACH)
        # Figures that were taken for a name are left for the sketches.
        if not _ANY_FIGURES.search(reading.monster.name):
            stated = _recounted(_with_name(reading, prose, floor, figures, end), prose)
            found.append(with_both_names(stated, prose))
    return found


def stat_lines(text: str, title: str = "", ac: Direction | None = None) -> list[Reading]:
    """The title may be the only place that names them."""
    if not STATISTICS.search(text) and not _ANY_FIGURES.search(text):
        return []
    found = readings_of(text, ac)
    if title and found and is_unnamed(found[0]):
        titled = readings_of(f"**{title}:** {text}", ac)
        return titled if len(titled) == len(found) and not is_unnamed(titled[0]) else found
    return found


def readings_of(text: str, ac: Direction | None) -> list[Reading]:
    try:
        return statlines.read(text, ac, longest=len(text))
    except Malformed:
        return []


def count_in(printed: str) -> Dice | None:
    count = dice_or_none(printed) if printed else None
    return count if count and 1 <= count.high <= limits.COMBATANTS else None


def with_count(reading: Reading, count: Dice) -> Reading:
    absent = {subject: why for subject, why in reading.absent.items() if subject != "count"}
    return replace(reading, count=count, absent=absent)


def _placed(
    readings: list[Reading], marked: str, prose: Prose
) -> Iterator[tuple[Reading, int, int]]:
    end = marked.index("\n\n") + 2
    starts = [
        end,
        *(end + found.end() for found in re.finditer("\n", marked[end:])),
        len(marked) + 1,
    ]
    for reading in readings:
        line = min(reading.line, len(starts) - 1)
        end = max(end, starts[line - 1])
        start = marked.find(reading.figures, end, starts[line] + 4 * _REACH + len(reading.figures))
        if start >= 0:
            end = start + len(reading.figures)
        else:
            # The grammar rewrote a row of a table, or fields between slashes.
            limit = max(end, starts[line] - 1)
            label = None if marked.startswith("|", end) else _ANY_FIGURES.search(marked, end, limit)
            start = label.start() if label else end
            closed = marked.find(")", start, limit) if label else -1
            end = limit if closed < 0 else closed + 1
        yield reading, prose.position(start), prose.position(end)


def _with_name(reading: Reading, prose: Prose, floor: int, figures: int, end: int) -> Stated:
    lead = prose.text[floor:figures]
    if better := better_name(reading, prose, floor, figures):
        reading = replace(
            reading, monster=replace(reading.monster, name=better.name[: limits.NAME])
        )
        if count := count_in(better.count):
            reading = with_count(reading, count)
    name = _ODDS_AND_ENDS.sub("", reading.monster.name) or reading.monster.name
    reading = replace(reading, monster=replace(reading.monster, name=name))
    if (
        (counted := COUNT.match(name))
        and name[0].islower()
        and (count := count_in(count_of(counted)))
    ):
        name = name[counted.end() :]
        reading = with_count(replace(reading, monster=replace(reading.monster, name=name)), count)
    at = lead.lower().rfind(name.lower()) if len(lead.lower()) == len(lead) else lead.rfind(name)
    if at < 0:
        return Stated(reading, figures, figures, figures, end, is_unnamed(reading))
    counts = (found for found in COUNT.finditer(lead, max(0, at - 30)) if found.end() == at)
    start = next((found.start() for found in counts if count_of(found)), at)
    plausible = name[0].isupper() or any(map(is_being, name.split())) or start < at
    guessed = (is_unnamed(reading) and not better and has_rivals(name, lead[at:])) or not plausible
    looked_back = better and floor + at < prose.sentence(figures)[0]
    guessed = guessed or name.lower() in SPELLINGS
    guessed = guessed or bool(looked_back and not prose.is_bold(floor + at))
    return Stated(reading, floor + start, floor + at + len(name), figures, end, guessed)


def with_both_names(stated: Stated, prose: Prose) -> Stated:
    """ "Old Mag, a witch" and "a witch named Old Mag" are both Old Mag the witch."""
    reading, before = stated.reading, prose.before(stated.start)[-60:]
    name = reading.monster.name
    if reading.count.high > 1 or stated.start == stated.named or " the " in name:
        return stated
    article = re.match(r"(?:an?|the) ", prose.text[stated.start : stated.named])
    leading = before + (article[0] if article else "")
    lead = _PROPER_FIRST.search(leading)
    if (
        lead
        and _may_be_a_name(lead["name"])
        and (lead.start() or " " in lead["name"] or not lead["link"].startswith(","))
    ):
        whole = f"{lead['name']} the {name}"
    elif (lead := _ROLE_FIRST.search(leading)) and is_being(lead["role"]):
        whole = f"{name} {lead['role']}"
    elif (lead := _NAME_OUTSIDE.search(before)) and _may_be_a_name(lead["name"]):
        whole = f"{lead['name']} the {name}"
    elif (lead := _KIND_FIRST.search(before)) and name[0].isupper():
        whole = f"{name} the {lead['kind']}"
    else:
        return stated
    monster = replace(reading.monster, name=whole[: limits.NAME])
    start = stated.start - len(before) + lead.start()
    return stated._replace(reading=replace(reading, monster=monster), start=start)


def _may_be_a_name(capitalised: str) -> bool:
    last = capitalised.split()[-1].lower()
    ordinary = last in mentions.ENDS_A_NAME | LINKS or last.endswith(("ly", "ing", "ed"))
    return not ordinary and not is_scenery(last)


def _recounted(stated: Stated, prose: Prose) -> Stated:
    """With a number that stands where the grammar does not look."""
    if stated.reading.count.high == 1 and (each := count_in(one_in_each(prose, stated.start))):
        return stated._replace(reading=with_count(stated.reading, each))
    if "count" not in stated.reading.absent:
        return stated
    text = prose.text
    found = (
        _COUNT_BEFORE.search(text, max(0, stated.start - 8), stated.start)
        or _COUNT_WITHIN.match(text, stated.named, stated.figures)
        or (_COUNT_LAST.match(text, stated.end) if text.endswith(")", 0, stated.end) else None)
    )
    count = count_in(found[1]) if found else None
    name = stated.reading.monster.name
    if not count and (tailed := re.fullmatch(r"(\D+s)(?:,| -|:) (\d{1,2})", name)):
        monster = replace(stated.reading.monster, name=tailed[1])
        stated = stated._replace(reading=replace(stated.reading, monster=monster))
        count = count_in(tailed[2])
    if not count and is_plural(name) and stated.reading.count.high == 1:
        some = _SOME_OF.match(prose.before(stated.start))
        count = count_in(in_figures(some[1]) if some else told_afterwards(prose, stated.end))
    return stated._replace(reading=with_count(stated.reading, count)) if count else stated
