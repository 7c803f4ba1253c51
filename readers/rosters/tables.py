"""Monsters from rows of cells, and back. Cells are read by the stat-line grammar."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice
from typing import Any

from msgspec.structs import replace

from readers.rosters import columns, routines
from readers.rosters.columns import Column, Extra
from readers.rosters.rows import OPTIONAL, Contents, Pause, Row, check_rows, row_of
from readers.statlines import Direction, Doubt, Reading, format_hit_dice, format_powers, with_powers
from readers.statlines.assembly import Printed, one_by_one
from readers.statlines.labels import CORE, Field
from readers.statlines.reading import quoted
from readers.statlines.tidying import one_line, storable
from rules import limits
from rules.dice import Dice
from rules.errors import Malformed
from rules.monsters.stats import HitDice, Monster

HEADINGS = (
    "Name",
    "AC descending",
    "AC ascending",
    "HD",
    "hp",
    "Attacks",
    "Movement",
    "Fearless",
    "Notes",
    "Original text",
    "Powers played",
)
ROWS_ABOVE_HEADINGS = 50
COLUMNS_READ = 100
NO_HEADINGS = "No row of headings was found. Name the columns, like Name, AC, HD, Attacks, Damage."

_MONTH = "(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\\.?"
DATE = re.compile(
    rf"(?:\d{{1,2}}\.?[-/ ]?{_MONTH}(?:[-/ ]\d{{2,4}})?|{_MONTH}[-/ ]\d{{1,4}}(?:,? \d{{4}})?"
    r"|\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d{4}|[2-9]\d)|0\d[-/.]\d\d\.?|[3-5]\d{4})"
    r"(?:[ T]\d\d?:\d\d.*)?",
    re.IGNORECASE,
)
WHOLE = re.compile(r"^(-?\d+)[.,]0+$")
_DECIMAL = re.compile(r"-?\d{1,6}\.\d{1,15}(?:[eE][-+]?0?\d)?|-?\d{1,6}[eE][-+]0?\d")
_ESCAPED = {"+": "+", "?": "/", "/": "/"}
_NUMERIC = {*CORE, Field.MOVEMENT, Field.MORALE}
GIVEN_BY: dict[str, set[Column]] = {
    "routines": {Field.ATTACKS, Field.DAMAGE, Extra.ROUTINES},
    "hp": {Field.HP},
    "movement": {Field.MOVEMENT},
    "fearless": {Field.FEARLESS, Field.MORALE},
    "notes": {Field.NOTES},
    "powers": {Field.POWERS},
}
# Every other column is kept in the notes.
USED: set[Column] = {*CORE, *Extra, Field.MOVEMENT, Field.FEARLESS, Field.NOTES, Field.POWERS}
LONGEST: dict[Column, int] = {
    **dict.fromkeys(CORE, limits.FIELD),
    Extra.NAME: limits.NAME,
    Field.MOVEMENT: limits.SHORT_NOTE,
    Extra.SOURCE: limits.NOTES,
}


class Layout:
    """A row of headings, understood."""

    def __init__(self, headings: Sequence[str]) -> None:
        self.headings = [" ".join(storable(heading).split()) for heading in headings]
        self.found = columns.match(self.headings)
        if Field.HD in self.found:
            self.found.pop(Field.LEVEL, None)
        used = {index for column, index in self.found.items() if column in USED}
        self.remarks = [
            index
            for index, heading in enumerate(self.headings)
            if index not in used and columns.is_remark(heading)
        ]
        self.gives = {name for name, by in GIVEN_BY.items() if self.found.keys() & by}


@dataclass(slots=True)
class Record:
    place: str
    layout: Layout
    cells: Sequence[str]
    problem: str = ""
    # Parts of the monster that are known exactly, and need no grammar.
    exact: dict[str, Any] = field(default_factory=dict)

    def __getitem__(self, column: Column) -> str:
        index = self.layout.found.get(column, len(self.cells))
        text = storable(self.cells[index]).strip() if index < len(self.cells) else ""
        return _unescaped(text) if column in _NUMERIC else text


def _unescaped(text: str) -> str:
    """Without a spreadsheet's "6.00E+00", or the backslashes of a file made for typesetting."""
    if _DECIMAL.fullmatch(text) and (number := Decimal(text)) == int(number):
        return str(int(number))
    if routines.is_json(text):
        return text
    return re.sub(r"\\(?:minus ?|[-+?/])", lambda found: _ESCAPED.get(found[0][1], "-"), text)


def records(rows: Iterable[tuple[str, Sequence[str]]], pause: Pause) -> Iterator[Record]:
    """The rows under the headings, given (place, cells). Raises Malformed if there are none."""
    filled = (row for row in rows if any(map(str.strip, row[1])))
    layout = _layout(cells for _, cells in islice(filled, ROWS_ABOVE_HEADINGS))
    width = len(layout.headings)
    for count, (place, cells) in enumerate(filled, start=1):
        check_rows(count)
        pause()
        record = Record(place, layout, cells)
        if any(map(str.strip, cells[width:])):
            record.problem = (
                "It has more cells than there are headings; a cell may lack its quotes."
            )
        if [cell.strip() for cell in cells[:width]] != layout.headings:
            yield record


def _layout(rows: Iterable[Sequence[str]]) -> Layout:
    problem = NO_HEADINGS
    for cells in rows:
        lacking = columns.lacking(columns.match(cells))
        if not lacking:
            return Layout(cells)
        if len(lacking) == 1:
            problem = f"The headings lack a column for {lacking[0]}. Add or rename one."
    raise Malformed(problem)


