"""What takes all the pages to tell: their numbers and order, side heads and maps' legends."""

import re
from collections import Counter
from itertools import pairwise

from msgspec.structs import replace

from readers.modules.printed import Document, Label, Leaf, Page, Paragraph

_FOLIO = re.compile(r"(?i)[-–— ]*(?:page )?(\d{1,3})[-–— ]*")
# Left and right pages' numbers, where a sheet has two.
_FOLIOS = re.compile(r"(\d{1,3}) +(\d{1,3})")
_SHORT_ENTRY = re.compile(r"([A-Z]{0,2}\d{1,3}[a-z]?)[.):]? +(\w[\w'’ -]{2,32})")
_ENTRY = re.compile(r"([A-Z]{0,2}\d{1,3}[a-z]?)[.):]? +(.*)")
# In fractions of the page.
_MARGIN = 0.12
_FEWEST = 3


def bound(pages: list[Page], warnings: tuple[str, ...]) -> Document:
    folios = [_folios(page) for page in pages]
    pages = _without_legends(_without_side_heads(list(map(_without_folios, pages))))
    if booklet := _booklet(pages, folios):
        return Document(booklet[0], warnings, booklet[1])
    return Document(tuple(pages), warnings)


def _is_folio(paragraph: Paragraph) -> bool:
    line = paragraph.lines[0]
    outside = line.box.top > 1 - _MARGIN or line.box.bottom < _MARGIN
    numbered = outside and (_FOLIO.fullmatch(line.text) or _FOLIOS.fullmatch(line.text))
    return bool(numbered) and len(paragraph.lines) == 1


def _outermost(page: Page) -> list[Paragraph]:
    """The numbers with no text further out."""
    found = [paragraph for paragraph in page.paragraphs if _is_folio(paragraph)]
    lines = (p.lines for p in page.paragraphs if found and p not in found and len(p.lines) > 1)
    boxes = [line.box for some in lines for line in some]
    top, bottom = min((b.top for b in boxes), default=1), max((b.bottom for b in boxes), default=0)
    return [
        paragraph
        for paragraph in found
        if (box := paragraph.lines[0].box).top > bottom
        # A number alone above the text may be a room's, which stands closer.
        or box.bottom < top - (box.bottom - box.top)
    ]


def _folios(page: Page) -> list[int]:
    found = sorted(_outermost(page), key=lambda paragraph: paragraph.lines[0].box.left)
    return [int(n) for paragraph in found for n in re.findall(r"\d+", paragraph.lines[0].text)]


def _without_folios(page: Page) -> Page:
    gone = _outermost(page)
    return replace(page, paragraphs=tuple(p for p in page.paragraphs if p not in gone))


def _without_side_heads(pages: list[Page]) -> list[Page]:
    """Keeps only the first of a line that runs up the side of page after page."""

    def head(paragraph: Paragraph) -> str:
        box = paragraph.lines[0].box
        at_side = box.right < _MARGIN or box.left > 1 - _MARGIN
        tall = box.bottom - box.top > 2 * (box.right - box.left)
        return (
            re.sub(r"\d", "", paragraph.lines[0].text)
            if at_side and tall and not paragraph.lines[1:]
            else ""
        )

    counts = Counter(text for page in pages for text in set(map(head, page.paragraphs)) if text)
    seen, kept = set[str](), []
    for page in pages:
        kept.append(
            replace(page, paragraphs=tuple(p for p in page.paragraphs if head(p) not in seen))
        )
        seen |= {text for text in map(head, page.paragraphs) if counts[text] >= _FEWEST}
    return kept


def _without_legends(pages: list[Page]) -> list[Page]:
    """A list of bare keys and names, which are described elsewhere, joins its map's labels."""
    lists = [[p for p in page.paragraphs if _is_bare_list(p)] for page in pages]
    if not any(lists):
        return pages
    described: dict[str, list[str]] = {}
    for page, bare in zip(pages, lists, strict=True):
        for line in (line for p in page.paragraphs if p not in bare for line in p.lines):
            if entry := _ENTRY.match(line.text):
                described.setdefault(entry[1], []).append(entry[2].lower())

    def is_legend(paragraph: Paragraph) -> bool:
        entries = [e for line in paragraph.lines if (e := _SHORT_ENTRY.fullmatch(line.text))]
        again = (
            any(text.startswith(e[2].lower()) for text in described.get(e[1], ())) for e in entries
        )
        return 2 * sum(again) > len(entries)

    kept = []
    for page, bare in zip(pages, lists, strict=True):
        legends = list(filter(is_legend, bare))
        labels = tuple(Label(line.text, line.box) for p in legends for line in p.lines)
        paragraphs = tuple(p for p in page.paragraphs if p not in legends)
        kept.append(replace(page, paragraphs=paragraphs, labels=page.labels + labels))
    return kept


def _is_bare_list(paragraph: Paragraph) -> bool:
    first, *rest = paragraph.lines
    titled = len(first.text) < 30 or _SHORT_ENTRY.fullmatch(first.text)
    return (
        len(rest) >= _FEWEST - 1
        and bool(titled)
        and all(_SHORT_ENTRY.fullmatch(line.text) for line in rest)
    )


def _booklet(
    pages: list[Page], folios: list[list[int]]
) -> tuple[tuple[Page, ...], tuple[Leaf, ...]] | None:
    """Sheets that are meant to be folded, with their halves in the order of the printed numbers.

    They are two to a sheet, or have been cut apart by their pages' boxes.
    """
    for to_a_sheet in (2, 1):
        count = len(pages) * to_a_sheet
        # The place in the book of each half, as sheets are printed: last and first, second and
        # last but one, and so on.
        places = [
            n for at in range(count // 2) for n in (count - at, at + 1)[:: -1 if at % 2 else 1]
        ]
        offsets = Counter(
            folio - places[to_a_sheet * index + side]
            for index, numbers in enumerate(folios)
            if len(numbers) == to_a_sheet and count % 4 == 0
            for side, folio in enumerate(numbers)
        )
        if max(offsets.values(), default=0) <= max(count / 2 - 1, 1) or _rises(folios):
            continue
        halves = [
            half
            for page in pages
            for half in (_halves(page) if to_a_sheet == 2 else [page.paragraphs])
        ]
        leaves = []
        for at, half in enumerate(halves):
            start = len(halves[at - 1]) if at % to_a_sheet else 0
            leaves.append((places[at], Leaf(at // to_a_sheet + 1, start, start + len(half))))
        whole = (
            replace(page, paragraphs=sum(halves[to_a_sheet * at : to_a_sheet * (at + 1)], ()))
            for at, page in enumerate(pages)
        )
        return tuple(whole), tuple(leaf for _, leaf in sorted(leaves, key=lambda pair: pair[0]))
    return None


def _rises(folios: list[list[int]]) -> bool:
    return all(a < b for a, b in pairwise(number for numbers in folios for number in numbers))


def _halves(page: Page) -> list[tuple[Paragraph, ...]]:
    """A paragraph that was carried across the fold is parted again."""
    return [
        tuple(
            replace(paragraph, lines=lines)
            for paragraph in page.paragraphs
            if (lines := tuple(line for line in paragraph.lines if (line.box.left >= 0.5) == right))
        )
        for right in (False, True)
    ]
