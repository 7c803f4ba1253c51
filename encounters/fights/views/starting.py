"""Getting into a fight, and bringing more into one."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns import access, pages
from campaigns.models import Campaign, Membership
from characters.sheets import party
from characters.xp import ledger
from encounters.fights import endings, fights
from encounters.fights.forms.turns import JoinersForm, surprised
from encounters.lineups.lineup import PURPOSES, Lineup
from encounters.models import Encounter, Fight
from rules.errors import Malformed
from web import replies
from web.speed import built_once


@built_once
def _next_encounters(campaign_id: int) -> QuerySet[Encounter]:
    unplayed = Encounter.objects.filter(campaign=campaign_id, listed=True, played=False)
    return unplayed.only("name", "campaign")[:3]


@built_once
def _latest(campaign_id: int) -> QuerySet[Fight]:
    return Fight.objects.filter(campaign=campaign_id).select_related("award", "encounter")[:1]


def start_panel(campaign: Campaign) -> dict[str, Any]:
    return {
        "joiners": JoinersForm(None, campaign, ticked=True),
        "lineup": Lineup("start", None, campaign),
        "next_encounters": _next_encounters(campaign.pk),
    }


def between_fights(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign = seat.campaign
    latest = next(iter(_latest(campaign.pk)), None)
    context = start_panel(campaign) | {"latest": latest}
    if latest:
        latest.campaign = campaign
        context["awards"] = (
            ledger.latest(campaign, 1, latest.award.number + 1) if latest.award else []
        )
        context["outcome"] = endings.OUTCOMES[latest.outcome]
        context["why_closed"] = endings.why_closed(latest)
        context["can_reopen"] = not context["why_closed"]
        context["members"] = party.members(campaign)
    return pages.show(request, seat, "encounters/between-fights.html", context, "fight")


def refuse_lineup(request: HttpRequest, lineup: Lineup) -> HttpResponse:
    if replies.is_htmx(request):
        return lineup.respond(request, 422)
    errors = [str(error) for row in lineup.rows for field in row for error in field.errors]
    return replies.refused(request, lineup.paste_problem or lineup.problem or " ".join(errors))


@access.gm.preview
def preview_lineup(request: HttpRequest, seat: Membership) -> HttpResponse:
    name = request.POST.get("lineup", "")
    if name not in PURPOSES:
        raise Malformed("This form is damaged. Reload the page.")
    return Lineup(name, request.POST, seat.campaign).respond(request)


@access.gm.action
def start(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign = seat.campaign
    fights.check_none_running(campaign)
    lineup = Lineup("start", request.POST, campaign)
    if not lineup.is_valid():
        return refuse_lineup(request, lineup)
    newcomers = JoinersForm(request.POST, campaign).newcomers(lineup.groups())
    fights.start(campaign, newcomers, surprised(request.POST))
    return replies.done(request, then=reverse("fight", args=[campaign.pk]))


@access.gm.form
def join(request: HttpRequest, seat: Membership, fight_id: int) -> HttpResponse:
    campaign = seat.campaign
    fight = get_object_or_404(campaign.fights, pk=fight_id)
    if request.method != "POST":
        return replies.dialog(
            request,
            "Add to the fight",
            submit="Add",
            template="encounters/add-monsters.html",
            lineup=Lineup("join", None, campaign),
            joiners=JoinersForm(None, campaign),
            away=party.away(campaign),
            campaign=campaign,
        )
    lineup = Lineup("join", request.POST, campaign)
    if not lineup.is_valid():
        return refuse_lineup(request, lineup)
    fights.join(fight, JoinersForm(request.POST, campaign).newcomers(lineup.groups()))
    return replies.done(request)
