"""A module's text as HTML. Only paragraphs, quotes, lists, tables and emphasis are understood."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlencode
from uuid import uuid4

from django.db.models import Q
from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

from adventures import places, stat_lines
from adventures.models import KeyedRoom, Section
from readers.modules import drawn_tables
from rules import limits
from rules.exploring.marks import Mark, marks
from rules.exploring.tables import TableRow
from rules.monsters.stats import Group

_MARKDOWN = MarkdownIt("zero").enable(
    ["blockquote", "list", "table", "emphasis", "heading", "escape", "hr"]
)
# It would be taken for emphasis.
_TIMES = re.compile(r"(?<=\d)\*(?=\d)")
# The most characters drawn at once, since Markdown can cost a kilobyte of memory for each.
PART = limits.NOTES
_READ_ALOUD = re.compile(r"(?:^>.*\n?)+", re.MULTILINE)
_OPENING = 2_000


class Part(NamedTuple):
    html: SafeString
    # From 1.
    number: int
    parts: int


class _Links(NamedTuple):
    campaign_id: int
    adventure_id: int
    # The ids of the rooms that the text names, by key.
    rooms: tuple[tuple[str, int], ...]
    # The room whose text it is, or 0.
    own_room: int
    title: str
    # What its stat lines were read as with the whole module to hand.
    known: tuple[Group, ...]
    in_town: bool
    # The monsters of its stat lines, once their places are marked.
    stated: tuple[Group, ...] = ()


def part(text: str, section: Section, number: int, room: KeyedRoom | None = None) -> Part:
    """Draws one part of a text of any length, or the nearest part that there is."""
    parts = list(_parts(text))
    number = min(max(1, number), len(parts))
    known = tuple(tie.read for tie in room.ties.monsters) if room else ()
    return Part(_marked(parts[number - 1], section, known, room), number, len(parts))


def _parts(text: str) -> Iterator[str]:
    """Cuts between paragraphs where it can, else between lines, else between words."""
    start = 0
    while len(text) - start > PART:
        cuts = (text.rfind(gap, start + PART // 2, start + PART) for gap in ("\n\n", "\n", " "))
        end = next((cut + 1 for cut in cuts if cut >= 0), start + PART)
        yield text[start:end]
        start = end
    yield text[start:]


def each(rows: Iterable[TableRow], section: Section) -> Iterator[SafeString]:
    """Draws a table's rows. Those past a part's worth of characters stay plain text."""
    length = 0
    for row in rows:
        length += len(row.text)
        yield _marked(row.text, section, row.monsters) if length <= PART else escape(row.text)


def _marked(
    text: str, section: Section, known: tuple[Group, ...], room: KeyedRoom | None = None
) -> SafeString:
    """With its dice and references as controls. A key is looked for in `section` first."""
    own = (room.pk, room.title) if room else (0, "")
    rooms = _rooms(_keys(text), section)
    ids = section.adventure.campaign_id, section.adventure_id
    kind = places.kind_of(room) if room else section.place_kind
    return _html(text, _Links(*ids, rooms, *own, known, kind == "town"))


def unmarked(text: str) -> SafeString:
    """Draws a short text with no controls. One longer than a part stays plain text."""
    return _html(text, None) if len(text) <= PART else escape(text)


def opening(notes: str) -> SafeString:
    """Draws the passage to read aloud with which an adventure's notes begin, if they have one."""
    found = _READ_ALOUD.search(notes)
    return unmarked(found[0] if found and found.start() < _OPENING else "")


def paragraphs(text: str) -> list[str]:
    return [piece for piece in re.split(r"\n\s*\n", text) if piece.strip()]


@lru_cache(maxsize=128)
def _keys(text: str) -> frozenset[str]:
    return frozenset(mark.key for mark in marks(text.replace("*", "")) if mark.key)


