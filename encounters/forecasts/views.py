"""The odds, fetched after the page they are shown on."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import trigger_client_event

from campaigns import access
from campaigns.models import Membership
from encounters.fights import fighters
from encounters.fights.forms.turns import JoinersForm, surprised
from encounters.fights.views.board import own_fight
from encounters.forecasts import odds
from encounters.lineups.lineup import Lineup
from encounters.prepared.views import own_encounter
from rules import forecast
from rules.errors import Illegal, Refusal
from web import replies


def not_yet(request: HttpRequest, event: str) -> HttpResponse:
    if replies.is_htmx(request):
        return trigger_client_event(HttpResponse(status=204), event)
    return render(request, "encounters/forecast.html", {"waiting": True}, status=202)


def answer(request: HttpRequest, ask: Callable[[], forecast.Forecast | None]) -> HttpResponse:
    try:
        played = ask()
    except Refusal as refusal:
        return render(request, "encounters/forecast.html", {"problem": str(refusal)})
    except odds.Busy:
        return not_yet(request, "later")
    if played is None:
        return not_yet(request, "again")
    context = {
        "played": played,
        "bars": odds.bars(played),
        "rounds": [played.rounds_at(share) for share in (0.1, 0.5, 0.9)],
        "xp": round(played.mean_xp),
        "longest": forecast.ROUNDS,
    }
    return render(request, "encounters/forecast.html", context)


@access.gm.page
def of_encounter(request: HttpRequest, seat: Membership, encounter_id: int) -> HttpResponse:
    encounter = own_encounter(seat, encounter_id)
    campaign = seat.campaign

    def ask() -> forecast.Forecast | None:
        if campaign.fighting:
            raise Illegal("The party is fighting. The odds return when that is over.")
        if "picked" in request.GET:
            newcomers = JoinersForm(request.GET, campaign).newcomers(list(encounter.monsters))
        else:
            newcomers = fighters.available(campaign, encounter.monsters)
        asker, joiners = ("encounter", encounter.pk), newcomers.command(campaign)
        return odds.of_encounter(asker, campaign.ruleset, joiners, surprised(request.GET))

    return answer(request, ask)


@access.gm.preview
def of_lineup(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign = seat.campaign
    lineup = Lineup("start", request.POST, campaign)
    if not lineup.is_valid():
        return HttpResponse()

    def ask() -> forecast.Forecast | None:
        newcomers = JoinersForm(request.POST, campaign).newcomers(lineup.groups())
        asker, joiners = ("lineup", seat.pk), newcomers.command(campaign)
        return odds.of_encounter(asker, campaign.ruleset, joiners, surprised(request.POST))

    return answer(request, ask)


@access.gm.page
def of_fight(request: HttpRequest, seat: Membership, fight_id: int) -> HttpResponse:
    now = own_fight(seat, fight_id).state()
    if now.outcome:
        return HttpResponse()
    return answer(request, lambda: odds.of_fight(("fight", fight_id), now))
