"""The player's screen: one character's sheet, with the fight when there is one."""

import json
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from adventures.play import summary
from campaigns import access, log, pages
from campaigns.models import Membership, Undo
from characters import lookups
from characters.models import Character
from characters.sheets import panels, rolls
from encounters.fights import fighters, fights
from encounters.fights.forms.turns import AttackForm
from encounters.fights.views.board import STALE, is_stale, own_fight
from rules import events
from rules.errors import Illegal
from rules.fight.commands import Command, Save, SetBehind, Skip, TurnUndead
from rules.fight.players_view import PlayersView
from table.actions import action_undo
from table.journal import evenings
from table.screens import seen_fight
from web import replies

EVENTS = 3
LOG_LINES = 3


def _part_in_the_fight(
    seat: Membership, character: Character, fight_id: int, view: PlayersView
) -> dict[str, Any]:
    """Of this character, and of the same player's others."""
    ours = fighters.played_with(fight_id, character, seat)
    name = next((name for name, pk in ours.items() if pk == character.pk), None)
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


def _own_slip(character: Character, lines: list[log.Line]) -> Undo | None:
    """Looked for only while a spell or a potion is among the last lines."""
    happened = (event for line in lines if line.stored for event in events.load(line.stored))
    recent = any(isinstance(event, events.Used) for event in happened)
    return action_undo.last_by(character) if recent else None


def render_sheet(request: HttpRequest, seat: Membership, character: Character) -> HttpResponse:
    campaign, sheet = seat.campaign, character.sheet
    context = seen_fight.running_fight(campaign, EVENTS) | {
        **panels.of(character, for_gm=seat.is_gm),
        "character": character,
        "table_log": log.latest(campaign, LOG_LINES, for_gm=False),
        "own_dice": lookups.may_type_dice(seat),
    }
    if "seen" in context:
        context |= _part_in_the_fight(seat, character, context["fight_id"], context["seen"])
    else:
        context["recap"] = evenings.fresh(campaign)
        context["slip"] = _own_slip(character, context["table_log"])
    context["abroad"] = party_is = summary.of(campaign)
    context["own_lights"] = party_is.lights_of(character.name, context["pack"].lights)
    if kind := rolls.kinds(sheet.ruleset).get(character.asked_roll):
        context["asked"] = kind, rolls.check(sheet, character.asked_roll, character.asked_modifier)
    return pages.show(request, seat, "table/sheet.html", context)


@access.member.page
def page(request: HttpRequest, seat: Membership, character_id: int) -> HttpResponse:
    return render_sheet(request, seat, lookups.own_character(seat, character_id))


def check_may_take_turns(seat: Membership) -> None:
    if not seat.is_gm and not seat.campaign.phone_turns:
        raise PermissionDenied("At this table the GM plays the turns. Say what you do.")


@access.member.action
def turn(request: HttpRequest, seat: Membership, character_id: int, fight_id: int) -> HttpResponse:
    character, fight = lookups.own_character(seat, character_id), own_fight(seat, fight_id)
    do = request.POST.get("do")
    if do != "save":
        check_may_take_turns(seat)
    if do not in ("behind", "forward") and is_stale(request, fight):
        return pages.too_late(request, seat, STALE, lambda: render_sheet(request, seat, character))
    name = fighters.name_of(fight, character)
    fights.play(fight, _command(request, seat, name))
    if not replies.is_htmx(request):
        return redirect(character)
    # Read again, since a failed save or the end of the round may have changed the sheet.
    return render_sheet(request, seat, lookups.own_character(seat, character_id))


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
        raise Illegal("At this table the app rolls the dice.")
    return Save(attack.d20, by=name) if do == "save" else attack
