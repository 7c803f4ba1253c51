"""The player's screen: one character's sheet, with the fight when there is one."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns import access, log, replies
from campaigns.models import Membership
from characters import lookups, panels, rolls
from characters.models import Character
from encounters import fighters, fights
from encounters.forms.fights import AttackForm
from encounters.views.board import STALE, is_stale, own_fight
from rules.errors import Illegal
from rules.fight.commands import Skip
from searchers.table import seen

EVENTS = 3
LOG_LINES = 3


def render_sheet(request: HttpRequest, seat: Membership, character: Character) -> HttpResponse:
    campaign, sheet = seat.campaign, character.sheet
    context = seen.running_fight(campaign, EVENTS) | {
        **panels.of(character, for_gm=seat.is_gm),
        "character": character,
        "table_log": log.latest(campaign, LOG_LINES, for_gm=False),
        "own_dice": lookups.may_type_dice(seat),
    }
    if "seen" in context and character.fighting:
        turn = context["seen"].turn
        name = fighters.name_in(context["fight_id"], character)
        context["my_turn"] = turn and turn.weapons and turn.name == name
        context["may_act"] = seat.is_gm or campaign.phone_turns
    if kind := rolls.kinds(sheet.ruleset).get(character.asked_roll):
        context["asked"] = kind, rolls.check(sheet, character.asked_roll, character.asked_modifier)
    return replies.page(request, seat, "table/sheet.html", context)


@access.member.page
def page(request: HttpRequest, seat: Membership, character_id: int) -> HttpResponse:
    return render_sheet(request, seat, lookups.own_character(seat, character_id))


def check_may_take_turns(seat: Membership) -> None:
    if not seat.is_gm and not seat.campaign.phone_turns:
        raise PermissionDenied("At this table the GM plays the turns. Say what you do.")


@access.member.action
def turn(request: HttpRequest, seat: Membership, character_id: int, fight_id: int) -> HttpResponse:
    character, fight = lookups.own_character(seat, character_id), own_fight(seat, fight_id)
    check_may_take_turns(seat)
    if is_stale(request, fight):
        return replies.too_late(
            request, seat, STALE, lambda: render_sheet(request, seat, character)
        )
    name = fighters.name_of(fight, character)
    if request.POST.get("do") == "skip":
        fights.play(fight, Skip(by=name))
    else:
        attack = AttackForm(request.POST).command(by=name)
        if (attack.d20 or attack.damage) and not lookups.may_type_dice(seat):
            raise Illegal("At this table the app rolls the dice.")
        fights.play(fight, attack)
    if not replies.is_htmx(request):
        return redirect(character)
    return render_sheet(request, seat, character)
