"""What happens between and around attacks: rolls, dangers, magic and rest."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns import access, log, replies
from campaigns.fields import posted
from campaigns.models import Membership
from characters import lookups
from rules import clock, dice
from rules.errors import Illegal
from rules.events import Rolled
from searchers.table import dangers, forms, magic, rest, rolls
from searchers.table.room import Room
from searchers.table.views.sheet import check_may_take_turns


@access.gm.action
def pass_time(request: HttpRequest, seat: Membership) -> HttpResponse:
    span = clock.SPANS.get(request.POST.get("span", ""))
    if span is None:
        raise Illegal("Pick a turn, a short rest, a night or a week.")
    return replies.done(request, rest.pass_time(seat.campaign, span))


@access.member.action
def dice_box(request: HttpRequest, seat: Membership) -> HttpResponse:
    data = forms.DiceBoxForm(request.POST).checked()
    roll = data["dice"].roll(dice.fair())
    log.write(seat.campaign, "", [Rolled(seat.name, roll)], secret=data["secret"] and seat.is_gm)
    return replies.done(request, f"{roll.dice}: {roll.total:,}")


@access.gm.form
def group_roll(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign, room = seat.campaign, Room(seat.campaign, for_gm=True)
    form = forms.GroupRollForm(posted(request), room, request.GET.getlist("who"))
    if form.is_valid():
        data = form.cleaned_data
        who, kind, modifier = room.picked(data["who"]), data["kind"], data["modifier"] or 0
        with replies.refusals_into(form):
            if data["how"] == "ask":
                rolls.ask(campaign, who, kind, modifier)
            else:
                rolls.roll_for(campaign, who, kind, modifier, secret=data["how"] == "secret")
            return replies.done(request)
    return replies.dialog(request, "Stunt or save", form, "Roll")


@access.gm.form
def danger(request: HttpRequest, seat: Membership) -> HttpResponse:
    room = Room(seat.campaign, for_gm=True)
    initial = {"who": request.GET.getlist("who"), "name": request.GET.get("name", "")}
    form = forms.DangerForm(posted(request), room, initial | {"save": "name" in request.GET})
    if form.is_valid():
        victims = room.picked(form.cleaned_data["who"])
        with replies.refusals_into(form):
            dangers.endanger(room, form.danger(), victims, form.cleaned_data["damage"])
            return replies.done(request)
    return replies.dialog(request, "Danger", form, "Roll damage")


@access.gm.action
def take_back(request: HttpRequest, seat: Membership, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(seat.campaign.log, pk=entry_id)
    return replies.done(request, dangers.take_back(entry))


@access.member.form
def read(request: HttpRequest, seat: Membership, item_id: int) -> HttpResponse:
    item, reader = lookups.carried_item(seat, item_id)
    if item.magic is None:
        raise Illegal(f"There is no spell in {item}.")
    if reader.fighting:
        check_may_take_turns(seat)
    room = Room(seat.campaign, for_gm=False)
    heals_fallen = bool(item.magic.healing) and not reader.fighting
    targets = [one for one in magic.within_reach(room, reader) if one.hp or heals_fallen]
    revision = room.fight.revision if room.fight and reader.fighting else None
    form = forms.ReadForm(posted(request), revision, item.magic, targets)
    if form.is_valid():
        with replies.refusals_into(form):
            magic.read(room, reader, item, room.picked(form.cleaned_data["who"]))
            return replies.done(request)
    intro = f"{item.magic.summary.capitalize()}. {item.magic.text}"
    return replies.dialog(request, f"{reader} reads {item.magic.name}", form, "Read", intro=intro)


@access.member.form
def drink(request: HttpRequest, seat: Membership, item_id: int) -> HttpResponse:
    item, holder = lookups.carried_item(seat, item_id)
    room = Room(seat.campaign, for_gm=False)
    drinkers = [one for one in magic.within_reach(room, holder) if one.in_party]
    themself = next((one for one in drinkers if one.body == holder), None)
    form = forms.DrinkForm(posted(request), drinkers, themself)
    if form.is_valid():
        with replies.refusals_into(form):
            magic.drink(room, holder, item, room.picked([form.cleaned_data["who"]])[0])
            return replies.done(request)
    return replies.dialog(request, item.name, form, "Drink", intro=f"Heals {item.potion.healing}.")
