"""Which column is which. Any label that a stat line may use also names a column."""

import re
from collections.abc import Sequence
from enum import StrEnum, auto
from functools import lru_cache

from readers.statlines.labels import ARMOUR, FIELDS, Field, key


class Extra(StrEnum):
    """Columns that have no label in a stat line."""

    NAME = auto()
    HD_BONUS = auto()
    HP_DICE = auto()
    ROUTINES = auto()
    SOURCE = auto()
    IGNORED = auto()


Column = Field | Extra

COLUMNS: dict[str, Column] = {
    **FIELDS,
    **dict.fromkeys(("name", "monster", "monstername", "creature", "creaturename"), Extra.NAME),
    **dict.fromkeys(("hdbonus", "hpbonus"), Extra.HD_BONUS),
    **dict.fromkeys(("acasc", "armorclassascending", "armourclassascending"), Field.ASCENDING_AC),
    **dict.fromkeys(
        ("acdesc", "armorclassdescending", "armourclassdescending"), Field.DESCENDING_AC
    ),
    **dict.fromkeys(("numattacks", "numberattacks", "attackcount"), Field.ATTACKS),
    **dict.fromkeys(("note", "description", "comments"), Field.NOTES),
    **dict.fromkeys(("count", "warnings", "file", "id"), Extra.IGNORED),
    "hpdice": Extra.HP_DICE,
    "routines": Extra.ROUTINES,
    "originaltext": Extra.SOURCE,
}
QUALIFIER = re.compile(r"\(.*\)|\[.*\]|(?:long|short|full|turn|text|value|dice|s)$")


@lru_cache(maxsize=1024)
def _candidate(heading: str) -> tuple[Column | None, int]:
    """The column and how well the heading fits it."""
    plain = key(heading.strip("*\"' \ufeff"))
    if exact := COLUMNS.get(re.sub(r"[()\[\]]", "", plain)):
        return exact, 2
    return COLUMNS.get(QUALIFIER.sub("", plain)), 0 if plain.endswith("short") else 1


def match(headings: Sequence[str]) -> dict[Column, int]:
    """For each column found, the index of the heading that fits it best."""
    best: dict[Column, tuple[int, int]] = {}
    for index, heading in enumerate(headings):
        column, fit = _candidate(heading[:60])
        if column and (column not in best or fit > best[column][0]):
            best[column] = fit, index
    return {column: index for column, (_, index) in best.items()}


def is_remark(heading: str) -> bool:
    """Whether a column that is not used is worth keeping in the notes."""
    column, fit = _candidate(heading[:60])
    return bool(heading) and column is not Extra.IGNORED and (column is None or fit > 0)


def lacking(found: dict[Column, int]) -> list[str]:
    needed: dict[str, set[Column]] = {
        "Name": {Extra.NAME},
        "AC": {*ARMOUR},
        "HD": {Field.HD, Field.LEVEL},
    }
    return [name for name, columns in needed.items() if not found.keys() & columns]
