"""A module's text as lines, without what the page added: heads, numbers, boxes and hyphens."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import reduce
from html import unescape
from operator import or_
from typing import NamedTuple

from readers.modules import markdown, marks
from readers.modules.places import LineId
from readers.modules.printed import Box, Document, Span, Style
from readers.statlines.tidying import BOX, storable

# How many lines at the top and at the foot of a page may be junk.
_EDGE = 2
_LONGEST_HEAD = 90
# Stands for a line break that was mended away, so that the lines after it keep their numbers.
_JOINED = "\ufdd0"
_PAGE_NUMBER = re.compile(r"(?i)[-–*#\s]*(?:page |p\. ?)?\d{1,3}(?: ?(?:of|/) ?\d{1,3})?[-–*\s]*")
_TAGS = (
    "a|b|i|u|em|strong|span|div|p|br|hr|img|figure|figcaption|small|su[bp]|center|font|section"
    "|article|blockquote|details|summary|[uo]l|li|h[1-6]|table|t[rdh]|thead|tbody"
)
_TAG = re.compile(rf"</?(?:{_TAGS})(?:\s[^<>]{{0,600}})?/?>", re.IGNORECASE)
# PDFium writes \x02 for a hyphen at the end of a line.
_BROKEN = re.compile(
    r"(?<![^\W_])([^\W_]{1,30}+)(?:[\ufffe\xad]\**\n?\**|(-(?=\n[a-z])|\x02)\n?)([^\W_]{1,30})"
)
_MAY_BE_BROKEN = re.compile(r"[\ufffe\xad\x02]|-\n")
_ENDS_BROKEN = re.compile(r"[\ufffe\xad\x02]\**\n|\w-\n[a-z]")
_LOST_LIGATURE = re.compile(r"(?<![a-zA-Z])([a-zA-Z]{0,20})\ufffd([a-z]{0,20})")
_TICKS = re.compile(rf"{BOX}(?:\s?{BOX})*+")
_MORE_HIT_POINTS = re.compile(rf"(?:\d{{0,4}} ?{BOX}[ {BOX[1:-1]}]*+)++")


class Line(NamedTuple):
    """Its text has Markdown's marks. Only a printed line has more than that and its page."""

    text: str
    page: int
    box: Box | None = None
    spans: tuple[Span, ...] = ()
    framed: bool = False
    # The words of a scan that may have been misread.
    unsure: tuple[str, ...] = ()
    # Its place on the page, from 1, and that of the last line that was joined to it.
    number: int = 0
    last: int = 0

    @property
    def id(self) -> LineId:
        return LineId(self.page, self.number)

    def follows_a_turn(self, above: "Line") -> bool:
        """Whether it begins a new page or column."""
        higher = self.box and above.box and self.box.top < above.box.top
        return self.page != above.page or bool(higher)

    @property
    def style(self) -> Style | None:
        """Of its first words."""
        return self.spans[0].style if self.spans else None


def lines_of(source: str | Document) -> tuple[list[Line], list[str]]:
    """The lines, and once each the running heads that were taken out."""
    pieces = _typed(source) if isinstance(source, str) else _printed(source)
    whole = _composed("\n".join(piece.text for page in pieces for piece in page))
    unbroken = _BROKEN.sub(" ", whole) if _MAY_BE_BROKEN.search(whole) else whole
    words = set(re.findall(r"[^\W\d]{2,30}", " ".join({*unbroken.lower().split()})))
    counts: Counter[int] = Counter()
    pages = [list(_numbered(page, words, counts)) for page in pieces]
    heads = _take_edges(pages) if len(pages) > 1 else []
    lines: list[Line] = []
    for page in pages:
        for line in _trimmed(page):
            if lines and _MORE_HIT_POINTS.fullmatch(line.text.strip()):
                while len(lines) > 1 and not lines[-1].text:
                    lines.pop()
                above = lines[-1]
                last = line.last if line.page == above.page else above.last
                lines[-1] = above._replace(text=f"{above.text} {line.text.strip()}", last=last)
            else:
                lines.append(line)
    return [Line(_without_boxes(line.text), *line[1:]) for line in lines], heads


def _numbered(pieces: list[Line], words: set[str], counts: Counter[int]) -> Iterator[Line]:
    """A page's lines, mended. A piece that has no number follows the one before.

    `counts` has each page's last number so far, since a booklet's sheet comes in two halves.
    """
    for piece in pieces:
        last = piece.number - 1 if piece.number else counts[piece.page]
        for text in _mended(_composed(piece.text), words).split("\n"):
            first, last = last + 1, last + 1 + text.count(_JOINED)
            yield piece._replace(text=text.replace(_JOINED, ""), number=first, last=last)
        counts[piece.page] = last


def _composed(text: str) -> str:
    # A PDF or a Mac may give an accent as a character of its own.
    return unicodedata.normalize("NFC", text)


def _typed(text: str) -> list[list[Line]]:
    """Each page in one piece."""
    pages = re.sub(r"\r\n?", "\n", text).replace(_JOINED, "").removesuffix("\f").split("\f")
    return [[Line(_plain(page), number)] for number, page in enumerate(pages, start=1)]


def _plain(page: str) -> str:
    lines = markdown.plain(page.removeprefix("\ufeff").replace("\xa0", " "))
    return "".join(_JOINED if line is None else f"\n{line}" for line in lines).removeprefix("\n")