def read(found: Sequence[Record], ac: Direction | None, pause: Pause) -> Contents:
    readings = one_by_one(map(_printed, _paced(found, pause)), ac)
    rows = [_row(*pair) for pair in zip(_paced(found, pause), readings, strict=True)]
    layouts = {record.layout for record in found}
    given = {name for layout in layouts for name in layout.gives}
    return Contents(rows, OPTIONAL - given, all(Extra.SOURCE in layout.found for layout in layouts))


def _paced(found: Iterable[Record], pause: Pause) -> Iterator[Record]:
    for record in found:
        pause()
        yield record


def _printed(record: Record) -> Printed:
    layout = record.layout
    cells = {column: text for column in layout.found if (text := record[column])}
    name = cells.get(Extra.NAME, "")
    if Extra.SOURCE not in layout.found:
        # Other people's files star some names; our own exports are taken to the letter.
        name = " ".join(name.replace("*", "").split())
    try:
        _check_cells(record, cells)
        record.exact |= _exact(cells)
    except Malformed as refusal:
        record.problem = record.problem or str(refusal)
    if record.problem:
        return Printed(name)
    fields: dict[Field, str] = {
        column: one_line(WHOLE.sub(r"\1", text[: limits.FIELD]))
        for column, text in cells.items()
        if isinstance(column, Field) and column is not Field.NOTES
    }
    if Field.MOVEMENT in cells:
        fields[Field.MOVEMENT] = cells[Field.MOVEMENT]
    if "routines" in record.exact:
        fields |= {Field.ATTACKS: "none", Field.DAMAGE: ""}
    labelled = {
        index: f"{heading} {text}"
        for index, (heading, cell) in enumerate(zip(layout.headings, record.cells, strict=False))
        if (text := " ".join(storable(cell[: limits.FIELD]).split()))
    }
    notes = [cells[Field.NOTES]] if Field.NOTES in cells else []
    notes += [labelled[index] for index in layout.remarks if index in labelled]
    source = record[Extra.SOURCE] if Extra.SOURCE in layout.found else "; ".join(labelled.values())
    doubts = [
        Doubt("", f"{quoted(text)} has a backslash, so it may be misread.")
        for column, text in cells.items()
        if column in CORE and "\\" in text and not routines.is_json(text)
    ]
    if len(cells.get(Field.NOTES, "")) > limits.DESCRIPTION:
        doubts.append(Doubt("", f"The notes were cut to {limits.DESCRIPTION:,} characters."))
    if Field.POWERS in cells:
        fields[Field.POWERS] = cells[Field.POWERS]
    return Printed(name, fields=fields, notes=notes, source=source, doubts=doubts)


def _check_cells(record: Record, cells: dict[Column, str]) -> None:
    for column, text in cells.items():
        heading = record.layout.headings[record.layout.found[column]]
        if column in CORE and DATE.fullmatch(text):
            raise Malformed(
                f"A spreadsheet turned {heading} into a date, {quoted(text)}. "
                "Format the column as text and type it again."
            )
        if len(text) > LONGEST.get(column, len(text)) and not routines.is_json(text):
            raise Malformed(f"{heading} is longer than {LONGEST[column]:,} characters.")
    if not re.fullmatch(r"[-+]?(?:\d{1,3}|1000)", cells.get(Extra.HD_BONUS, "0")):
        raise Malformed(
            f"The hp bonus {quoted(cells[Extra.HD_BONUS])} is not a small whole number."
        )


def _exact(cells: dict[Column, str]) -> dict[str, Any]:
    exact: dict[str, Any] = {}
    if Extra.HP_DICE in cells:
        exact["hp_dice"] = Dice.parse(cells[Extra.HP_DICE])
    if Extra.ROUTINES in cells:
        exact["routines"] = routines.from_json(cells[Extra.ROUTINES])
    elif routines.is_json(cells.get(Field.ATTACKS, "")):
        exact["routines"] = routines.from_json(cells[Field.ATTACKS])
    return exact


def _row(record: Record, reading: Reading) -> Row:
    if record.problem:
        return Row(record.place, " ".join(record[Extra.NAME].split()), problem=record.problem)
    if bonus := int(record[Extra.HD_BONUS] or 0):
        record.exact["hit_dice"] = HitDice(reading.monster.hit_dice.count, bonus)
    if record.exact:
        monster = replace(reading.monster, **record.exact)
        if not record[Field.POWERS]:
            monster = with_powers(replace(monster, powers=()))
        reading = replace(reading, monster=monster)
    needs = ("name", "ac", "hd", "hp")
    has_attacks = record[Field.ATTACKS] or record[Field.DAMAGE]
    return row_of(record.place, reading, needs=(*needs, "attacks") if has_attacks else needs)


def cells_of(monster: Monster) -> list[str | int]:
    """In the order of HEADINGS."""
    return [
        storable(monster.name),
        monster.ac_descending,
        monster.ac_ascending,
        format_hit_dice(monster),
        ", ".join(map(str, monster.hp)),
        storable(routines.to_cell(monster.routines)),
        storable(monster.movement),
        "yes" if monster.fearless else "no",
        storable(monster.notes),
        storable(monster.source),
        storable(format_powers(monster.powers)) or "none",
    ]
