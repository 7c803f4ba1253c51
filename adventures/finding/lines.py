"""Finding lines of the journal. A process keeps each log's words, and reads only what is new."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from django.urls import reverse
from django.utils.text import Truncator

from adventures.finding import words
from adventures.finding.catalogue import Hit
from campaigns import log
from campaigns.models import Campaign, LogEntry, Membership
from web.pacing import paced

# The names of an event's fields, and JSON's escapes.
_NO_WORDS = re.compile(r'"\w+":|\\[nt]')
# A stored word may not be in the line as it is worded. This bounds the wording of such lines.
_MOST_TRIED = 200


class _Line(NamedTuple):
    stored_words: str
    pk: int
    text: str
    events: str
    secret: bool


class _Log(NamedTuple):
    revision: int = -1
    lines: tuple[_Line, ...] = ()
    # The last line of each evening.
    ends: tuple[int, ...] = ()


@dataclass
class _Kept:
    log: _Log


@lru_cache(maxsize=16)
def _kept(campaign_id: int, created: datetime) -> _Kept:
    return _Kept(_Log())


def _log(campaign: Campaign) -> _Log:
    kept = _kept(campaign.pk, campaign.created)
    if (had := kept.log).revision == campaign.revision:
        return had
    lines, last = had.lines, had.lines[-1].pk if had.lines else 0
    # Undo takes lines out, and redo puts them back.
    if campaign.log.filter(pk__lte=last).count() != len(lines):
        lines, last = (), 0
    new = campaign.log.filter(pk__gt=last).order_by("pk")
    lines += tuple(
        _Line(words.searchable(text, _NO_WORDS.sub(" ", events)), pk, text, events, secret)
        for pk, text, events, secret in paced(new.values_list("pk", "text", "events", "secret"))
    )
    ends = tuple(campaign.evenings.order_by("number").values_list("last_line_id", flat=True))
    kept.log = had = _Log(campaign.revision, lines, ends)
    return had


@lru_cache(maxsize=2048)
def _worded(text: str, events: str, for_gm: bool) -> tuple[str, str]:
    said = log.in_words(LogEntry(text=text, events=events), for_gm=for_gm)
    return Truncator(said).chars(120), words.searchable(said)


def newest(seat: Membership, wanted: Sequence[str]) -> Iterator[Hit]:
    """A line counts only if the words are in it as this seat is shown it."""
    known, rarest, for_gm = _log(seat.campaign), max(wanted, key=len), seat.is_gm
    journal = reverse("journal", args=[seat.campaign_id])
    likely = (
        line
        for line in reversed(known.lines)
        if rarest in line.stored_words and (for_gm or not line.secret)
        if words.has_all(line.stored_words, wanted)
    )
    for line in islice(likely, _MOST_TRIED):
        said, text = _worded(line.text, line.events, for_gm)
        if words.has_all(text, wanted):
            evening = bisect_left(known.ends, line.pk) + 1
            url = f"{journal}?evening={evening}&before={line.pk + 1}"
            yield Hit("Journal", said, url, f"evening {evening}")