def _printed(document: Document) -> list[list[Line]]:
    """Each line is a piece, or several are if a word is broken between them."""
    pages: list[list[Line]] = []
    for number, paragraphs in document.in_reading_order():
        pieces: list[Line] = []
        pages.append(pieces)
        for paragraph in paragraphs:
            for text, printed in marks.marked(paragraph):
                box = reduce(or_, (line.box for line in printed))
                spans = tuple(span for line in printed for span in line.spans)
                unsure = tuple(word for line in printed for word in line.unsure)
                if pieces and _ENDS_BROKEN.search(pieces[-1].text[-4:] + "\n" + text[:1]):
                    above = pieces.pop()
                    text, box = f"{above.text}\n{text}", box | (above.box or box)
                    spans, unsure = above.spans + spans, above.unsure + unsure
                pieces.append(
                    Line(text.replace(_JOINED, ""), number, box, spans, paragraph.framed, unsure)
                )
            pieces.append(Line("", number))
    return pages


def _trimmed(page: list[Line]) -> list[Line]:
    filled = [at for at, line in enumerate(page) if line.text.strip()]
    return page[filled[0] : filled[-1] + 1] if filled else []


def _mended(page: str, words: set[str]) -> str:
    if _MAY_BE_BROKEN.search(page):
        page = _BROKEN.sub(lambda found: _rejoined(found, words) + _breaks_in(found), page)
    if "\ufffd" in page:
        page = _LOST_LIGATURE.sub(lambda found: _with_ligature(found, words), page)
    page = re.sub("[\ufb00-\ufb06]", lambda found: unicodedata.normalize("NFKC", found[0]), page)
    page = _TAG.sub(lambda tag: _alt(tag).replace("\n", " ") + _breaks_in(tag), page)
    page = re.sub(r"&(?:[a-z]{2,6}|#\d{2,5});", lambda found: unescape(found[0]), page)
    return storable(page).replace("\xad", "").replace("\xa0", " ").replace("\t", "  ")


def _breaks_in(found: re.Match[str]) -> str:
    return _JOINED * found[0].count("\n")


def _rejoined(found: re.Match[str], words: set[str]) -> str:
    """The rest of the text says whether the hyphen is the word's own."""
    before, hard, after = found.groups()
    whole = (before + after).lower() in words
    apart = hard or before[0].isdigit() or {before.lower(), after.lower()} <= words
    return f"{before}-{after}" if apart and not whole else before + after


def _with_ligature(found: re.Match[str], words: set[str]) -> str:
    before, after = found.groups()
    if not before and not after:
        return found[0]
    known = [pair for pair in ("fi", "fl", "ff", "ffi") if (before + pair + after).lower() in words]
    usual = "ff" if before and after[:1] in "e" else "fl" if after[:1] in "aouy" else "fi"
    return before + [*known, usual][0] + after


def _alt(tag: re.Match[str]) -> str:
    """A picture leaves its description."""
    described = re.search(r'\balt="([^"]*)"', tag[0])
    return f"({described[1]})" if described else " " if tag[0][1:3].lower() == "br" else ""


def _without_boxes(line: str) -> str:
    """They tick off hit points, a row for each monster."""
    rest, boxes = _TICKS.subn("\0", line)
    if not boxes:
        return line.rstrip()
    return re.sub(r" ?\0 ?", " ", re.sub(r"(?<=\d) ?\0 *(?=\d{1,4} ?\0)", ", ", rest)).rstrip()


def _bag(line: str) -> frozenset[str]:
    """Left and right pages swap the halves of a head, and change its number."""
    return frozenset(re.findall(r"[^\W\d]+", line.lower()))


def _may_be_a_head(line: str) -> bool:
    bare = line.strip(" *_#")
    return len(bare) < _LONGEST_HEAD and not re.search(r"[.:,;]$|\b(?:AC|HD|HP|hp|ML|XP)\b", bare)


def _may_be_in_a_margin(box: Box | None) -> bool:
    # A page may be shown on its side.
    return (
        not box or box.top < 0.15 or box.bottom > 0.8 or box.bottom - box.top > box.right - box.left
    )


def _is_a_heading(line: Line) -> bool:
    """Large type at the page's very edge is none, unless it may be a key."""
    outside = line.box and (line.box.bottom < 0.07 or line.box.top > 0.93)
    return line.text.startswith("#") and not (outside and not re.search(r"\d", line.text))


def _take_edges(pages: list[list[Line]]) -> list[str]:
    edges = []
    for page in pages:
        filled = [at for at, line in enumerate(page) if line.text.strip()]
        edge = sorted({*filled[:_EDGE], *filled[-_EDGE:]})
        edges.append([at for at in edge if _may_be_in_a_margin(page[at].box)])
    bags = Counter(
        bag
        for page, edge in zip(pages, edges, strict=True)
        for bag in {_bag(page[at].text) for at in edge if _may_be_a_head(page[at].text)}
    )
    repeated = {bag for bag, times in bags.items() if bag and times >= min(3, len(pages))}
    often = Counter(word for bag in repeated for word in bag for _ in range(bags[bag]))
    # A chapter too short to repeat its head still has the book's part of it.
    constant = {word for word, times in often.items() if times > len(pages) / 2}
    heads: dict[frozenset[str], str] = {}
    for number, (page, edge) in enumerate(zip(pages, edges, strict=True)):
        for at in edge:
            line, outermost = page[at].text, at in (edge[0], edge[-1])
            bag = _bag(line) if _may_be_a_head(line) else frozenset()
            is_head = bag in repeated or (outermost and len(constant) > 1 and constant <= bag)
            # The first page's first line may be the title.
            if (
                is_head
                and not _is_a_heading(page[at])
                and (number or at != edge[0] or len(pages) < 4)
            ):
                heads.setdefault(bag, line.strip(" *_#"))
                page[at] = Line("", page[at].page)
            elif _PAGE_NUMBER.fullmatch(line):
                page[at] = Line("", page[at].page)
    return list(heads.values())
