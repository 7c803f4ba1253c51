"""One item at a time: adding, changing, handing on and dropping."""

from django.http import HttpRequest, HttpResponse

from campaigns import access, replies
from campaigns.fields import posted
from campaigns.models import Membership
from characters import inventory, lookups, loot, party
from characters.forms.items import ChangeItemForm, CountForm, MoveForm, ThingForm
from characters.inventory import Place
from rules.errors import Illegal


@access.member.form
def add(request: HttpRequest, seat: Membership, character_id: int) -> HttpResponse:
    character = lookups.own_character(seat, character_id)
    form = ThingForm(posted(request), seat)
    if form.is_valid():
        with replies.refusals_into(form):
            inventory.add(form.thing(), inventory.pack(character))
            return replies.done(request)
    return replies.dialog(request, f"Add to {character}'s pack", form, "Add", css="thing")


def takers(seat: Membership) -> dict[str, Place]:
    members = party.active(seat.campaign)
    return {str(one.pk): inventory.pack(one) for one in members if lookups.runs(seat, one)}


def receivers(seat: Membership) -> dict[str, Place]:
    campaign = seat.campaign
    packs = {str(one.pk): inventory.pack(one) for one in party.active(campaign)}
    return packs | {"pile": inventory.pile(campaign), "stash": inventory.stash(campaign)}


@access.member.page
def show(request: HttpRequest, seat: Membership, item_id: int) -> HttpResponse:
    item = lookups.reachable_item(seat, item_id)
    places = receivers(seat) if item.character else takers(seat)
    places.pop(str(item.character_id), None)
    return replies.dialog(
        request, str(item), template="characters/item.html", item=item, places=places, seat=seat
    )


@access.member.form
def change(request: HttpRequest, seat: Membership, item_id: int) -> HttpResponse:
    item = lookups.own_item(seat, item_id)
    form = ChangeItemForm(posted(request), seat, item)
    if form.is_valid():
        with replies.refusals_into(form):
            inventory.change(item, form.thing())
            return replies.done(request)
    return replies.dialog(request, f"Change {item.name}", form)


@access.member.action
def give(request: HttpRequest, seat: Membership, item_id: int) -> HttpResponse:
    item, _ = lookups.carried_item(seat, item_id)
    data = MoveForm(request.POST).checked()
    to = chosen(receivers(seat), data["to"])
    return replies.done(request, loot.hand(item, data["count"] or item.count, to))


@access.member.action
def take(request: HttpRequest, seat: Membership, item_id: int) -> HttpResponse:
    item = lookups.any_item(seat, item_id)
    if item.character:
        raise Illegal(f"Too late: {item.character} has it.")
    data = MoveForm(request.POST).checked()
    to = chosen(takers(seat), data["to"])
    return replies.done(request, loot.hand(item, data["count"] or item.count, to))


def chosen(places: dict[str, Place], key: str) -> Place:
    if key not in places:
        raise Illegal("It cannot go there. Pick again.")
    return places[key]


@access.member.action
def drop(request: HttpRequest, seat: Membership, item_id: int) -> HttpResponse:
    item = lookups.own_item(seat, item_id)
    count = CountForm(request.POST).checked()["count"]
    if count is None and item.count > 1:
        raise Illegal(f"Say how many of the {item}.")
    return replies.done(request, loot.spend(item, count or 1))
