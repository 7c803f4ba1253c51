"""The party's pile and its stash at home."""

from django.http import HttpRequest, HttpResponse

from campaigns import access, replies
from campaigns.fields import posted
from campaigns.models import Membership
from characters import inventory, lookups, loot, party
from characters.forms.items import ThingForm


@access.member.page
def page(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign = seat.campaign
    members = list(party.active(campaign).prefetch_related("items"))
    mine = [one for one in members if one.player_id == seat.pk]
    pile, stash = list(inventory.pile(campaign).items()), list(inventory.stash(campaign).items())
    context = {
        "pile": pile,
        "stash": stash,
        "stash_worth": sum(item.worth for item in stash),
        "coins": any(item.tiny for item in pile),
        "loads": [(one, inventory.load(one, one.items.all())) for one in members],
        "taker": mine[0] if len(mine) == 1 else None,
    }
    return replies.page(request, seat, "characters/loot.html", context, "loot")


@access.gm.form
def add(request: HttpRequest, seat: Membership) -> HttpResponse:
    form = ThingForm(posted(request), seat)
    if form.is_valid():
        with replies.refusals_into(form):
            return replies.done(request, loot.find(seat.campaign, [form.thing()]))
    return replies.dialog(request, "Drop treasure", form, "Put in the pile", css="thing")


@access.gm.action
def random_magic(request: HttpRequest, seat: Membership) -> HttpResponse:
    thing = loot.random_magic(book=request.POST.get("kind") == "book")
    return replies.done(request, loot.find(seat.campaign, [thing]))


@access.member.action
def split(request: HttpRequest, seat: Membership) -> HttpResponse:
    return replies.done(request, loot.split_coins(seat.campaign))


@access.gm.action
def leave(request: HttpRequest, seat: Membership) -> HttpResponse:
    return replies.done(request, loot.leave_pile(seat.campaign))


@access.gm.action
def strip(request: HttpRequest, seat: Membership, character_id: int) -> HttpResponse:
    return replies.done(request, loot.strip(lookups.any_character(seat, character_id)))
