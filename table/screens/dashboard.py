"""The GM's table, and the party as everyone sees it."""

from functools import cache
from typing import NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from adventures.play import summary
from campaigns import access, log, pages, streams
from campaigns.models import Membership
from campaigns.seats.views.players import invitation_panel
from characters import lookups
from characters.items import inventory, shop
from characters.models import Character
from characters.models.characters import with_items
from characters.sheets import party
from characters.xp import ledger
from encounters import hirelings
from encounters.fights import fights
from encounters.fights.views.starting import start_panel
from readers import statlines
from rules import clock
from rules.characters.experience import Progress
from rules.characters.sheets import Sheet
from rules.fight import order
from rules.items.carrying import Load
from table.journal import evenings
from web import paging, replies
from web.speed import built_once

AWARDS = 3
LOG_LINES = 8


class Member(NamedTuple):
    character: Character
    load: Load
    mine: bool
    sheet: Sheet
    progress: Progress


@cache
def _with(statuses: tuple[str, ...]) -> built_once[Character]:
    found = Character.objects.filter(status__in=statuses).select_related("player")
    return built_once(lambda campaign_id: found.filter(campaign=campaign_id))


@built_once
def _others(campaign_id: int, seat_id: int) -> QuerySet[Membership]:
    return Membership.objects.filter(campaign=campaign_id).exclude(pk=seat_id)


def members(seat: Membership, *statuses: str) -> list[Member]:
    found = _with(statuses)(seat.campaign_id)
    for character in found:
        character.campaign = seat.campaign
    return [
        Member(
            character,
            inventory.load(character, character.carried),
            lookups.runs(seat, character),
            character.sheet,
            character.progress,
        )
        for character in with_items(found)
    ]


@access.member.page
def table(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign = seat.campaign
    if not seat.is_gm:
        own = [member for member in party.members(campaign) if member.player_id == seat.pk]
        there = own[0].get_absolute_url() if len(own) == 1 else f"{request.path}party/"
        return replies.done(request, then=there) if replies.is_htmx(request) else redirect(there)
    table_log = log.latest(campaign, LOG_LINES, for_gm=True)
    context = invitation_panel(request, campaign) | {
        "members": members(seat, "active", "prisoner"),
        "hirelings": hirelings.standing(campaign),
        "players": _others(campaign.pk, seat.pk),
        "awards": ledger.latest(campaign, AWARDS),
        "table_log": table_log,
        "spans": clock.SPANS,
        "expedition": summary.of(campaign, for_gm=True),
        "recap": evenings.fresh(campaign),
    }
    context["asked"] = [
        member.character.name for member in context["members"] if member.character.asked_roll
    ]
    if fight := fights.running(campaign):
        now = fight.state()
        context |= {"fight": fight, "now": now, "turn": order.current(now)}
    else:
        context |= start_panel(campaign) | {"in_town": shop.in_town(campaign)}
    return pages.show(request, seat, "table/dashboard.html", context, "table")


@access.member.page
def party_page(request: HttpRequest, seat: Membership) -> HttpResponse:
    everyone = members(seat, *Character.Status.values)
    with_party = [
        combatant for combatant in everyone if combatant.character.status in ("active", "prisoner")
    ]
    context = {
        "members": with_party,
        "has_own": any(combatant.mine and combatant.character.active for combatant in everyone),
        "retired": [combatant for combatant in everyone if combatant.character.status == "retired"],
        "dead": [combatant for combatant in everyone if combatant.character.status == "dead"],
        "hirelings": hirelings.standing(seat.campaign),
    }
    return pages.show(request, seat, "table/party.html", context, "party")


@access.member.page
def printable(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign = seat.campaign
    direction = campaign.ruleset.direction
    context = {
        "members": [
            (member, load, inventory.stacks(member.carried))
            for member, load, mine, *_ in members(seat, "active")
            if mine
        ],
        "hirelings": [
            (hireling, statlines.format_monster(hireling.monster, direction))
            for hireling in campaign.hirelings.filter(hp__gt=0)
            if seat.is_gm
        ],
    }
    return pages.show(request, seat, "table/print.html", context, "party")


@access.member.page
def table_log(request: HttpRequest, seat: Membership) -> HttpResponse:
    before = paging.before(request)
    lines = log.latest(seat.campaign, paging.SIZE + 1, for_gm=seat.is_gm, before=before)
    context = {
        "page": paging.page(request, lines, lambda line: line.pk),
    }
    return pages.show(request, seat, "table/log.html", context, "log")


@access.member.page
def stream(request: HttpRequest, seat: Membership) -> HttpResponse:
    return streams.granted(seat.campaign)
