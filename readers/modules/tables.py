"""What a table's rows and the words before them say: its title, its die, and whether it wanders."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from readers.modules.headings import STATISTICS, plain
from readers.modules.rows import Printed
from readers.modules.values import Row, Table
from readers.modules.words import ARMS, VALUABLES
from readers.statlines.creatures import is_being, is_scenery, singulars
from readers.statlines.words import NUMBERS
from rules import clock, limits
from rules.dice import D66, Dice
from rules.errors import Malformed
from rules.exploring.pace import Chance
from rules.exploring.tables import is_d66

_WANDERING = re.compile(r"(?i)wander|random (?:monster|encounter)|encounters?\b|patrols?\b|roaming")
WANDERS = re.compile(
    r"(?i)wandering (?:monster|creature|critter|encounter)|random (?:monster|encounter)"
    r"|encounter (?:table|check|roll)"
)
_ANNOUNCED = re.compile(rf"{WANDERS.pattern}|\bencounters?\b")
_OTHER = re.compile(
    r"(?i)rumou?r|treasure|loot|gossip|legend|\bnames?\b|\bitems?\b|trinket|weather"
)
_COUNTED = re.compile(r"\d*d\d|^\**\d+(?:[-–]\d+)? [^\W\d]")
_ROLLED_NUMBER = re.compile(
    r"^(?:\d?d\d+(?:\+\d)?|\d+[-–]\d+) (?:[\w-]+ ){0,2}?(?P<before>[\w-]+(?:s|men|folk))\b"
    r"|^(?:[\w-]+ ){0,2}(?P<after>[\w-]+) \(\d?d\d"
)
_NO_CREATURES = VALUABLES | ARMS | {*"piece potion scroll torch week point vial dose".split()}
_DIE = re.compile(r"(?i)\b(\d?d(?:\d{1,3}\b|%))( ?[-+−–] ?\d{1,2}\b)?")
_CHANCE = re.compile(
    r"(?i)\b(?:1(?:[-–]| or | to |, ?(?:2,? (?:or )?)?))?(?P<within>\d{1,2})[ -]"
    r"(?:in|on(?: an?)?(?: roll of)?)[ -](?:an? )?(?:1?d)?(?P<sides>\d{1,3})\b"
    r"|\b(?P<percent>\d{1,2}) ?%"
)
_DIE_FIRST = re.compile(
    r"(?i)\b1?d(?P<sides>\d{1,3})\b.{0,80}?\b(?:on|of) (?:an? )?"
    r"(?:1(?:[-–]| or )(?P<within>\d)|1)\b(?!d)"
)
_HOW_OFTEN = re.compile(
    r"(?i)\b(?:(?P<twice>twice) (?:an?|per|each|every)|every|each|per|once an?) "
    rf"(?:(?P<count>\d{{1,3}}|other|second|third|half|thirty|twenty|{'|'.join(NUMBERS)})"
    r"(?:nd|rd|th| an)?[ -])?(?:game |exploration |dungeon )?(?P<unit>turn|hour|min|day)"
    r"|\b(?P<adverb>hour|da)i?ly\b"
)
_WORDS = {**NUMBERS, "other": 2, "second": 2, "third": 3, "half": 0.5, "thirty": 30, "twenty": 20}
_MET = re.compile(
    r"(?i)\b(?:(?:encounter(?:ing)?|meet(?:ing)?|run into) (?=\d|an? )"
    r"|chance of (?=\d?d\d+ (?!\w+ damage|damage|hp|points)))([^.;]{3,120})"
)
_TURNS = {"turn": 1, "hour": clock.HOUR, "min": 0.1, "da": clock.DAY, "day": clock.DAY}
_USUAL_DICE = (2, 3, 4, 6, 8, 10, 12, 20, 30, 100)


def table(
    title: str,
    lead: str,
    column: str,
    printed: Sequence[Printed],
    page: int,
    *,
    in_a_room: bool = False,
) -> Table:
    """`title` is its heading, if it has one, and `lead` the prose before its rows."""
    title = title or _title_in(lead)
    column, _, purpose = column.partition("\n")
    words = re.sub(r"(?i)\b(?:roll|die|dice|result)\b|#", "", _DIE.sub("", column))
    if named := " ".join(words.split()).strip(" :()%"):
        title = f"{title}: {named}" if title else named
    rows = tuple(Row(row.low, row.high, row.text) for row in printed if row.low <= row.high)
    counted = sum(bool(_COUNTED.search(row.text) and STATISTICS.search(row.text)) for row in rows)
    wandering = not _OTHER.search(title) and bool(
        _WANDERING.search(f"{title} {purpose}")
        or _ANNOUNCED.search(lead)
        or 2 * counted > len(rows)
        or (not in_a_room and _is_of_creatures(rows, f"{title} {lead}"))
    )
    die, warnings = _die(f"{column} {title} {lead}", rows, any(row.is_open for row in printed))
    # An open end takes all that lies beyond it.
    if rows and not warnings:
        rows = (replace(rows[0], low=min(rows[0].low, die.low)), *rows[1:])
        rows = (*rows[:-1], replace(rows[-1], high=max(rows[-1].high, die.high)))
    chance = chance_in(f"{title} {lead}") if wandering else None
    return Table(title, die, rows, wandering, chance, warnings, page)


def _is_of_creatures(rows: Sequence[Row], lead: str) -> bool:
    """Whatever its title: half of its rows are creatures, rolled in number or by the clock."""
    beings = rolled = 0
    for row in rows[:20]:
        text = plain(row.text)[:80]
        several = _ROLLED_NUMBER.search(text)
        noun = several and (several["before"] or several["after"]).lower()
        lives = bool(noun and not is_scenery(noun) and not singulars(noun) & _NO_CREATURES)
        rolled += lives
        beings += lives or any(map(is_being, re.findall(r"[^\W\d][\w-]*", text)[:4]))
    timed = rolled or _HOW_OFTEN.search(lead) or re.search(r"(?i)\b(?:meet|met|monsters)\b", lead)
    return bool(timed) and 2 * beings >= len(rows[:20])


def is_only_a_title(line: str) -> bool:
    return len(line) < 60 and bool(_WANDERING.search(line)) and not line.endswith(".")


def _title_in(lead: str) -> str:
    named = re.match(r"[-*+• ]*([^:.\n]{3,70}):", lead.rpartition("\n")[2] or lead)
    return plain(named[1]) if named else ""


def is_of_two_digits(rows: Sequence[Printed | Row]) -> bool:
    return is_d66([(row.low, row.high) for row in rows])


def _dice_in(words: str) -> Iterator[Dice]:
    for die, bonus in _DIE.findall(words):
        for text in (die + bonus, die):
            with suppress(Malformed):
                yield Dice.parse(text)


def named_die(words: str, rows: Sequence[Printed | Row]) -> Dice | None:
    """The first that the words name, of those that run from the first row to the last."""
    ends = min(row.low for row in rows), max(row.high for row in rows)
    return next((die for die in _dice_in(words) if (die.low, die.high) == ends), None)


def _die(words: str, rows: Sequence[Row], open_ends: bool) -> tuple[Dice, tuple[str, ...]]:
    low, high = (
        min((row.low for row in rows), default=1),
        max((row.high for row in rows), default=1),
    )
    if is_of_two_digits(rows):
        return D66, ()
    if fitting := rows and named_die(words, rows):
        return fitting, ()
    if open_ends and (named := next(_dice_in(words), None)):
        return named, ()
    if open_ends and 2 <= low < 7 < high <= 12:
        return Dice(2, 6), ()
    if (low, high) == (3, 18):
        return Dice(3, 6), ()
    if low == 2 and high in (8, 12, 16, 20):
        return Dice(2, high // 2), ()
    die = Dice(1, min(max(high - low + 1, 2), limits.SIDES), low - 1)
    usual = low == 1 and high in _USUAL_DICE
    return die, () if usual else (f"No die fits rows {low} to {high}, so it is rolled on {die}.",)


def chance_in(words: str) -> Chance | None:
    words = " ".join(plain(words).split())
    words = re.sub(r"(?i)\b(\w+)[ -]in[ -](\w+)\b", _in_figures, words)
    turns = 0
    if often := _HOW_OFTEN.search(words):
        count = (often["count"] or "1").lower()
        times = (int(count) if count.isdigit() else _WORDS[count]) / (2 if often["twice"] else 1)
        unit = _TURNS[(often["unit"] or often["adverb"]).lower()]
        turns = min(max(1, round(times * unit)), clock.DAY)
    if found := _CHANCE.search(words):
        within, sides = int(found["within"] or found["percent"]), int(found["sides"] or 100)
    elif found := _DIE_FIRST.search(words):
        within, sides = int(found["within"] or 1), int(found["sides"])
    else:
        return Chance(1, 6, turns) if turns else None
    return Chance(within, sides, turns) if 0 < within < sides <= limits.SIDES else None


def _in_figures(odds: re.Match[str]) -> str:
    return " in ".join(str(NUMBERS.get(word.lower(), word)) for word in odds.groups())


def _checks(notes: str) -> Iterator[tuple[str, Chance]]:
    """The sentences that call for a check, each read with the next, which may give its odds."""
    for paragraph in notes.split("\n\n"):
        sentences = re.split(r"(?<=\.)\s", paragraph)
        for sentence, after in zip(sentences, [*sentences[1:], ""], strict=True):
            if _ANNOUNCED.search(sentence) or _MET.search(sentence):
                goes_on = re.search(r"(?i)\b(?:check|roll|chance|on a)", after)
                if chance := chance_in(f"{sentence} {after if goes_on else ''}"):
                    yield sentence, chance


def chance_among(notes: str) -> Chance | None:
    """Where notes speak of it, away from the table."""
    return next((chance for _, chance in _checks(notes)), None)


def with_chance(table: Table, told: Chance | None) -> Table:
    """The notes supply what the table's own words leave out."""
    own = table.chance
    return replace(
        table, chance=replace(own, turns=own.turns or told.turns) if own and told else own or told
    )


def in_a_sentence(notes: str, page: int) -> list[Table]:
    """A table of one row, from "there is a 2 in 6 chance each hour to meet 1d6 rats"."""
    for sentence, chance in _checks(notes):
        if chance.turns and (met := _MET.search(sentence)):
            row = Row(1, 1, " ".join(met[1].split()))
            return [Table("Wandering monsters", Dice(1, 1), (row,), True, chance, (), page)]
    return []


def linked(table: Table, titles: Sequence[str]) -> Table:
    """With the rows that say to roll on another table pointed at it."""

    def row_of(row: Row) -> Row:
        words = row.text.casefold()
        if not re.search(r"\b(?:roll|see|table)\b", words):
            return row
        named = [title for title in titles if title != table.title and title.casefold() in words]
        return replace(row, roll_on=max(named, key=len, default=""))

    return replace(table, rows=tuple(map(row_of, table.rows)))
