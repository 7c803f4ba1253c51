"""Looking back on fights."""

from django.http import HttpRequest, HttpResponse

from campaigns import access, pages
from campaigns.models import Membership
from encounters.fights import endings, fight_log
from encounters.fights.views.board import own_fight
from rules.fight.players_view import players_view
from web import paging


@access.member.page
def past_fights(request: HttpRequest, seat: Membership) -> HttpResponse:
    found = seat.campaign.fights.filter(pk__lt=paging.before(request)).select_related("award")
    found = found.defer("present")
    page = paging.page(request, list(found[: paging.SIZE + 1]), lambda fight: fight.pk)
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
