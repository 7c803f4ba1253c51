"""What happens between and around attacks: rolls, dangers, magic and rest."""

from collections.abc import Callable

from django.forms import CharField, HiddenInput
from django.http import HttpRequest, HttpResponse

from campaigns import access
from campaigns.models import Membership
from characters import lookups
from characters.models import Character
from characters.sheets.rolls import ask
from encounters.fights import fighters
from encounters.fights.forms.turns import offer_dice
from rules import clock
from rules.effects import Spell
from rules.errors import Illegal
from rules.fight.magic import known_spell
from table.actions import checks, dangers, forms, magic, rest, rolls
from table.actions.targets import Target, Targets
from table.screens.sheet import check_may_take_turns
from web import replies
from web.fields import posted


@access.gm.action
def pass_time(request: HttpRequest, seat: Membership) -> HttpResponse:
    span = clock.span_named(request.POST.get("span", ""))
    return replies.done(request, rest.pass_time(seat.campaign, span))


@access.member.action
def dice_box(request: HttpRequest, seat: Membership) -> HttpResponse:
    form = forms.DiceBoxForm(request.POST)
    secret = not form.checked()["openly"] and seat.is_gm
    return replies.done(request, rolls.from_the_box(seat, form.asked, secret=secret))


@access.gm.form
def group_roll(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign, present = seat.campaign, Targets(seat.campaign, for_gm=True)
    form = forms.GroupRollForm(posted(request), present, request.GET)
    if form.is_valid():
        data = form.cleaned_data
        who, kind, modifier = present.picked(data["who"]), data["kind"], data["modifier"] or 0
        with replies.refusals_into(form):
            if data["how"] == "ask":
                rolls.ask(campaign, who, kind, modifier)
            else:
                rolls.roll_for(campaign, who, kind, modifier, secret=data["how"] == "secret")
            return replies.done(request)
    return replies.dialog(request, "Stunt or save", form, "Roll")


@access.gm.form
def check(request: HttpRequest, seat: Membership) -> HttpResponse:
    present = Targets(seat.campaign, for_gm=True)
    form = forms.CheckForm(posted(request), present)
    if form.is_valid():
        data = form.cleaned_data
        who, modifier = present.picked(data["who"]), data["modifier"] or 0
        with replies.refusals_into(form):
            told = checks.make(
                seat.campaign, who, data["kind"], data["typed"], modifier, data["how"]
            )
            return replies.done(request, told)
    return replies.dialog(request, "Check", form, "Roll")


@access.gm.form
def danger(request: HttpRequest, seat: Membership) -> HttpResponse:
    present = Targets(seat.campaign, for_gm=True)
    initial = {"who": request.GET.getlist("who"), "name": request.GET.get("name", "")}
    initial |= {name: request.GET.get(name, "") for name in ("dice", "room")}
    # A rider's dialog is opened with a name alone, and allows a save.
    rider = "name" in request.GET and "dice" not in request.GET
    save = request.GET.get("save", "1" if rider else "0") not in ("", "0")
    form = forms.DangerForm(posted(request), present, initial | {"save": save})
    if form.is_valid():
        data = form.cleaned_data
        victims = present.picked(data["who"])
        with replies.refusals_into(form):
            dangers.endanger(present, form.danger(), victims, data["damage"], data["room"])
            return replies.done(request)
    return replies.dialog(request, "Danger", form, "Roll damage")


@access.gm.form
def condition(request: HttpRequest, seat: Membership) -> HttpResponse:
    present = Targets(seat.campaign, for_gm=True)
    form = forms.ConditionForm(posted(request), present, request.GET.getlist("who"))
    if form.is_valid():
        with replies.refusals_into(form):
            dangers.afflict(present, present.picked(form.cleaned_data["who"]), *form.condition())
            return replies.done(request)
    return replies.dialog(request, "Condition", form, "Add the condition", "table/condition.html")


@access.gm.action
def lift(request: HttpRequest, seat: Membership) -> HttpResponse:
    present = Targets(seat.campaign, for_gm=True)
    bearers = present.picked([request.POST.get("who", "")])
    if not bearers:
        raise Illegal("They are no longer with the party or in the fight.")
    dangers.lift(present, bearers[0], request.POST.get("condition", ""))
    return replies.done(request)


@access.gm.action
def withdraw_roll(request: HttpRequest, seat: Membership) -> HttpResponse:
    """Of the characters in `who`, or of all."""
    keys = request.POST.getlist("who")
    for character in seat.campaign.characters.exclude(asked_roll=""):
        if not keys or f"c{character.pk}" in keys:
            ask(character, "")
    return replies.done(request)


@access.member.form
def read(request: HttpRequest, seat: Membership, item_id: int) -> HttpResponse:
    item, reader = lookups.carried_item(seat, item_id)
    if item.spell is None:
        raise Illegal(f"There is no spell in {item}.")
    return _work_spell(
        request,
        seat,
        reader,
        item.spell,
        "read",
        lambda present, who, typed: magic.read(present, reader, item, who, typed),
    )


@access.member.form
def cast(request: HttpRequest, seat: Membership, character_id: int) -> HttpResponse:
    caster = lookups.own_character(seat, character_id)
    name = request.GET.get("spell") or request.POST.get("spell", "")
    spell = known_spell(fighters.as_combatant(caster), name)
    return _work_spell(
        request,
        seat,
        caster,
        spell,
        "cast",
        lambda present, who, typed: magic.cast(present, caster, name, who, typed),
    )


def _work_spell(
    request: HttpRequest,
    seat: Membership,
    user: Character,
    spell: Spell,
    verb: str,
    work: Callable[[Targets, list[Target], int | None], None],
) -> HttpResponse:
    if user.fighting:
        check_may_take_turns(seat)
    present = Targets(seat.campaign, for_gm=False)
    revision = present.fight.revision if present.fight and user.fighting else None
    targets = magic.open_to(present, user, spell), magic.suggested(present, user, spell)
    form = forms.ReadForm(posted(request), revision, spell, *targets)
    if lookups.may_type_dice(seat):
        offer_dice(form, spell)
    if verb == "cast":
        form.fields["spell"] = CharField(widget=HiddenInput, initial=spell.name, required=False)
    if form.is_valid():
        with replies.refusals_into(form):
            work(present, present.picked(form.cleaned_data["who"]), form.cleaned_data.get("damage"))
            return replies.done(request)
    intro = f"{spell.summary.capitalize()}. {spell.text}"
    title = f"{user} {verb}s {spell.name}"
    return replies.dialog(request, title, form, verb.capitalize(), intro=intro)


@access.member.form
def drink(request: HttpRequest, seat: Membership, item_id: int) -> HttpResponse:
    item, holder = lookups.carried_item(seat, item_id)
    present = Targets(seat.campaign, for_gm=False)
    drinkers = [target for target in magic.within_reach(present, holder) if target.in_party]
    themself = next((drinker for drinker in drinkers if drinker.body == holder), None)
    form = forms.DrinkForm(posted(request), drinkers, themself)
    if form.is_valid():
        with replies.refusals_into(form):
            magic.drink(present, holder, item, present.picked([form.cleaned_data["who"]])[0])
            return replies.done(request)
    intro = "Drinking it tells what it is." if item.truth else f"Heals {item.potion.healing}."
    return replies.dialog(request, item.title, form, "Drink", intro=intro)
