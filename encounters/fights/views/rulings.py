"""The board's dialogs: one combatant, initiative, and a monster's other routines."""

from typing import Any, get_args

from django.http import Http404, HttpRequest, HttpResponse

from campaigns import access
from campaigns.models import Membership
from encounters.fights import aim, fights
from encounters.fights.forms.turns import (
    AmountForm,
    InitiativeForm,
    NoteForm,
    TargetsForm,
    UnleashForm,
)
from encounters.fights.views.board import own_fight
from readers import statlines
from rules import conditions
from rules.errors import Illegal
from rules.events import Status
from rules.fight import commands, order
from web import replies
from web.fields import posted


@access.gm.page
def combatant(request: HttpRequest, seat: Membership, fight_id: int, number: int) -> HttpResponse:
    fight = own_fight(seat, fight_id)
    now = fight.state()
    if number >= len(now.combatants):
        raise Http404("They are no longer in the fight.")
    subject = now.combatants[number]
    monster = None if subject.kind is None else now.kinds[subject.kind]
    fighter = fight.fighters.filter(name=subject.name).first()
    pack = fighter.character.items.all() if fighter and fighter.character else ()
    return replies.dialog(
        request,
        subject.name,
        template="encounters/combatant.html",
        fight=fight,
        combatant=subject,
        state=now.status_word(subject),
        monster=monster,
        attacks=statlines.format_routines(subject.routines),
        fighter=fighter,
        usable=[item for item in pack if (item.spell and not item.used) or item.kind == "potion"],
        short_list=conditions.COMMON,
    )


def ruling_in(data: Any) -> commands.Command:
    name = data.get("name", "")
    match data.get("do"):
        case "hurt":
            return commands.Hurt(name, AmountForm(data).checked()["amount"])
        case "heal":
            return commands.Heal(name, AmountForm(data).checked()["amount"])
        case "note":
            return commands.Note(name, **NoteForm(data).checked())
        case "hide" | "reveal" as do:
            return commands.SetHidden(name, do == "hide")
        case "fearless" | "fearful" as do:
            return commands.SetFearless(name, do == "fearless")
        case "behind" | "forward" as do:
            return commands.SetBehind(name, do == "behind")
        case "morale":
            return commands.CallMorale(name)
        case status if status in get_args(Status):
            return commands.SetStatus(name, status)
    raise Illegal("There is no such ruling.")


@access.gm.action
def rule(request: HttpRequest, seat: Membership, fight_id: int) -> HttpResponse:
    fights.play(own_fight(seat, fight_id), ruling_in(request.POST))
    return replies.done(request)


@access.gm.form
def initiative(request: HttpRequest, seat: Membership, fight_id: int) -> HttpResponse:
    fight = own_fight(seat, fight_id)
    form = InitiativeForm(posted(request), fight.revision, fight.state())
    if form.is_valid():
        with replies.refusals_into(form):
            fights.play(fight, form.command())
            return replies.done(request)
    intro = "Type the bare d10 of anyone who rolled real dice. AC is added for you."
    return replies.dialog(request, "Initiative", form, "Set the order", intro=intro)


@access.gm.form
def unleash(request: HttpRequest, seat: Membership, fight_id: int, routine: int) -> HttpResponse:
    fight = own_fight(seat, fight_id)
    now = fight.state()
    turn = order.current(now)
    if turn is None or turn.actor.is_pc or routine >= len(turn.actor.routines):
        raise Illegal("It is no longer that monster's turn.")
    form = UnleashForm(posted(request), fight.revision, now, turn.actor)
    if form.is_valid():
        targets, damage = tuple(form.cleaned_data["targets"]), form.cleaned_data["damage"]
        with replies.refusals_into(form):
            fights.play(fight, commands.Unleash(routine, targets, commands.OwnDice(damage=damage)))
            return replies.done(request)
    title = f"{turn.actor.name}: {turn.actor.routines[routine][0]}"
    intro = "Each character's save comes next. It uses all of the monster's places this round."
    return replies.dialog(request, title, form, "Use it", intro=intro)


@access.gm.form
def aim_spell(request: HttpRequest, seat: Membership, fight_id: int) -> HttpResponse:
    fight = own_fight(seat, fight_id)
    now = fight.state()
    special = aim.special_named(now, (request.POST or request.GET).get("spell", ""))
    form = TargetsForm(posted(request), fight.revision, now, special)
    if form.is_valid():
        with replies.refusals_into(form):
            aimed = special._replace(targets=tuple(form.cleaned_data["targets"]))
            dice = commands.OwnDice(damage=form.cleaned_data.get("damage"))
            fights.play(fight, aim.command_for(aimed, dice))
            return replies.done(request)
    intro = f"{special.spell.summary.capitalize()}. {special.spell.text}" if special.spell else ""
    return replies.dialog(request, special.name, form, "Cast", intro=intro)


@access.gm.page
def notes(request: HttpRequest, seat: Membership, fight_id: int) -> HttpResponse:
    """Of the encounter, or of the room that owns it."""
    fight = own_fight(seat, fight_id)
    encounter = fight.encounter
    room = getattr(encounter, "room", None)
    text = room.text if room else encounter.notes if encounter else ""
    return replies.dialog(request, fight.title, template="encounters/notes.html", text=text)