def _rooms(keys: frozenset[str], section: Section) -> tuple[tuple[str, int], ...]:
    if not keys:
        return ()
    spellings = {spelling for key in keys for spelling in (key, key.lower(), key.upper())}
    columns = ("pk", "section_id", "key", "also")
    named = list(section.rooms.filter(key__in=spellings).values_list(*columns))
    if len(named) < len(keys):
        named += section.adventure.rooms.filter(Q(key__in=spellings) | ~Q(also=[])).values_list(
            *columns
        )
    found: dict[str, int] = {}
    for pk, _, key, also in sorted(named, key=lambda room: room[1] != section.pk):
        for name in (key, *also):
            found.setdefault(name.lower(), pk)
    return tuple(found.items())


@lru_cache(maxsize=128)
def _html(text: str, links: _Links | None) -> SafeString:
    if links:
        text, stated = stat_lines.with_places(text, links.title, links.known)
        links = links._replace(stated=tuple(stated))
    lines = drawn_tables.with_bars(_TIMES.sub("×", text).split("\n"))
    tokens = _MARKDOWN.parse("\n".join(line for line in lines if line is not None))
    return mark_safe("".join(_blocks(tokens, links)))


def _blocks(tokens: Sequence[Token], links: _Links | None) -> Iterator[str]:
    aloud: list[str] = []
    quotes = 0
    for token in tokens:
        if token.type == "inline":
            pieces = token.children or []
            if quotes:
                aloud.append("".join(_plain(piece) for piece in pieces))
            yield from _inline(pieces, links)
        elif token.tag == "blockquote":
            quotes += token.nesting
            if token.nesting > 0 and quotes == 1:
                aloud = []
                yield '<div class="aloud"><blockquote>'
            elif not quotes:
                context = {"passage": "\n\n".join(aloud)}
                show = render_to_string("adventures/marks.html#show", context) if links else ""
                yield f"</blockquote>{show}</div>"
        elif token.type == "hr":
            yield "<hr>"
        elif token.type == "list_item_open" and token.info:
            # A module's numbers are words of it, and need not run in order.
            yield f'<li value="{int(token.info)}">'
        elif not token.hidden:
            tag = "h2" if token.type.startswith("heading") else token.tag
            yield f"<{tag}>" if token.nesting > 0 else f"</{tag}>"


def _plain(piece: Token) -> str:
    return (
        "\n"
        if piece.type == "hardbreak"
        else ""
        if piece.nesting
        else stat_lines.PLACE.sub("", piece.content)
    )


def _inline(pieces: Sequence[Token], links: _Links | None) -> Iterator[str]:
    saves = bool(links) and any(
        mark.kind == "save" for piece in pieces for mark in marks(piece.content)
    )
    for piece in pieces:
        if piece.nesting:
            yield f"<{piece.tag}>" if piece.nesting > 0 else f"</{piece.tag}>"
        elif piece.type == "hardbreak":
            yield "<br>\n"
        elif links is None:
            yield escape(piece.content)
        else:
            rooms = dict(links.rooms)
            # Words, and the numbers of stat lines, by turns.
            for at, words in enumerate(stat_lines.PLACE.split(piece.content)):
                if at % 2:
                    group = links.stated[int(words)]
                    offer = stat_lines.Offer(group, links.adventure_id, links.own_room)
                    context = {"offer": offer, "in_town": links.in_town, "id": uuid4().hex}
                    yield " " + render_to_string("adventures/marks.html#stat-line", context).strip()
                else:
                    yield from (_control(mark, links, rooms, saves=saves) for mark in marks(words))


def _control(mark: Mark, links: _Links, rooms: Mapping[str, int], *, saves: bool) -> str:
    """`saves` says that its paragraph allows a save."""
    room = rooms.get(mark.key.lower())
    if not mark.kind or (mark.kind == "room" and not room):
        return escape(mark.words)
    context = {
        "mark": mark,
        "campaign_id": links.campaign_id,
        "room": room,
        "danger": urlencode(
            {"dice": mark.dice, "save": "1" if saves else "", "room": links.own_room or ""}
        ),
    }
    return render_to_string(f"adventures/marks.html#{mark.kind}", context).strip()
