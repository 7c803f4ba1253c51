"""The player's screen: one character's sheet, with the fight when there is one."""

import json
from http import HTTPStatus
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns import access, pages
from campaigns.models import Membership
from characters import lookups
from characters.sheets import rolls
from encounters.fights import fighters, fights
from encounters.fights.forms.turns import AttackForm
from encounters.fights.views.board import STALE, is_stale, own_fight
from rules.errors import Illegal
from rules.fight.commands import Command, Save, SetBehind, Skip, TurnUndead
from rules.fight.players_view import PlayersView
from table.screens import memory, reading
from table.screens.reading import Member, Reading
from web import replies

EVENTS = 3
_LOG_LINES = 3
_ELSEWHERE = ("away", "prisoner", "dead", "retired")


def _part_in_the_fight(
    seat: Membership, character: Member, table: Reading, view: PlayersView
) -> dict[str, Any]:
    """Of this character, and of the same player's others."""
    ours = {
        member.name_in_fight: member.pk
        for member in table.members
        if member.name_in_fight and (member is character or member.player_id == seat.pk)
    }
    name = character.name_in_fight
    saving = view.save.victim if view.save and view.save.asked else None
    up = saving if view.save else view.turn.name if view.turn and view.turn.weapons else None
    return {
        "ours": json.dumps(list(ours)),
        "my_turn": up and up == name and not saving,
        "my_save": saving and saving == name,
        "other_turn": (up, ours[up]) if up in ours and up != name else None,
        "me": next(
            (member for member in view.party if member.name == name and member.standing), None
        ),
        "may_act": seat.is_gm or seat.campaign.phone_turns,
    }


def _find(seat: Membership, character_id: int) -> tuple[Reading, Member]:
    table = memory.recall(seat.campaign)
    if not table.member(character_id):
        table = reading.read(seat.campaign_id, also=character_id)
    character = table.member(character_id)
    if character is None:
        raise Http404
    lookups.check_runs(seat, character)
    return table, character


def render_sheet(request: HttpRequest, seat: Membership, character_id: int) -> HttpResponse:
    table, character = _find(seat, character_id)
    sheet = character.panels.vitals.sheet
    context = character.panels.shown(for_gm=seat.is_gm) | {
        "character": character,
        "table_log": table.table_log[:_LOG_LINES],
        "own_dice": lookups.may_type_dice(seat),
        "recap": table.recap,
        "expedition": table.expedition,
    }
    if fight := table.fight:
        context |= fight.context(EVENTS) | _part_in_the_fight(seat, character, table, fight.view)
    offer = dict(table.undos).get((character.player_id or 0) if seat.is_gm else seat.pk)
    context["own_undo"] = offer if offer and (offer.rolled or not seat.is_gm) else None
    if character.state not in _ELSEWHERE:
        packed = character.panels.pack.lights
        context["own_lights"] = table.expedition.lights_of(character.name, packed)
    if kind := rolls.kinds(sheet.ruleset).get(character.asked_roll):
        context["asked"] = kind, rolls.check(sheet, character.asked_roll, character.asked_modifier)
    return pages.show(request, seat, "table/sheet.html", context)


@access.member.page
def page(request: HttpRequest, seat: Membership, character_id: int) -> HttpResponse:
    return render_sheet(request, seat, character_id)


def check_may_take_turns(seat: Membership) -> None:
    if not seat.is_gm and not seat.campaign.phone_turns:
        raise PermissionDenied("At this table the GM plays the turns. Say what you do.")


@access.member.long_action
def turn(request: HttpRequest, seat: Membership, character_id: int, fight_id: int) -> HttpResponse:
    """The sheet is drawn after the commit, from a reading that the other phones then share."""
    answer = access.member.apply(
        request, seat, lambda locked: _play(request, locked, character_id, fight_id)
    )
    if answer.status_code != HTTPStatus.OK:
        return answer
    seat = access.member.seat(access.signed_in_user(request), seat.campaign_id)
    return render_sheet(request, seat, character_id)


def _play(request: HttpRequest, seat: Membership, character_id: int, fight_id: int) -> HttpResponse:
    character, fight = lookups.own_character(seat, character_id), own_fight(seat, fight_id)
    do = request.POST.get("do")
    if do != "save":
        check_may_take_turns(seat)
    if do not in ("behind", "forward") and is_stale(request, fight):
        return pages.too_late(
            request, seat, STALE, lambda: render_sheet(request, seat, character_id)
        )
    name = fighters.name_of(fight, character)
    fights.play(fight, _command(request, seat, name))
    return HttpResponse() if replies.is_htmx(request) else redirect(character)


def _command(request: HttpRequest, seat: Membership, name: str) -> Command:
    match do := request.POST.get("do"):
        case "skip":
            return Skip(by=name)
        case "turning":
            return TurnUndead(name, AttackForm(request.POST).dice())
        case "behind" | "forward":
            return SetBehind(name, do == "behind")
    attack = AttackForm(request.POST).command(by=name)
    if (attack.d20 or attack.damage) and not lookups.may_type_dice(seat):
        raise Illegal("At this table the app rolls the dice. Leave the boxes empty.")
    return Save(attack.d20, by=name) if do == "save" else attack
