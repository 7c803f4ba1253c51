"""The party's pile and its stash at home."""

from decimal import Decimal

from django.http import HttpRequest, HttpResponse

from campaigns import access, pages
from campaigns.history import offers
from campaigns.models import Membership
from characters import lookups
from characters.items import inventory, loot, purses, shop, treasure
from characters.items.forms import NewItemsForm
from characters.items.views.items import items_dialog
from characters.models import Item
from characters.models.characters import with_items
from characters.sheets import party
from rules.items import money
from web import replies
from web.fields import posted


@access.member.page
def page(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign = seat.campaign
    members = with_items(party.active(campaign))
    pile, stash = inventory.pile(campaign).items(), inventory.stash(campaign).items()
    coins, words = purses.among(stash), campaign.words
    context = {
        "pile": inventory.stacks(pile),
        "pile_worth": words.money(worth) if (worth := _worth(pile)) else "",
        "stash": inventory.stacks(item for item in stash if not item.coin),
        "stash_coins": words.money(money.total(coins)) if coins else "",
        "stash_reached": inventory.reaches_stash(campaign),
        "stash_worth": words.money(_worth(stash)),
        "coins": any(item.tiny for item in pile),
        "loads": [(member, inventory.load(member, member.carried)) for member in members],
        "takers": [member for member in members if lookups.runs(seat, member)],
        "in_a_room": bool(pile and seat.is_gm and loot.floor_under(campaign)),
        "shop": shop.current(campaign),
        "example": treasure.example(words),
        "own_undo": offers.for_seat(seat),
    }
    return pages.show(request, seat, "characters/loot.html", context, "loot")


def _worth(items: list[Item]) -> Decimal:
    return sum((item.worth for item in items), Decimal(0))


@access.gm.form
def add(request: HttpRequest, seat: Membership) -> HttpResponse:
    form = NewItemsForm(posted(request), seat)
    if form.is_valid():
        with replies.refusals_into(form):
            return replies.done(request, loot.find(seat.campaign, form.rolled()))
    return items_dialog(request, "Add found treasure", form, "Put in the pile")


@access.gm.action
def random_magic(request: HttpRequest, seat: Membership) -> HttpResponse:
    thing = loot.random_magic(book=request.POST.get("kind") == "book", campaign=seat.campaign)
    return replies.done(request, loot.find(seat.campaign, [thing]))


@access.member.action
def split(request: HttpRequest, seat: Membership) -> HttpResponse:
    ticked = request.POST.getlist("without")
    without = [
        character.pk for character in party.active(seat.campaign) if str(character.pk) in ticked
    ]
    return replies.done(request, loot.split_coins(seat.campaign, without))


@access.gm.action
def leave(request: HttpRequest, seat: Membership) -> HttpResponse:
    return replies.done(request, loot.leave_pile(seat.campaign))


@access.gm.action
def strip(request: HttpRequest, seat: Membership, character_id: int) -> HttpResponse:
    return replies.done(request, loot.strip(lookups.any_character(seat, character_id)))
