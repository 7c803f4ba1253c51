"""The Adventure page. Its key is fetched apart, so that a turn costs the same in any adventure."""

from typing import Any
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django_htmx.http import trigger_client_event

from adventures.finding import search
from adventures.models import page_url
from adventures.play import at_large, odds, open_page, panels, playing_alone, townsfolk, whereabouts
from adventures.play.exploring import TimeSpent
from adventures.play.whereabouts import Whereabouts
from campaigns import access, log, pages
from campaigns.models import Campaign, Membership
from characters.items import shop
from encounters.timekeeping import Company
from readers import pdf
from web import replies

_LOG_LINES = 8
# Tells adventure.js to keep the middle of the page as it is.
_SAME_ROOM = "Searchers-Same-Room"


@access.gm.page
def page(request: HttpRequest, seat: Membership) -> HttpResponse:
    return _draw(request, seat, request.GET)


def after_turn(request: HttpRequest, seat: Membership, spent: TimeSpent) -> HttpResponse:
    """If the page has missed nothing and nothing wandered in, only its side has changed."""
    campaign = seat.campaign
    fresh = request.POST.get("revision") == str(campaign.revision - 1)
    if not (fresh and replies.is_htmx(request) and spent.company) or spent.where.meeting:
        return redrawn(request, seat)
    context = _side(campaign, spent.where, spent.company)
    response = pages.show(request, seat, "adventures/page.html", context, "adventure")
    response[_SAME_ROOM] = "true"
    return response


def after_quiet_undo(request: HttpRequest, seat: Membership, message: str) -> HttpResponse:
    """For an undo that moved only the clock and the lights, as a quiet turn does."""
    campaign = seat.campaign
    if urlsplit(request.headers.get("HX-Current-URL", "")).path != page_url(campaign.pk):
        return replies.done(request, message)
    if not (where := whereabouts.of(campaign)).inside:
        return redrawn(request, seat, message)
    spent = TimeSpent([], where, Company.of(campaign))
    return trigger_client_event(after_turn(request, seat, spent), "told", {"message": message})


def redrawn(request: HttpRequest, seat: Membership, message: str = "") -> HttpResponse:
    """Asked from the page, answer with the page: the next quick key then finds it fresh."""
    asked_from = urlsplit(request.headers.get("HX-Current-URL", ""))
    if not replies.is_htmx(request) or asked_from.path != page_url(seat.campaign_id):
        return replies.done(request, message)
    response = _draw(request, seat, QueryDict(asked_from.query))
    return trigger_client_event(response, "told", {"message": message}) if message else response


def _side(campaign: Campaign, where: Whereabouts, company: Company) -> dict[str, Any]:
    return {
        "where": where,
        "time": panels.time(campaign, where, company.characters),
        "members": panels.members(campaign, company),
        "asked": [character.name for character in company.characters if character.asked_roll],
        "in_town": (where.in_town or not where.inside) and shop.in_town(campaign),
        "rumours": townsfolk.rumours(where.adventure_id) if where.in_town else None,
        "table_log": log.latest(campaign, _LOG_LINES, for_gm=True),
    }


def _draw(request: HttpRequest, seat: Membership, query: QueryDict) -> HttpResponse:
    campaign, where = seat.campaign, whereabouts.of(seat.campaign)
    open_at = None if "add" in query else open_page.at(seat, query, where)
    if open_at is None:
        pdf.expect_a_file()
        alone = {"alone": playing_alone.plays_alone(campaign)}
        return pages.show(request, seat, "adventures/add.html", alone, "adventure")
    context = open_at._asdict() | open_page.centre(open_at, where)
    context["map"] = open_page.map_of(open_at, where)
    context["at_large"] = at_large.listed(campaign, open_at.adventure.pk)
    context |= _side(campaign, where, Company.of(campaign))
    if not replies.is_htmx(request):
        context |= _key(open_at, where)
    return pages.show(request, seat, "adventures/page.html", context, "adventure")


@access.gm.page
def key(request: HttpRequest, seat: Membership) -> HttpResponse:
    where = whereabouts.of(seat.campaign)
    if typed := search.cleaned(request.GET.get("q", "")):
        hits = search.find(seat, typed, request.GET, where.room_id)
        return render(request, "adventures/find.html#hits", {"hits": hits})
    open_at = open_page.at(seat, request.GET, where)
    if open_at is None:
        return HttpResponse()
    context = open_at._asdict() | _key(open_at, where)
    return render(request, "adventures/key.html", context)


def _key(open_at: open_page.OpenAt, where: Whereabouts) -> dict[str, Any]:
    adventure, room_id = open_at.adventure, open_at.room.pk if open_at.room else 0
    shares = {} if adventure.campaign.fighting else odds.of(adventure, where, room_id)
    lines = panels.key_lines(adventure, alone=where.alone)
    sections = playing_alone.sections(adventure, alone=where.alone)
    tables = list(adventure.tables.only("title", "dice"))
    return {
        "key_sections": [
            (
                section,
                [
                    line._replace(
                        odds=None if line.in_town else shares.get(str(line.pk)),
                        looked_at=line.pk == room_id,
                        here=line.pk == where.here,
                    )
                    for line in lines.get(section.pk, ())
                ],
            )
            for section in sections
        ],
        "key_tables": playing_alone.tables(adventure, tables) if where.alone else tables,
        "room_odds": shares.get(str(room_id)),
        "meeting_odds": shares.get(odds.MEETING),
        "odds_pending": None in shares.values(),
    }
