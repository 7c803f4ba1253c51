"""A table with a monster on each row or in each column, rewritten as stat lines."""

import re
from itertools import groupby

from readers.statlines.labels import ARMOUR, FIELDS, Field, key

_RULE = re.compile(r"[-:|\s]+")
_NAMING = re.compile(r"(?i)name|monster|creature|encounter|type|npc|foe")
_COUNTING = re.compile(r"(?i)(?:no\.?|number|qty|count)(?: ?app\w*\.?)?")


def as_stat_lines(text: str) -> str:
    """Every line keeps its place. Text with no such table is returned as it is."""
    if "|" not in text and "\t" not in text:
        return text
    lines = _turned_upright(text.split("\n"))
    headings: list[str] = []
    for at, line in enumerate(lines):
        cells = _cells(line)
        if is_heading(cells):
            headings, lines[at] = cells, ""
        elif headings and len(cells) == len(headings):
            lines[at] = "" if _RULE.fullmatch(line) else stat_line(headings, cells)
        else:
            headings = []
    return "\n".join(lines)


def _turned_upright(lines: list[str]) -> list[str]:
    """A table with a monster in each column becomes stat lines, on the lines that it had."""
    turned: list[str] = []
    for width, group in groupby(lines, key=lambda line: len(_cells(line))):
        table = list(group)
        rows = [_cells(line) for line in table if not _RULE.fullmatch(line)] if width > 1 else []
        labels = [row[0].rstrip(":") for row in rows[1:]]
        if not is_heading(["Name", *labels]) or any(map(_field, rows[0])):
            turned += table
            continue
        found = [stat_line(["Name", *labels], list(cells)) for cells in zip(*rows, strict=True)][1:]
        found += [""] * (len(table) - len(found))
        # This separator ends a line for the grammar, but is not counted as one.
        turned += [*found[: len(table) - 1], "\u2028".join(found[len(table) - 1 :])]
    return turned


def _cells(line: str) -> list[str]:
    bare = line.strip(" \r").removeprefix("|").removesuffix("|")
    return [cell.strip(" *_") for cell in bare.split("|" if "|" in line else "\t")]


def _field(heading: str) -> Field | None:
    return FIELDS.get(key(re.sub(r"\s*[(\[].*", "", heading[:60])))


def is_heading(cells: list[str]) -> bool:
    found = set(map(_field, cells)) if len(cells) > 2 else set()
    besides = {Field.HP, Field.LEVEL, Field.ATTACKS}
    only_words = not any(re.search(r"\d", cell) for cell in cells)
    return (only_words and Field.HD in found) or bool(found & ARMOUR and found & besides)


def stat_line(headings: list[str], cells: list[str]) -> str:
    pairs = [(heading, cell) for heading, cell in zip(headings, cells, strict=True) if cell]
    words = [pair for pair in pairs if not _field(pair[0]) and re.search(r"[^\W\d]{3}", pair[1])]
    named = next((pair for pair in pairs if _NAMING.match(pair[0])), words[0] if words else None)
    counted = next((pair for pair in pairs if _COUNTING.fullmatch(pair[0])), None)
    fields = [
        _labelled(*pair) for pair in pairs if _field(pair[0]) and pair not in (named, counted)
    ]
    notes = [cell for heading, cell in words if (heading, cell) != named]
    name = " ".join(pair[1] for pair in (counted, named) if pair)
    return f"{name}: {'; '.join(fields)}" + (f"; Notes: {' '.join(notes)}" if notes else "")


def _labelled(heading: str, cell: str) -> str:
    """Under "HD (hp)", "3 (14)" has its hit points in the brackets."""
    label, bracket, inner = heading.partition("(")
    if bracket and _field(inner.rstrip(")")) is Field.HP and "hp" not in cell.lower():
        cell = cell.replace("(", "(hp ", 1)
    return f"{label.strip()} {cell}"
