"""Looking back on fights."""

from datetime import date
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from campaigns import access, pages
from campaigns.models import Membership
from encounters.fights import endings, fight_log
from encounters.fights.views.board import own_fight
from encounters.models import Fight
from rules.fight.players_view import players_view
from web import paging, speed


class _Listed(NamedTuple):
    url: str
    pk: int
    title: str
    clock: int
    day: date
    outcome: str


@speed.built_once
def _before(campaign_id: int, before: int) -> QuerySet[Fight, Any]:
    found = Fight.objects.filter(campaign=campaign_id, pk__lt=before)
    columns = "pk", "title", "award__reason", "clock", "started", "outcome"
    return found.values_list(*columns)[: paging.SIZE + 1]


@access.member.page
def past_fights(request: HttpRequest, seat: Membership) -> HttpResponse:
    rows = [
        _Listed(
            speed.url("past-fight", seat.campaign_id, pk),
            pk,
            # A title can name a hidden monster or a prepared encounter.
            title if seat.is_gm else reason or "A fight",
            clock,
            timezone.localdate(started),
            outcome,
        )
        for pk, title, reason, clock, started, outcome in _before(
            seat.campaign_id, paging.before(request)
        )
    ]
    page = paging.page(request, rows, lambda fight: fight.pk)
    return pages.show(request, seat, "encounters/past-fights.html", {"page": page}, "log")


@access.member.page
def past_fight(request: HttpRequest, seat: Membership, fight_id: int) -> HttpResponse:
    fight = own_fight(seat, fight_id)
    context = {
        # A title can name a hidden monster or a prepared encounter.
        "title": fight.title if seat.is_gm else "A fight",
        "clock": fight.clock,
        "outcome": endings.OUTCOMES.get(fight.outcome, "Still running"),
        "award": fight.award,
        "players_view": players_view(fight.state()),
        "story": fight_log.whole(fight, for_gm=seat.is_gm),
    }
    return pages.show(request, seat, "encounters/past-fight.html", context, "log")
