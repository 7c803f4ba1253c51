"""Who sits at the table: the GM's say, and each player's own."""

from typing import Any
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns import access, pages
from campaigns.forms import JoinForm
from campaigns.models import Campaign, Membership, new_token
from campaigns.seats import seats
from rules.errors import Illegal
from web import lan, qr, replies
from web.fields import posted


def invitation_panel(request: HttpRequest, campaign: Campaign) -> dict[str, Any]:
    origin = lan.origin_for_phones(request, campaign.address)
    url = None
    if campaign.invitation:
        path = reverse("join", args=[campaign.invitation])
        url = origin + path if origin else request.build_absolute_uri(path)
    return {
        "invitation": url,
        "qr": qr.svg(url) if url and origin else None,
        "addresses": lan.choices(request),
        "shown_address": urlsplit(origin or "").hostname,
        "waiting": seats.waiting(campaign).filter(approved=False),
    }


@access.gm.page
def players(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign = seat.campaign
    everyone = campaign.seats.select_related("user").prefetch_related("characters")
    context = invitation_panel(request, campaign)
    context["seats"] = [(combatant, seats.can_be_handed_over(combatant)) for combatant in everyone]
    if campaign.display:
        path = reverse("display", args=[campaign.display])
        context["display"] = lan.shareable(request, path, campaign.address)
    return pages.show(request, seat, "campaigns/players.html", context, "players")


@access.gm.action
def invitation(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign = seat.campaign
    campaign.invitation = None if "close" in request.POST else new_token()
    campaign.save(update_fields=["invitation"])
    return replies.done(request, "The old invitation no longer works.")


@access.gm.action
def pick_address(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign, picked = seat.campaign, request.POST.get("address")
    if picked not in [address.ip for address in lan.choices(request)]:
        raise Illegal("This computer no longer has that address. Pick another.")
    campaign.address = str(picked)
    campaign.save(update_fields=["address"])
    return replies.done(request, f"The code now leads to {picked}. Scan it again.")


@access.gm.action
def display_link(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign = seat.campaign
    campaign.display = None if "close" in request.POST else new_token()
    campaign.save(update_fields=["display"])
    seats.end_streams(campaign)
    return replies.done(request, "The old display link no longer works.")


@access.gm.action
def answer_return(request: HttpRequest, seat: Membership, request_id: int) -> HttpResponse:
    asked = seats.waiting(seat.campaign).filter(pk=request_id).first()
    if asked is None:
        raise Illegal("That request has lapsed. The player can ask again.")
    if "refuse" in request.POST:
        asked.delete()
        return replies.done(request)
    seats.check_can_be_handed_over(asked.seat)
    asked.approved, asked.alone = True, "alone" in request.POST
    asked.save(update_fields=["approved", "alone"])
    return replies.done(request, f"{asked.seat} is back in.")


@access.gm.action
def remove(request: HttpRequest, seat: Membership, seat_id: int) -> HttpResponse:
    leaver = get_object_or_404(seat.campaign.seats, pk=seat_id)
    seats.remove(leaver)
    message = f"{leaver} has left the table. Renew the invitation to keep them out."
    return replies.done(request, message, then="/" if seat_id == seat.pk else "")


@access.gm.action
def set_role(request: HttpRequest, seat: Membership, seat_id: int) -> HttpResponse:
    other = get_object_or_404(seat.campaign.seats, pk=seat_id)
    role = Membership.Role.GM if request.POST.get("role") == "gm" else Membership.Role.PLAYER
    seats.set_role(other, role)
    then = seat.campaign.get_absolute_url() if other == seat else ""
    message = f"{other} is now a {role.label}."
    if other.is_gm and not other.user.has_usable_password():
        message += " Their screen asks them to choose a password."
    return replies.done(request, message, then=then)


@access.gm.action
def new_phone(request: HttpRequest, seat: Membership, seat_id: int) -> HttpResponse:
    player = get_object_or_404(seat.campaign.seats, pk=seat_id)
    url = lan.shareable(request, seats.link_for_new_phone(player), seat.campaign.address)
    return replies.dialog(
        request,
        f"A new phone for {player}",
        template="campaigns/link.html",
        url=url,
        qr=qr.svg(url),
    )


@access.gm.form
def sign_out_phones(request: HttpRequest, seat: Membership, seat_id: int) -> HttpResponse:
    player = get_object_or_404(seat.campaign.seats, pk=seat_id)
    if request.method != "POST":
        template = "campaigns/sign-out-phones.html"
        return replies.dialog(request, f"{player}'s phones", template=template, player=player)
    every = "all" in request.POST
    seats.sign_out_phones(player, but_newest=not every)
    which = "phones" if every else "other phones"
    return replies.done(request, f"{player}'s {which} are signed out.")


@access.member.form
def own_seat(request: HttpRequest, seat: Membership) -> HttpResponse:
    form = JoinForm(posted(request), initial={"name": seat.name})
    if form.is_valid():
        with replies.refusals_into(form, "name"):
            seats.rename(seat, form.cleaned_data["name"])
            return replies.done(request, f"You are here as {seat}.")
    template = "campaigns/own-seat.html"
    return replies.dialog(request, "Your seat", form, "Change name", template, seat=seat)
