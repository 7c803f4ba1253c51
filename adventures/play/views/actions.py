"""Exploring: turns, rooms, meetings, lights, and the dice in a module's text."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from msgspec.structs import replace

from adventures import lookups, places, tables
from adventures.play import exploring, lighting, occupants, room_loot, showing, whereabouts
from adventures.play.forms import LightForm, MeetingForm, MoveForm
from adventures.play.views.page import after_turn, redrawn
from campaigns import access, log
from campaigns.history import steps
from campaigns.models import Membership
from characters.lookups import own_character
from encounters.fights.forms.turns import surprised
from encounters.fights.views.starting import refuse_lineup
from encounters.lineups.lineup import Lineup
from rules import clock, dice, limits
from rules.errors import Illegal
from rules.events.expedition import TextRolled
from rules.exploring import meetings
from rules.exploring.lights import BURNS
from rules.exploring.tables import row_for
from rules.monsters.stats import fighting
from web import fields, replies
from web.fields import posted


@access.gm.action
def turn(request: HttpRequest, seat: Membership) -> HttpResponse:
    span = clock.span_named(request.POST["span"]) if "span" in request.POST else None
    return after_turn(request, seat, exploring.pass_time(seat.campaign, span))


def posted_number(request: HttpRequest, name: str) -> int:
    typed = request.POST.get(name, "")
    if not fields.WHOLE.fullmatch(typed):
        raise Illegal("This form is damaged. Reload the page.")
    return int(typed)


@access.gm.action
def leave(request: HttpRequest, seat: Membership) -> HttpResponse:
    exploring.leave(seat.campaign)
    return redrawn(request, seat)


@access.gm.action
def play_alone(request: HttpRequest, seat: Membership) -> HttpResponse:
    whereabouts.change(seat.campaign, alone=request.POST.get("alone") == "yes")
    return redrawn(request, seat)


def to_the_fight(request: HttpRequest, seat: Membership) -> HttpResponse:
    return replies.done(request, then=reverse("fight", args=[seat.campaign_id]))


@access.gm.action
def in_room(request: HttpRequest, seat: Membership, room_id: int) -> HttpResponse:
    room = lookups.room(seat, room_id)
    if cache := request.POST.get("cache"):
        return redrawn(request, seat, exploring.find_treasure(room, cache))
    match request.POST.get("do", "fight" if "surprised" in request.POST else ""):
        case "enter":
            exploring.enter(room)
            return redrawn(request, seat)
        case "fight":
            occupants.fight(room, surprised(request.POST))
            return to_the_fight(request, seat)
        case "react":
            return redrawn(request, seat, occupants.react(room))
        case "defeated":
            return replies.done(request, occupants.count_defeated(room))
        case "found":
            return redrawn(request, seat, exploring.find_treasure(room))
        case "show-title":
            return redrawn(request, seat, showing.title(room))
        case "pick-up":
            room_loot.pick_up(room)
            return redrawn(request, seat)
        case "restock":
            return redrawn(request, seat, occupants.restock(room))
    raise Illegal("There is no such thing to do in a room.")


@access.gm.page
def monsters(request: HttpRequest, seat: Membership, room_id: int) -> HttpResponse:
    room = lookups.room(seat, room_id)
    title = meetings.roll_call(room.encounter.monsters) or "No monsters"
    template = "adventures/monsters.html"
    campaign, foes = seat.campaign, fighting(room.encounter.monsters)
    in_town = places.kind_of(room) == "town"
    return replies.dialog(
        request, title, template=template, room=room, campaign=campaign, foes=foes, in_town=in_town
    )


@access.gm.form
def move_monsters(request: HttpRequest, seat: Membership, room_id: int) -> HttpResponse:
    room = lookups.room(seat, room_id)
    form = MoveForm(posted(request), room)
    if form.is_valid():
        which, to = form.cleaned_data["which"], lookups.room(seat, int(form.cleaned_data["to"]))
        with replies.refusals_into(form):
            return replies.done(request, occupants.move(room, [int(at) for at in which], to))
    return replies.dialog(request, f"Move monsters from {room}", form, "Move")


@access.gm.action
def meeting(request: HttpRequest, seat: Membership) -> HttpResponse:
    match do := request.POST.get("do"):
        case "fight":
            occupants.fight_meeting(seat.campaign)
            return to_the_fight(request, seat)
        case "pass" | "defeated":
            told = occupants.let_pass(seat.campaign, defeated=do == "defeated")
            return redrawn(request, seat, told)
    raise Illegal("Fight them, or let them pass.")


@access.gm.form
def change_meeting(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign = seat.campaign
    met = occupants.waiting(campaign)
    form = MeetingForm(posted(request), met)
    lineup = Lineup("meeting", posted(request), campaign, groups=met.groups)
    if form.is_bound and not lineup.is_valid():
        return refuse_lineup(request, lineup)
    if form.is_valid():
        changes = form.cleaned_data | {"surprised": tuple(form.cleaned_data["surprised"])}
        groups = meetings.counted(lineup.groups(), dice.fair())
        steps.label("The change")
        whereabouts.change(campaign, meeting=replace(met, groups=groups, **changes))
        return replies.done(request)
    template = "encounters/add-monsters.html"
    return replies.dialog(request, "The meeting", form, template=template, lineup=lineup)


@access.gm.action
def roll_table(request: HttpRequest, seat: Membership, table_id: int) -> HttpResponse:
    """With `meet`, that row is met instead."""
    table = lookups.table(seat, table_id)
    if "meet" not in request.POST:
        _, rolled = tables.roll(table, dice.fair())
        return redrawn(request, seat, log.tell(seat.campaign, *rolled, secret=True))
    row = row_for(table.rows, posted_number(request, "meet"))
    if row is None:
        raise Illegal("That row is no longer in the table.")
    occupants.meet(seat.campaign, row)
    return redrawn(request, seat)


@access.gm.action
def roll_text(request: HttpRequest, seat: Membership) -> HttpResponse:
    """`roll` is dice, followed for a chance by the highest face on which it comes off."""
    notation, _, within = request.POST.get("roll", "").partition(" ")
    highest = min(dice.Dice.parse(within).high, limits.SIDES) if within else 0
    rolled = TextRolled(dice.Dice.parse(notation).roll(dice.fair()), highest)
    return redrawn(request, seat, log.tell(seat.campaign, rolled, secret=True))


@access.member.action
def own_light(request: HttpRequest, seat: Membership, character_id: int) -> HttpResponse:
    character = own_character(seat, character_id)
    for kind in BURNS:
        if request.POST.get("light") == kind:
            return replies.done(request, lighting.light(character, kind))
        if request.POST.get("out") == kind:
            return replies.done(request, lighting.put_out(character, kind))
    raise Illegal("Pick a torch or a lantern.")


@access.gm.form
def light(request: HttpRequest, seat: Membership) -> HttpResponse:
    form = LightForm(posted(request), seat.campaign)
    if form.is_valid():
        data = form.cleaned_data
        bearer, kind = form.members[data["who"]], data["kind"]
        with replies.refusals_into(form):
            if "out" in request.POST:
                return replies.done(request, lighting.put_out(bearer, kind))
            told = lighting.light(bearer, kind, even_without=data["even_without"])
            return replies.done(request, told)
    return replies.dialog(request, "A light", form, "Light it", "adventures/light.html")
