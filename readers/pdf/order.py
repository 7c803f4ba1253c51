"""The order in which a page's lines are read.

A book stores its text in reading order, and that order is trusted. A page that was drawn, not
typeset, stores it in any order; that shows as jumps backwards, and then it is read by columns.
"""

from bisect import bisect_left, bisect_right
from itertools import pairwise
from typing import TypeVar

from readers.pdf.geometry import Rect

# The widest gap inside a block, in heights of a line.
_BLOCK_GAP = 1.1
# Heads and feet are stored first or last, wherever they stand.
_SHORT_BLOCK = 2
_MOST_TO_UNTANGLE = 60


B = TypeVar("B", bound=Rect)


class _Block(Rect):
    # Its lines from the top down, by their places in the file.
    places: list[int]


def in_reading_order(lines: list[B]) -> list[list[B]]:
    """Blocks of lines that stand one under another."""
    if not lines:
        return []
    blocks = sorted(_blocks(lines), key=lambda block: block.places[-1])
    top, bottom = min(line.top for line in lines), max(line.bottom for line in lines)
    short = [block for block in blocks if len(block.places) <= _SHORT_BLOCK]
    heads = [other for other in short if other.top < top + lines[other.places[0]].height / 2]
    feet = [other for other in short if other.bottom > bottom - lines[other.places[0]].height / 2]
    body = [block for block in blocks if block not in heads and block not in feet]
    # One that is level with the body, such as the last line of a column, is no head or foot.
    heads = [other for other in heads if all(other.bottom <= block.top for block in body)]
    feet = [other for other in feet if all(other.top >= block.bottom for block in body)]
    feet = [other for other in feet if other not in heads]
    body = [block for block in blocks if block not in heads and block not in feet]
    if _is_jumbled(body):
        body = _by_columns(body)
    return [[lines[place] for place in block.places] for block in (*heads, *body, *feet)]


def _blocks(lines: list[B]) -> list[_Block]:
    places = sorted(range(len(lines)), key=lambda place: lines[place].top)
    tops = [lines[place].top for place in places]
    under: dict[int, list[int]] = {}
    over: dict[int, list[int]] = {}
    for place, line in enumerate(lines):
        first = bisect_left(tops, line.top + line.height / 2)
        last = bisect_right(tops, line.bottom + _BLOCK_GAP * line.height)
        near = [
            other
            for other in places[first:last]
            if lines[other].left < line.right and line.left < lines[other].right
        ]
        under[place] = [
            other for other in near if lines[other].top < lines[near[0]].top + line.height / 2
        ]
        for other in under[place]:
            over.setdefault(other, []).append(place)
    blocks: dict[int, _Block] = {}
    for place in places:
        line = lines[place]
        above = over.get(place, [])
        # A line that spans two columns belongs to neither.
        nearest = max(above, key=lambda one: lines[other].top, default=None)
        level = [
            other for other in above if nearest is not None and _level(lines[other], lines[nearest])
        ]
        if nearest is not None and len(level) == 1 and len(under[nearest]) == 1:
            block = blocks.pop(nearest)
            block.left, block.right = min(block.left, line.left), max(block.right, line.right)
            block.bottom = line.bottom
            block.places.append(place)
        else:
            block = _Block(line.left, line.top, line.right, line.bottom, [place])
        blocks[place] = block
    return list(blocks.values())


def _level(box: Rect, other: Rect) -> bool:
    return abs(box.top - other.top) < box.height / 2


def _is_jumbled(blocks: list[_Block]) -> bool:
    steps = [after - before for block in blocks for before, after in pairwise(block.places)]
    if sum(step != 1 for step in steps) > len(steps) / 4:
        return True
    prose = [block for block in blocks if len(block.places) > _SHORT_BLOCK]
    return any(
        after.top < before.bottom - 1 and after.left < (before.left + before.right) / 2
        for before, after in pairwise(prose)
    )


def _by_columns(blocks: list[_Block]) -> list[_Block]:
    """Cuts the page at gutters, and across only where something spans them."""
    if len(blocks) < 2:
        return blocks
    parts = _parted(blocks, across=False)
    if len(parts) == 1:
        parts = []
        for band in _parted(blocks, across=True):
            if parts and len(_parted(parts[-1] + band, across=False)) > 1:
                parts[-1] += band
            else:
                parts.append(band)
    if len(parts) == 1:
        return _untangled(blocks)
    return [block for part in parts for block in _by_columns(part)]


def _untangled(blocks: list[_Block]) -> list[_Block]:
    """For blocks that no straight cut parts: each follows those above it and those to its left."""

    def precedes(block: _Block, other: _Block) -> bool:
        if block.left < other.right and other.left < block.right:
            return block.top < other.top
        return block.left < other.left and block.top < other.bottom and other.top < block.bottom

    waiting = sorted(blocks, key=lambda block: block.left)
    if len(waiting) > _MOST_TO_UNTANGLE:
        return sorted(blocks, key=lambda block: block.places[-1])
    found = []
    while waiting:
        free = (b for b in waiting if not any(precedes(other, b) for other in waiting))
        found.append(next(free, waiting[0]))
        waiting.remove(found[-1])
    return found


def _parted(blocks: list[_Block], *, across: bool) -> list[list[_Block]]:
    parts: list[list[_Block]] = []
    reach = float("-inf")
    for block in sorted(blocks, key=lambda block: block.top if across else block.left):
        start, end = (block.top, block.bottom) if across else (block.left, block.right)
        if not parts or start >= reach - 1:
            parts.append([])
        parts[-1].append(block)
        reach = max(reach, end)
    return parts
