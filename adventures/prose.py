"""A module's text as HTML. Only paragraphs, quotes, lists, tables and emphasis are understood."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlencode

from django.db.models import Q
from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

from adventures.models import Section
from rules.exploring.marks import Mark, marks

_MARKDOWN = MarkdownIt("zero").enable(
    ["blockquote", "list", "table", "emphasis", "heading", "escape"]
)
# It would be taken for emphasis.
_TIMES = re.compile(r"(?<=\d)\*(?=\d)")
# Longer texts are whole chapters, which would be slow to mark and to send after every turn.
LONGEST_MARKED = 50_000


class _Links(NamedTuple):
    campaign_id: int
    # The ids of the rooms that the text names, by key.
    rooms: tuple[tuple[str, int], ...]


def html(text: str, section: Section) -> SafeString:
    """With its dice and references as controls. A key is looked for in `section` first."""
    if len(text) > LONGEST_MARKED:
        return _html(text, None)
    return _html(text, _Links(section.adventure.campaign_id, _rooms(_keys(text), section)))


def unmarked(text: str) -> SafeString:
    return _html(text, None)


def paragraphs(text: str) -> list[str]:
    return [part for part in re.split(r"\n\s*\n", text) if part.strip()]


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
    tokens = _MARKDOWN.parse(_TIMES.sub("×", text))
    return mark_safe("".join(_blocks(tokens, links)))


def _blocks(tokens: Sequence[Token], links: _Links | None) -> Iterator[str]:
    aloud: list[str] = []
    quotes = 0
    for token in tokens:
        if token.type == "inline":
            parts = token.children or []
            if quotes:
                aloud.append("".join(_plain(part) for part in parts))
            yield from _inline(parts, links)
        elif token.tag == "blockquote":
            quotes += token.nesting
            if token.nesting > 0 and quotes == 1:
                aloud = []
                yield '<div class="aloud"><blockquote>'
            elif not quotes:
                context = {"passage": "\n\n".join(aloud)}
                show = render_to_string("adventures/marks.html#show", context) if links else ""
                yield f"</blockquote>{show}</div>"
        elif token.type == "list_item_open" and token.info:
            # A module's numbers are words of it, and need not run in order.
            yield f'<li value="{int(token.info)}">'
        elif not token.hidden:
            tag = "h2" if token.type.startswith("heading") else token.tag
            yield f"<{tag}>" if token.nesting > 0 else f"</{tag}>"


def _plain(part: Token) -> str:
    return "" if part.nesting else part.content


def _inline(parts: Sequence[Token], links: _Links | None) -> Iterator[str]:
    saves = bool(links) and any(one.kind == "save" for part in parts for one in marks(part.content))
    for part in parts:
        if part.nesting:
            yield f"<{part.tag}>" if part.nesting > 0 else f"</{part.tag}>"
        elif links is None:
            yield escape(part.content)
        else:
            rooms = dict(links.rooms)
            for mark in marks(part.content):
                yield _control(mark, links.campaign_id, rooms, saves=saves)


def _control(mark: Mark, campaign_id: int, rooms: Mapping[str, int], *, saves: bool) -> str:
    """`saves` says that its paragraph allows a save."""
    room = rooms.get(mark.key.lower())
    if not mark.kind or (mark.kind == "room" and not room):
        return escape(mark.words)
    context = {
        "mark": mark,
        "campaign_id": campaign_id,
        "room": room,
        "danger": urlencode({"dice": mark.dice, "save": "1" if saves else ""}),
    }
    return render_to_string(f"adventures/marks.html#{mark.kind}", context).strip()
