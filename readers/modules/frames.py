"""Lines gathered into frames, to draw on their pages."""

from collections.abc import Iterable

from readers.modules.pages import Line
from readers.modules.places import Frame
from readers.modules.printed import Box

# Of a page's height. Across a wider gap there is a picture, or another's text.
_WIDEST_GAP = 0.05


def frames_of(lines: Iterable[Line]) -> tuple[Frame, ...]:
    """The lines follow each other in the text."""
    frames: list[Frame] = []
    for line in lines:
        if not line.text:
            continue
        last = frames[-1] if frames else None
        if last and last.page == line.page and _is_below(line.box, last.box):
            box = last.box | line.box if last.box and line.box else None
            frames[-1] = Frame(line.page, last.first, line.last, box)
        else:
            frames.append(Frame(line.page, line.number, line.last, line.box))
    return tuple(frames)


def _is_below(box: Box | None, above: Box | None) -> bool:
    if not box or not above:
        return True
    in_column = box.left < above.right and above.left < box.right
    return in_column and above.top <= box.bottom and box.top - above.bottom < _WIDEST_GAP
