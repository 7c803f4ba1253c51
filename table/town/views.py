from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from adventures.models import page_url
from adventures.play import exploring, whereabouts
from campaigns import access
from campaigns.models import Membership
from characters.items import inventory, shop
from table.town import homecoming
from table.town.forms import TownForm
from web import replies
from web.fields import posted


@access.gm.form
def back_to_town(request: HttpRequest, seat: Membership) -> HttpResponse:
    """From an adventure the way back is a journey, and arriving leads here again."""
    campaign, where = seat.campaign, whereabouts.of(seat.campaign)
    if request.method != "POST" and exploring.out_of_town(campaign, where):
        return redirect(f"{reverse('travel', args=[campaign.pk])}?home")
    homecoming.check_away(campaign)
    form, arrived = TownForm(posted(request), campaign), shop.in_town(campaign)
    there = where.here if where.in_town else None
    if form.is_valid():
        told = homecoming.come_back(campaign, form.packs, form.plan())
        then = page_url(campaign.pk, room=there) if there else reverse("shop", args=[campaign.pk])
        return replies.done(request, told, then=then)
    return replies.dialog(
        request,
        "In town" if arrived else "Back to town",
        form,
        "Settle up" if arrived else "Go back to town",
        "table/town.html",
        in_pile=len(inventory.pile(campaign).items()),
        **_reckoning(form),
    )


@access.gm.preview
def preview(request: HttpRequest, seat: Membership) -> HttpResponse:
    form = TownForm(request.POST, seat.campaign)
    return render(request, "table/town.html#reckoning", _reckoning(form))


def _reckoning(form: TownForm) -> dict[str, Any]:
    valid = not form.is_bound or form.is_valid()
    return {
        "campaign": form.campaign,
        "sums": homecoming.reckon(form.campaign, form.packs, form.plan()) if valid else None,
    }
