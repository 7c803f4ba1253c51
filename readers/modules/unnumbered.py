"""Rooms that have a name and no number."""

import re
from collections import Counter
from collections.abc import Collection, Hashable, Sequence

from readers.modules.headings import GUESSED, STATISTICS, Heading, is_finished
from readers.modules.numbering import Item
from readers.modules.pages import Line
from readers.statlines import mentions

_FEWEST = 3
_WAY_IN = re.compile(
    r"(?i)[-+•#*_ ]*(?:the )?(?:[a-z]+ )?"
    r"(?:entrances?|entry(?:way)?|outside|approach|exterior|gate(?:house|way)?s?|mouth"
    r"|front doors?)(?: [a-z]+){0,3}?[*_]*(?::|$|\.[*_]| [-–—] |(?<=\*) )"
)
_NO_ROOM = re.compile(
    r"(?i)(?:introduction|background|overview|summary|credits|contents|appendix|bestiary|conclusion"
    r"|epilogue|aftermath|hooks?|rumou?rs|(?:new )?(?:monsters|magic items|spells))$"
    r"|.*\blicen[cs]e\b"
)


def _item(at: int, line: Line, heading: Heading | None) -> Item:
    rest = heading.title if heading else re.sub(r"^(?:[-*+•>] +)", "", line.text.strip())
    return Item(at, "", (), "", 2, 2, "", "heading" if heading else "stop", 0, rest)


def by_headings(
    lines: Sequence[Line], headings: dict[int, Heading], without: Collection[int]
) -> list[Item]:
    """With no key at all, the commonest headings are taken for rooms."""
    marked = {
        at: heading
        for at, heading in headings.items()
        if at and at not in without and not _NO_ROOM.match(heading.title)
        if heading.level < GUESSED or lines[at].text.startswith("**") or heading.title.isupper()
    }
    levels = Counter(heading.level for heading in marked.values())
    usual = [level for level, count in levels.most_common() if count >= _FEWEST]
    level = min(usual, key=lambda level: level == GUESSED, default=None)
    return [
        _item(at, lines[at], heading) for at, heading in marked.items() if heading.level == level
    ]


def like(
    lines: Sequence[Line],
    headings: dict[int, Heading],
    taught: Collection[int],
    numbered: Sequence[Item],
    refused: Collection[int],
) -> list[Item]:
    """The lines without a number that the GM called keys, and others that are printed like them."""
    keyed = {item.line for item in numbered}
    own = {*taught} - keyed
    if not own:
        return []
    body = Counter(line.style for line in lines if line.text).most_common(1)[0][0]
    looks = {_look(lines[at], body) for at in own} - {None}

    def follows(at: int) -> bool:
        text = lines[at].text
        begins = at in headings or at - 1 in headings or is_finished(lines[at - 1].text)
        no_room = STATISTICS.search(text[:50]) or _NO_ROOM.match(text.strip("#*_: "))
        return bool(at and begins and not no_room and _look(lines[at], body) in looks)

    chosen = own | {at for at in range(len(lines)) if at not in keyed and follows(at)}
    return [_item(at, lines[at], headings.get(at)) for at in sorted(chosen) if at not in refused]


def _look(line: Line, body: object) -> Hashable:
    """How its first words stand out, if they do."""
    text = line.text
    if marks := re.match(r"#+ |(?:[-*+•] +)?(?:\*\*|__)(?=[A-Z])", text):
        return marks[0], line.style, text.rstrip(":").endswith(("**", "__"))
    if re.match(r"[A-Z][A-Z'’ -]{3,}(?:[:.]|$)", text):
        return "capitals", line.style
    if line.style != body:
        return line.style
    if ornament := re.match(r"[^\w\s\"'“‘(>|*+•-]+ ", text):
        return ornament[0]
    if label := re.match(r"[A-Z][^.:,]{2,30}?(: | [-–—] )", text):
        return label[1]
    return "name" if re.fullmatch(r"[A-Z][\w'’ -]{2,30}", text) else None


def entrance(
    lines: Sequence[Line], headings: dict[int, Heading], gap: range
) -> tuple[Item, int] | None:
    """A guarded way in among the lines before a key, with the line that ends it."""
    for at in reversed(gap[-80:]):
        begins = not at or at - 1 in headings or is_finished(lines[at - 1].text) or at in headings
        if (
            begins
            and lines[at].text.lstrip("-+•#*_ ")[:1].isupper()
            and _WAY_IN.match(lines[at].text)
        ):
            end = next((line for line in range(at + 1, gap.stop) if line in headings), gap.stop)
            text = " ".join(line.text for line in lines[at:end]).replace("*", "")
            guarded = any(seen.being and seen.count for seen in mentions.mentions(text[:1000]))
            if guarded or STATISTICS.search(text):
                return _item(at, lines[at], headings.get(at)), end
    return None
