"""A table with a monster on each row, rewritten as stat lines."""

import re

from readers.statlines.labels import ARMOUR, FIELDS, Field, key

_RULE = re.compile(r"[-:|\s]+")
_NAMING = re.compile(r"(?i)name|monster|creature|encounter|type|npc|foe")
_COUNTING = re.compile(r"(?i)(?:no\.?|number|qty|count)(?: ?app\w*\.?)?")


def as_stat_lines(text: str) -> str:
    """Every line keeps its place. Text with no such table is returned as it is."""
    if "|" not in text and "\t" not in text:
        return text
    lines = text.split("\n")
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
