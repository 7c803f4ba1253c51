"""From the runs on each sheet to paragraphs in reading order."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from itertools import groupby, pairwise

from msgspec import Struct

from readers.modules import printed
from readers.modules.marks import HEADING_SIZE
from readers.pdf import grids, order
from readers.pdf.geometry import Rect
from readers.pdf.lines import KEY, PROSE, Line, lines_of
from readers.pdf.sheets import Face, Run, Sheet

# In heights of a line.
_PARAGRAPH_GAP, _INDENT, _CELL_GAP = 0.3, 0.7, 1.2
_ENDED = re.compile(r"[.!?:…][\"'”’)\]]*$")
_MOST_INTRUDERS = 4


class _Draft(Struct):
    """A paragraph."""

    lines: list[Line]
    frame: Rect | None
    # It is the first of its block, such as at the top of a column.
    opens: bool = False


class Arranged(Struct):
    sheet: Sheet
    # Those of the text's usual turn come first.
    blocks: list[list[Line]]
    labels: list[Line]


def arrange(sheet: Sheet) -> Arranged:
    by_turn: dict[int, list[Run]] = defaultdict(list)
    for run in sheet.runs:
        by_turn[run.turn].append(run)
    found = Arranged(sheet, [], [])
    for turn in sorted(by_turn, key=lambda turn: -sum(len(run.text) for run in by_turn[turn])):
        art = [shape.turned(turn) for shape in sheet.art] if turn else sheet.art
        lines, labels = lines_of(by_turn[turn], art, sheet.bounds.turned(turn))
        # A foot stays last, where the reader looks for it.
        at = len(found.blocks) - bool(found.blocks and len(found.blocks[-1]) == 1)
        found.blocks[at:at] = order.in_reading_order(lines)
        found.labels += labels
    sheet.art = []
    return found


def body_face(sheets: list[Sheet]) -> Face:
    letters: Counter[Face] = Counter()
    for sheet in sheets:
        for run in sheet.runs:
            # By the room that it takes, or a licence's small print would outweigh a short module.
            letters[run.face] += round(len(run.text) * min(run.face.size, 14) ** 2)
    return max(letters, key=letters.__getitem__, default=Face("", 1))


def pages_of(arranged: list[Arranged], body: Face, heavy: set[str]) -> list[printed.Page]:
    """`heavy` are the fonts that are bold without saying so."""

    @cache
    def style_of(face: Face) -> printed.Style:
        size = round(20 * face.size / (body.size or 1)) / 20
        return printed.Style(face.font, size, face.bold or face.font in heavy, face.italic)

    return [_Setter(page, style_of).page() for page in arranged]


class _Setter:
    def __init__(self, arranged: Arranged, style_of: Callable[[Face], printed.Style]) -> None:
        self._arranged, self._sheet, self._style_of = arranged, arranged.sheet, style_of
        self._view = self._sheet.bounds.turned(self._sheet.turn)
        gaps: dict[float, list[float]] = defaultdict(list)
        for block in arranged.blocks:
            for above, below in pairwise(block):
                gaps[round(above.height)].append((below.top - above.bottom) / above.height)
        every = sorted(gap for same in gaps.values() for gap in same) or [0]
        self._leading = min(every[len(every) // 3], 0.6)
        self._leadings = {
            height: min(sorted(same)[len(same) // 3], 0.6)
            for height, same in gaps.items()
            if len(same) > 5
        }

        self._cells = grids.find([line for block in arranged.blocks for line in block])

    def page(self) -> printed.Page:
        drafts = [draft for block in self._arranged.blocks for draft in self._drafts(block)]
        drafts = self._flowed(self._with_tables(drafts) if self._cells else drafts)
        framed: dict[int, list[Line]] = defaultdict(list)
        for draft in drafts:
            framed[id(draft.frame)] += draft.lines
        aloud = {key for key, lines in framed.items() if key != id(None) and self._is_speech(lines)}
        paragraphs = tuple(
            printed.Paragraph(
                tuple(map(self._line, draft.lines)), bool(draft.frame), id(draft.frame) in aloud
            )
            for draft in drafts
        )
        labels = tuple(printed.Label(line.text, self._box(line)) for line in self._arranged.labels)
        return printed.Page(paragraphs, labels, self._sheet.scanned)

    def _style(self, line: Line) -> printed.Style:
        runs = line.runs
        usual = runs[0] if len(runs) == 1 else max(runs, key=lambda run: len(run.text))
        return self._style_of(usual.face)

    def _frame(self, line: Line) -> Rect | None:
        """The smallest that holds it."""
        if not self._sheet.frames:
            return None
        rect = line.grown(-line.height / 3).turned(-line.runs[0].turn)
        return next((frame for frame in reversed(self._sheet.frames) if frame.holds(rect)), None)

    def _drafts(self, block: list[Line]) -> list[_Draft]:
        drafts = [_Draft([block[0]], self._frame(block[0]), opens=True)]
        before = self._style(block[0]).size
        for at, (above, line) in enumerate(pairwise(block), start=2):
            size, frame, height = self._style(line).size, self._frame(line), above.height
            leading = self._leadings.get(round(height), self._leading)
            apart = (line.top - above.bottom) / height > leading + _PARAGRAPH_GAP
            resized = max(size, before) > HEADING_SIZE and not 0.9 * before < size < 1.1 * before
            indented = (
                _INDENT < (line.left - above.left) / height < 3
                and at < len(block)
                and line.left - block[at].left > _INDENT * height
                and _ENDED.search(above.text)
                and not KEY.match(block[at].text)
            )
            if apart or resized or indented or frame is not drafts[-1].frame:
                drafts.append(_Draft([], frame))
            drafts[-1].lines.append(line)
            before = size
        return drafts

    def _with_tables(self, drafts: list[_Draft]) -> list[_Draft]:
        """Makes each table one paragraph, however its rows are spaced."""
        found: list[_Draft] = []
        for draft in drafts:
            for tabular, lines in groupby(draft.lines, lambda line: id(line) in self._cells):
                part, above = list(lines), found[-1].lines if found else []
                head = self._cells.get(id(above[0])) if above else None
                row = self._cells.get(id(part[0]))
                if (
                    tabular
                    and head
                    and (
                        not row
                        or (
                            len(row) == len(head)
                            and 0 < part[0].top - above[-1].top < 3 * part[0].height
                        )
                    )
                ):
                    above += part
                else:
                    found.append(_Draft(part, draft.frame, draft.opens))
        return found

    def _flowed(self, drafts: list[_Draft]) -> list[_Draft]:
        """Rejoins a sentence that a column's end, a caption or a sidebar has cut."""
        flowed: list[_Draft] = []
        for draft in drafts:
            cut = self._cut_from(draft, flowed[-_MOST_INTRUDERS - 1 :])
            if cut:
                cut.lines += draft.lines
            else:
                flowed.append(draft)
        return flowed

    def _cut_from(self, draft: _Draft, earlier: list[_Draft]) -> _Draft | None:
        first = draft.lines[0]
        style, lower = self._style(first), first.text[0].islower()
        if id(first) in self._cells:
            return None
        for back, other in enumerate(reversed(earlier)):
            last = other.lines[-1]
            theirs = self._style(last)
            alike = (theirs.size, theirs.italic, bool(other.frame)) == (
                style.size, style.italic, bool(draft.frame)
            )  # fmt: skip
            if alike and len(last.text) >= PROSE and id(last) not in self._cells:
                new_column = draft.opens and first.top < last.top and first.left > last.left
                follows = (lower and (back or draft.opens)) or (
                    new_column and not back and last.text[-1] in ",;(" and not KEY.match(first.text)
                )
                same_turn = first.runs[0].turn == last.runs[0].turn
                return other if follows and same_turn and not _ENDED.search(last.text) else None
            if KEY.match(other.lines[0].text) and not other.frame:
                break
        return None

    def _is_speech(self, lines: list[Line]) -> bool:
        """Whether a frame holds plain sentences, unlike a sidebar, a table or a whole room."""
        lead = self._style_of(lines[0].runs[0].face)
        titled = lead.size > HEADING_SIZE or (lead.bold and not self._style(lines[-1]).bold)
        listed = (
            any(KEY.match(line.text) or id(line) in self._cells for line in lines)
            or lines[0].text[0].isdigit()
        )
        return not titled and not listed and bool(_ENDED.search(lines[-1].text))

    def _line(self, line: Line) -> printed.PrintedLine:
        spans: list[printed.Span] = []
        right, unsure = line.left, tuple[str, ...]()
        for run in line.runs:
            style, text = self._style_of(run.face), run.text
            if spans and spans[-1].style == style:
                # Two spaces part a table's cells, as in plain text.
                gap = "  " if run.left - right > _CELL_GAP * line.height else " "
                text = spans.pop().text + gap + text
            spans.append(printed.Span(text, style))
            right, unsure = run.right, unsure + run.unsure
        return printed.PrintedLine(
            tuple(spans), self._box(line), unsure, tuple(self._cells.get(id(line), ()))
        )

    def _box(self, line: Line) -> printed.Box:
        sheet, view, turn = self._sheet, self._view, line.runs[0].turn
        rect: Rect = line
        if sheet.slope:
            falls = sorted((line.left * sheet.slope, line.right * sheet.slope))
            shift = -line.top * sheet.slope
            rect = Rect(
                line.left + shift, line.top + falls[0], line.right + shift, line.bottom + falls[1]
            )
        if turn != sheet.turn:
            rect = rect.turned(sheet.turn - turn)
        width, height = view.width, view.height
        return printed.Box(
            max(0.0, (rect.left - view.left) / width),
            max(0.0, (rect.top - view.top) / height),
            min(1.0, (rect.right - view.left) / width),
            min(1.0, (rect.bottom - view.top) / height),
        )
