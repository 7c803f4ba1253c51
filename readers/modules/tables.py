"""What a table's rows and the words before them say: its title, its die, and whether it wanders."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from readers.modules.headings import STATISTICS, plain
from readers.modules.rows import Printed
from readers.modules.values import Row, Table
from rules import clock, limits
from rules.dice import Dice
from rules.errors import Malformed
from rules.exploring.pace import Chance

_WANDERING = re.compile(r"(?i)wander|random (?:monster|encounter)|encounters?\b|patrols?\b")
_ANNOUNCED = re.compile(r"(?i)wandering (?:monster|creature|critter)|\bencounters?\b")
_OTHER = re.compile(r"(?i)rumou?r|treasure|loot|gossip|legend|name|item|trinket|weather")
_COUNTED = re.compile(r"\d*d\d|^\**\d+(?:[-–]\d+)? [^\W\d]")
_DIE = re.compile(r"(?i)\b\d?d(?:\d{1,3}\b|%)")
_CHANCE = re.compile(
    r"(?i)\b(?:1(?:[-–]| or |, ))?(?P<within>\d{1,2})[ -](?:in|on(?: an?)?(?: roll of)?)[ -]"
    r"(?:1?d)?(?P<sides>\d{1,3})\b|\b(?P<percent>\d{1,2}) ?%"
)
_HOW_OFTEN = re.compile(
    r"(?i)\b(?:every|each|per|once an?) "
    r"(?P<count>\d{1,3} |other |second |two |three |half (?:an )?)?"
    r"(?P<unit>turn|hour|minute|day)"
)
_WORDS = {"other": 2, "second": 2, "two": 2, "three": 3, "half": 0.5, "": 1}
_TURNS = {"turn": 1, "hour": clock.HOUR, "minute": 0.1, "day": clock.DAY}
_USUAL_DICE = (2, 3, 4, 6, 8, 10, 12, 20, 30, 100)


def table(title: str, lead: str, column: str, printed: Sequence[Printed], page: int) -> Table:
    """`title` is its heading, if it has one, and `lead` the prose before its rows."""
    title = title or _title_in(lead)
    if named := re.sub(r"(?i)\b(?:\d?d\d+|roll|die|dice)\b|#", "", column).strip():
        title = f"{title}: {named}" if title else named
    rows = tuple(Row(*one) for one in printed if one.low <= one.high)
    counted = sum(bool(_COUNTED.search(row.text) and STATISTICS.search(row.text)) for row in rows)
    wandering = not _OTHER.search(title) and bool(
        _WANDERING.search(title) or _ANNOUNCED.search(lead) or 2 * counted > len(rows)
    )
    die, warnings = _die(f"{title} {column} {lead}", rows)
    chance = chance_in(f"{title} {lead}") if wandering else None
    return Table(title, die, rows, wandering, chance, warnings, page)


def _title_in(lead: str) -> str:
    named = re.match(r"[-*+• ]*([^:.\n]{3,70}):", lead.rpartition("\n")[2] or lead)
    return plain(named[1]) if named else ""


def _die(words: str, rows: Sequence[Row]) -> tuple[Dice, tuple[str, ...]]:
    low, high = (
        min((row.low for row in rows), default=1),
        max((row.high for row in rows), default=1),
    )
    named = []
    for text in _DIE.findall(words):
        try:
            named.append(Dice.parse(text))
        except Malformed:
            continue
    if fitting := [one for one in named if (one.low, one.high) == (low, high)]:
        return fitting[0], ()
    if low == 2 and high in (8, 12, 16, 20):
        return Dice(2, high // 2), ()
    die = Dice(1, min(max(high - low + 1, 2), limits.SIDES), low - 1)
    usual = low == 1 and high in _USUAL_DICE
    return die, () if usual else (f"No die fits rows {low} to {high}, so it is rolled on {die}.",)


def chance_in(words: str) -> Chance | None:
    found, often = _CHANCE.search(words), _HOW_OFTEN.search(words)
    turns = 0
    if often:
        count = (often["count"] or " ").lower().split(" ")[0]
        times = int(count) if count.isdigit() else _WORDS[count]
        turns = max(1, round(times * _TURNS[often["unit"].lower()]))
    if not found:
        return Chance(1, 6, turns) if turns else None
    within, sides = int(found["within"] or found["percent"]), int(found["sides"] or 100)
    return Chance(within, sides, turns) if 0 < within < sides <= limits.SIDES else None


def chance_among(notes: str) -> Chance | None:
    """Where a section's notes speak of it, away from the table."""
    told = [one for one in re.split(r"(?<=\.)\s", notes) if _ANNOUNCED.search(one)]
    return next((chance_in(one) for one in told if _CHANCE.search(one)), None)


def linked(table: Table, titles: Sequence[str]) -> Table:
    """With the rows that say to roll on another table pointed at it."""

    def row_of(row: Row) -> Row:
        words = row.text.casefold()
        if not re.search(r"\b(?:roll|see|table)\b", words):
            return row
        named = [title for title in titles if title != table.title and title.casefold() in words]
        return replace(row, roll_on=max(named, key=len, default=""))

    return replace(table, rows=tuple(map(row_of, table.rows)))
