"""Tables that are not a numbered list: those written in one line, and those drawn with bars."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from readers.statlines import grids

_SPAN = r"\d{1,3}(?:(?: ?[-–] ?|, ?)\d{1,3}){0,6}"
_IN_LINE = re.compile(rf"(?:^|(?<=[;:.,!)*] ))({_SPAN})(?:[.:)]| ?=| [-–]) ")
_CELL = re.compile(rf"({_SPAN})[.+]?")
_SIDE_BY_SIDE = re.compile(r"(?i)day|night|level|floor")
FEWEST = 3


class Printed(NamedTuple):
    low: int
    high: int
    text: str


def _span(text: str) -> tuple[int, int]:
    numbers = [100 if one == "00" else int(one) for one in re.findall(r"\d+", text)]
    return numbers[0], numbers[-1]


def in_one_line(text: str) -> tuple[str, list[Printed]] | None:
    """What leads up to it, and its rows: "Critters: 1-2: rats; 3: a kobold; 4: bats"."""
    chain: list[re.Match[str]] = []
    for found in _IN_LINE.finditer(text):
        low, high = _span(found[1])
        if low <= high and (low == _span(chain[-1][1])[1] + 1 if chain else low <= 2):
            chain.append(found)
    if len(chain) < FEWEST:
        return None
    ends = [*(one.start() for one in chain[1:]), len(text)]
    rows = [
        Printed(*_span(one[1]), text[one.end() : end].strip(" ;,"))
        for one, end in zip(chain, ends, strict=True)
    ]
    return text[: chain[0].start()], rows


def cells_of(line: str) -> list[str]:
    return [cell.strip(" *") for cell in line.strip().strip("|").split("|")]


def with_bars(lines: Sequence[str]) -> list[tuple[str, list[Printed]]]:
    """Each with its heading. Columns for day and night are tables of their own."""
    heading, *body = [cells_of(line) for line in lines if re.search(r"[^-:|\s]", line)] or [[""]]
    if _CELL.fullmatch(heading[0]):
        heading, body = [""] * len(heading), [heading, *body]
    if len(body) < 2 or not all(_CELL.fullmatch(row[0]) and len(row) > 1 for row in body):
        return []
    if len(heading) > 2 and all(_SIDE_BY_SIDE.search(one) for one in heading[1:]):
        return [
            (
                f"{heading[0]} {name}",
                [Printed(*_span(r[0]), " ".join(r[at : at + 1])) for r in body],
            )
            for at, name in enumerate(heading[1:], start=1)
        ]

    def text(row: list[str]) -> str:
        if grids.is_heading(heading) and len(row) == len(heading):
            return grids.stat_line(heading[1:], row[1:])
        return ", ".join(filter(None, row[1:]))

    return [(heading[0], [Printed(*_span(row[0]), text(row)) for row in body])]
