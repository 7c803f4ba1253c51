"""One item at a time: adding, changing, handing on and dropping."""

from decimal import Decimal

from django.http import HttpRequest, HttpResponse
from msgspec.structs import replace

from campaigns import access
from campaigns.models import Membership
from characters import lookups
from characters.items import equipping, identifying, inventory, loot, shop
from characters.items.forms import ChangeItemForm, CountForm, MoveForm, NewItemsForm
from characters.items.inventory import Place
from characters.models import Character, Item
from characters.sheets import party
from rules.errors import Illegal
from web import replies
from web.fields import posted


@access.member.form
def add(request: HttpRequest, seat: Membership, character_id: int) -> HttpResponse:
    character = lookups.own_character(seat, character_id)
    form = NewItemsForm(posted(request), seat)
    if seat.is_gm and seat.campaign.ruleset.switches.treasure_xp != "off":
        form.fields[
            "finds"
        ].help_text = "Money given here earns no XP. Found money goes in the pile."
    if form.is_valid():
        with replies.refusals_into(form):
            # Money that is simply given is no treasure.
            given = [replace(find, earns_xp=False) if find.coin else find for find in form.rolled()]
            inventory.add_all(given, inventory.pack(character))
            return replies.done(request)
    return items_dialog(request, f"Add to {character}'s pack", form, "Add", character)


def items_dialog(
    request: HttpRequest,
    title: str,
    form: NewItemsForm,
    submit: str,
    owner: Character | None = None,
) -> HttpResponse:
    """The box on a page is sent without the dialog's fields, and is answered in place."""
    if "finds" in request.POST and "kind" not in request.POST:
        raise Illegal(str(next(iter(form.errors.values()))[0]))
    return replies.dialog(
        request, title, form, submit, "characters/add-items.html", css="thing", owner=owner
    )


def takers(seat: Membership) -> dict[str, Place]:
    members = party.active(seat.campaign)
    return {
        str(member.pk): inventory.pack(member) for member in members if lookups.runs(seat, member)
    }


def receivers(seat: Membership) -> dict[str, Place]:
    campaign = seat.campaign
    packs = {str(character.pk): inventory.pack(character) for character in party.active(campaign)}
    return packs | {"pile": inventory.pile(campaign), "stash": inventory.stash(campaign)}


def destinations(seat: Membership, source: Place) -> dict[str, Place]:
    places = receivers(seat) if source.character else takers(seat)
    own = inventory.pack(source.character) if source.character else source
    return {key: place for key, place in places.items() if place != own}


def within_reach(seat: Membership, source: Place) -> dict[str, Place]:
    """The destinations to offer. A stale page may still ask for the stash, and is told why not."""
    places = destinations(seat, source)
    if "stash" in places and not inventory.reaches_stash(seat.campaign):
        del places["stash"]
    return places


def why_held(source: Place) -> str:
    """Why nothing can be handed on from there just now; empty if it can."""
    try:
        inventory.check_no_fight(source.campaign)
        inventory.check_free(source)
    except Illegal as refusal:
        return str(refusal)
    return ""


def check_may_drop(seat: Membership, place: Place) -> None:
    """A GM can still take things from a prisoner, as the captors would."""
    if seat.is_gm:
        inventory.check_reach(place)
    else:
        inventory.check_free(place)


@access.member.page
def show(request: HttpRequest, seat: Membership, item_id: int) -> HttpResponse:
    return _dialog(request, seat, lookups.reachable_item(seat, item_id))


def _dialog(request: HttpRequest, seat: Membership, item: Item, problem: str = "") -> HttpResponse:
    campaign = seat.campaign
    source, stack = inventory.place_of(item), inventory.stack_of(item)
    context = {
        "item": item,
        "stack": stack,
        "worth": campaign.words.money(stack.worth),
        "places": within_reach(seat, source),
        "held": why_held(source),
        "problem": problem,
        "drop": "Spend" if loot.is_spent(item) else "Drop it here" if loot.lands_on(item) else "",
        "count": request.POST.get("count", ""),
    }
    if item.owner and item.owner.active and not campaign.fighting:
        context["ways_to_equip"] = equipping.ways(item, item.owner)
        context["can_take_off"] = bool(item.wearer)
        if (offer := shop.offer_for(item)) and shop.current(campaign):
            context["offer"], context["quoted"] = campaign.words.money(offer), offer
    return replies.dialog(
        request, str(stack), None, "", "characters/item.html", seat=seat, **context
    )


@access.member.form
def change(request: HttpRequest, seat: Membership, item_id: int) -> HttpResponse:
    item = lookups.own_item(seat, item_id)
    form = ChangeItemForm(posted(request), seat, item)
    if form.is_valid():
        with replies.refusals_into(form):
            if item.wearer:
                party.check_not_fighting(item.wearer)
            inventory.change(item, form.find())
            return replies.done(request)
    return replies.dialog(request, f"Change {item.title}", form)


@access.member.action
def give(request: HttpRequest, seat: Membership, item_id: int) -> HttpResponse:
    """The item's dialog has one form, so that one count serves all its buttons."""
    item, _ = lookups.carried_item(seat, item_id)
    data = MoveForm(request.POST).checked()
    if data["to"] == "nobody":
        return _drop(request, seat, item)
    if data["to"] == "shop":
        return _sell(request, seat, item, data["count"] or item.count, data["quoted"])
    to = chosen(receivers(seat), data["to"])
    return replies.done(request, loot.hand(item, data["count"] or item.count, to))


def _sell(
    request: HttpRequest, seat: Membership, item: Item, count: int, quoted: Decimal | None
) -> HttpResponse:
    try:
        return replies.done(request, shop.sell(item, count, quoted))
    except shop.PriceChanged as change:
        response = _dialog(request, seat, item, str(change))
        response.status_code = 422
        return response


@access.member.action
def take(request: HttpRequest, seat: Membership, item_id: int) -> HttpResponse:
    item = lookups.any_item(seat, item_id)
    if item.owner:
        raise Illegal(f"Too late: {item.owner} has it.")
    data = MoveForm(request.POST).checked()
    if data["to"] == "nobody":
        return _drop(request, seat, lookups.own_item(seat, item_id))
    to = chosen(takers(seat), data["to"])
    return replies.done(request, loot.hand(item, data["count"] or item.count, to))


def chosen(places: dict[str, Place], key: str) -> Place:
    if key not in places:
        raise Illegal("It cannot go there. Pick again.")
    return places[key]


@access.member.action
def drop(request: HttpRequest, seat: Membership, item_id: int) -> HttpResponse:
    return _drop(request, seat, lookups.own_item(seat, item_id))


def _drop(request: HttpRequest, seat: Membership, item: Item) -> HttpResponse:
    check_may_drop(seat, inventory.place_of(item))
    count = CountForm(request.POST).checked()["count"]
    if count is None and item.count > 1:
        raise Illegal(f"Say how many of the {item}.")
    return replies.done(request, loot.drop(item, count or 1))


@access.gm.action
def identify(request: HttpRequest, seat: Membership, item_id: int) -> HttpResponse:
    return replies.done(request, identifying.identify(lookups.any_item(seat, item_id)))


@access.member.action
def equip(request: HttpRequest, seat: Membership, item_id: int) -> HttpResponse:
    item, character = lookups.carried_item(seat, item_id)
    way = request.POST.get("way", "")
    if way == "off":
        return replies.done(request, equipping.take_off(item, character))
    return replies.done(request, equipping.equip(item, character, way, overrule=seat.is_gm))
