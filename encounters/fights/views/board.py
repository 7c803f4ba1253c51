"""The running fight: its board, and the commands that answer with the board."""

from collections.abc import Callable

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns import access, pages
from campaigns.history import offers
from campaigns.history.offers import Offers
from campaigns.models import Membership
from encounters.fights import aim, board, fights
from encounters.fights.forms.turns import AimForm, AttackForm
from encounters.fights.views import starting
from encounters.models import Fight
from rules.errors import Illegal
from rules.fight import commands, state
from web import replies
from web.speed import built_once

STALE = "The fight had moved on, so that did nothing. This is how it stands now."
PLAIN_COMMANDS: dict[str, commands.Command] = {
    "skip": commands.Skip(),
    "flee": commands.Flee(),
    "harm": commands.LetHarm(),
}
AUTOMATIC: dict[str, commands.Command] = {
    "monsters": commands.PlayMonsters(),
    "round": commands.PlayRound(),
}
MOVES: dict[str, Callable[[Fight], state.Fight]] = {"undo": fights.undo, "redo": fights.redo}


@built_once
def _fights(campaign_id: int, fight_id: int) -> QuerySet[Fight]:
    return Fight.objects.filter(campaign=campaign_id, pk=fight_id)


def own_fight(seat: Membership, fight_id: int) -> Fight:
    for fight in _fights(seat.campaign_id, fight_id):
        fight.campaign = seat.campaign
        return fight
    raise Http404


def is_stale(request: HttpRequest, fight: Fight) -> bool:
    return not fight.running or request.POST.get("revision") != str(fight.revision)


def render_board(
    request: HttpRequest,
    seat: Membership,
    fight: Fight,
    now: state.Fight,
    picked: AimForm | None = None,
) -> HttpResponse:
    context = board.context(fight, now, picked)
    return pages.show(
        request, seat, "encounters/board.html", context, "fight", _offered(request, fight)
    )


def _offered(request: HttpRequest, fight: Fight) -> Offers:
    """Z is the fight's own while it has a move to take back. A move leaves nothing else to redo."""
    if fight.head and request.method == "POST" and request.POST.get("do") not in MOVES:
        return Offers()
    undo, redo = offers.for_gm(fight.campaign)
    return Offers(None if fight.head else undo, redo if redo and redo.step else None)


def present(request: HttpRequest, seat: Membership) -> HttpResponse:
    fight = fights.running(seat.campaign)
    if fight is None:
        return starting.between_fights(request, seat)
    picked = AimForm(request.GET) if "turn" in request.GET else None
    return render_board(request, seat, fight, fight.state(), picked)


def _aimed(fight: Fight, form: AttackForm) -> commands.Command:
    attack = form.command()
    if not form.special:
        return attack
    special = aim.special_named(fight.state(), form.special, attack.target)
    return aim.command_for(special, form.dice())


def _asking(form: AttackForm) -> commands.AskSave:
    dice = form.dice()
    if dice.d20:
        raise Illegal("You typed a d20. Press Save to use it, or clear it to ask their phone.")
    return commands.AskSave(dice.damage, dice.modifier)


@access.gm.page
def page(request: HttpRequest, seat: Membership) -> HttpResponse:
    return present(request, seat)


@access.gm.action
def turn(request: HttpRequest, seat: Membership, fight_id: int) -> HttpResponse:
    fight = own_fight(seat, fight_id)
    if is_stale(request, fight):
        return pages.too_late(request, seat, STALE, lambda: present(request, seat))
    do = request.POST.get("do", "attack")
    if "overrule" in request.POST:
        now = fights.play(fight, commands.SetStatus(request.POST.get("overrule", ""), "standing"))
    elif do == "attack":
        now = fights.play(fight, _aimed(fight, AttackForm(request.POST)))
    elif do == "ask":
        now = fights.play(fight, _asking(AttackForm(request.POST)))
    elif do in AUTOMATIC:
        if AttackForm(request.POST).dice() != commands.NO_DICE:
            raise Illegal("Automatic play rolls its own dice. Use yours first, or clear them.")
        now = fights.play(fight, AUTOMATIC[do])
    elif do in PLAIN_COMMANDS:
        now = fights.play(fight, PLAIN_COMMANDS[do])
    elif do in MOVES:
        now = MOVES[do](fight)
    else:
        raise Illegal("There is no such command.")
    if not replies.is_htmx(request):
        return redirect("fight", seat.campaign_id)
    return render_board(request, seat, fight, now)
