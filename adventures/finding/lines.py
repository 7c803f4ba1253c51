"""Finding lines of the journal. A process keeps each log's words, and reads only what is new."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet
from django.template.loader import get_template
from django.urls import reverse
from django.utils.text import Truncator

from adventures.finding import words
from adventures.finding.catalogue import Hit
from campaigns import log
from campaigns.models import Campaign, Evening, LogEntry, Membership
from rules.events import load
from web.pacing import Paced
from web.speed import built_once

# The names of an event's fields, and JSON's escapes.
_NO_WORDS = re.compile(r'"\w+":|\\[nt]')
# A template's tags, apart from the words that `yesno` chooses among.
_MARKUP = re.compile(r'\{\{[^}]*yesno:"([^"]*)"[^}]*\}\}|\{[{%#].*?[}%#]\}|<[^>]*>')
# A stored word may not be in the line as it is worded. This bounds the wording of such lines.
_MOST_TRIED = 200
_LINES_IN_A_PAGE = 256


class _Line(NamedTuple):
    stored_words: str
    # What its events' templates may add, shared by all lines of its sort.
    phrasing: str
    pk: int
    text: str
    events: str
    secret: bool


class _Page(NamedTuple):
    """A run of lines, with each of their words once, so that a search passes over most pages."""

    words: str
    lines: tuple[_Line, ...]


class _Log(NamedTuple):
    revision: int = -1
    pages: tuple[_Page, ...] = ()
    # The last line of each evening.
    ends: tuple[int, ...] = ()


@dataclass
class _Kept:
    log: _Log


@lru_cache(maxsize=16)
def _kept(campaign_id: int, created: datetime) -> _Kept:
    return _Kept(_Log())


@lru_cache(maxsize=1024)
def _phrasing(templates: frozenset[str]) -> str:
    """Wording every line would take seconds, so the templates' own words stand in."""
    sources = (get_template(name).template.source for name in templates)  # type: ignore[attr-defined]
    return words.distinct(words.searchable(*(_MARKUP.sub(r" \1 ", text) for text in sources)))


def _line(pk: int, text: str, stored: str, secret: bool) -> _Line:
    templates = frozenset(map(log.template_of, load(stored) if stored else ()))
    stored_words = words.searchable(text, _NO_WORDS.sub(" ", stored))
    return _Line(stored_words, _phrasing(templates), pk, text, stored, secret)


@built_once
def _count(campaign_id: int, last: int) -> QuerySet[LogEntry, Any]:
    entries = LogEntry.objects.filter(campaign=campaign_id, pk__lte=last).order_by()
    return entries.values("campaign").annotate(n=Count("*")).values_list("n", flat=True)


@built_once
def _after(campaign_id: int, last: int) -> QuerySet[LogEntry, Any]:
    entries = LogEntry.objects.filter(campaign=campaign_id, pk__gt=last).order_by("pk")
    return entries.values_list("pk", "text", "events", "secret")


@built_once
def _ends(campaign_id: int) -> QuerySet[Evening, int]:
    evenings = Evening.objects.filter(campaign=campaign_id).order_by("number")
    return evenings.values_list("last_line_id", flat=True)


def _log(campaign: Campaign) -> _Log:
    kept = _kept(campaign.pk, campaign.created)
    if (had := kept.log).revision == campaign.revision:
        return had
    pages, last = list(had.pages), had.pages[-1].lines[-1].pk if had.pages else 0
    # Undo takes lines out, and redo puts them back.
    while pages and _count(campaign.pk, last) != [sum(len(page.lines) for page in pages)]:
        pages.pop()
        last = pages[-1].lines[-1].pk if pages else 0
    new = [_line(*row) for row in Paced(_after(campaign.pk, last))]
    while new:
        full = not pages or len(pages[-1].lines) == _LINES_IN_A_PAGE
        page = _Page("", ()) if full else pages.pop()
        room = _LINES_IN_A_PAGE - len(page.lines)
        run, new = new[:room], new[room:]
        texts = {text for line in run for text in (line.stored_words, line.phrasing)}
        pages.append(_Page(words.distinct(page.words, *texts), (*page.lines, *run)))
    ends = tuple(_ends(campaign.pk))
    kept.log = had = _Log(campaign.revision, tuple(pages), ends)
    return had


@lru_cache(maxsize=2048)
def _worded(text: str, events: str, for_gm: bool) -> tuple[str, str]:
    said = log.in_words(LogEntry(text=text, events=events), for_gm=for_gm)
    return Truncator(said).chars(120), words.searchable(said)


def newest(seat: Membership, wanted: Sequence[str]) -> Iterator[Hit]:
    """A line counts only if the words are in it as this seat is shown it."""
    known, for_gm = _log(seat.campaign), seat.is_gm
    journal = reverse("journal", args=[seat.campaign_id])
    likely = (
        line
        for page in reversed(known.pages)
        if words.has_all(page.words, wanted)
        for line in reversed(page.lines)
        if for_gm or not line.secret
        if words.has_all(line.stored_words + line.phrasing, wanted)
    )
    for line in islice(likely, _MOST_TRIED):
        said, text = _worded(line.text, line.events, for_gm)
        if words.has_all(text, wanted):
            evening = bisect_left(known.ends, line.pk) + 1
            url = f"{journal}?evening={evening}&before={line.pk + 1}"
            yield Hit("Journal", said, url, f"evening {evening}")
