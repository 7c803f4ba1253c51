"""One search for everything, the best first."""

from collections.abc import Sequence
from itertools import islice
from urllib.parse import urlencode

from django.db.models.functions import Length
from django.http import QueryDict
from django.urls import reverse

from adventures.finding import catalogue, lines, words
from adventures.finding.catalogue import Entry, Hit
from campaigns.models import Membership
from encounters.roster import roster
from rules import limits

_MOST = 30
_MOST_OF_A_KIND = 6


def cleaned(typed: str) -> str:
    return typed.replace("\0", "").strip()[: limits.NAME]


def _near(entries: Sequence[Entry], query: QueryDict, room_id: int | None) -> tuple[int, int]:
    """The section and adventure of what is open, or else of the party's room."""
    kinds = ("room", "table", "section", "adventure")
    for end in (*(f"?{kind}={query[kind]}" for kind in kinds if kind in query), f"?room={room_id}"):
        for entry in entries:
            if entry.hit.url.endswith(end):
                return entry.section_id, entry.adventure_id
    return 0, 0


def find(seat: Membership, typed: str, query: QueryDict, room_id: int | None) -> list[Hit]:
    """Keys, then names, then mentions. Among equals, what is near leads."""
    if not (wanted := words.begun(typed)):
        return []
    entries, key = catalogue.entries(catalogue.Viewer.at(seat)), words.key_of(typed)
    section_id, adventure_id = _near(entries, query, room_id)

    def distance(entry: Entry) -> tuple[bool, bool]:
        elsewhere = entry.adventure_id not in (0, adventure_id)
        return elsewhere, not section_id or entry.section_id != section_id

    keyed = sorted((entry for entry in entries if key in entry.keys), key=distance)
    named, mentioned = list[Entry](), list[Entry]()
    for entry in entries:
        # A room's number is also in the stat lines of many others.
        if wanted[0] in entry.text and not (keyed and entry.hit.kind == "Rooms"):
            if words.has_all(entry.name, wanted):
                named.append(entry)
            elif words.has_all(entry.text, wanted):
                mentioned.append(entry)
    best = [*keyed, *sorted(named, key=distance), *sorted(mentioned, key=distance)]
    return [
        *(entry.hit for entry in best[:_MOST]),
        *(_monsters(seat, typed) if seat.is_gm and not keyed else ()),
        *islice(lines.newest(seat, wanted), _MOST_OF_A_KIND),
    ]


def _monsters(seat: Membership, typed: str) -> list[Hit]:
    found = roster.matching(roster.visible(seat.campaign), typed)
    # Not by name, which the databases order differently.
    names = found.order_by(Length("folded_name"), "pk").values_list("name", flat=True)
    page = reverse("roster", args=[seat.campaign_id])
    return [
        Hit("Monsters", name, f"{page}?{urlencode({'q': name})}", "roster")
        for name in dict.fromkeys(names[:_MOST_OF_A_KIND])
    ]
