"""The invitation, as a player meets it."""

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from campaigns import replies, seats, throttle, writes
from campaigns.fields import posted
from campaigns.forms import JoinForm
from campaigns.models import Campaign, Membership
from campaigns.views.links import present_user, sign_in
from rules import limits
from rules.errors import Refusal

WAITING = "return_request"


def invited_to(token: str) -> Campaign:
    try:
        return get_object_or_404(Campaign, invitation=token, archived=False)
    except Http404:
        raise Http404("This invitation is closed. Ask the GM for the current one.") from None


def count_arrival(request: HttpRequest, campaign: Campaign) -> None:
    """Each campaign counts apart, since a club's tables all share one address."""
    throttle.admit(request, f"campaign {campaign.pk}", limits.JOINS)


def returning(campaign: Campaign) -> list[Membership]:
    everyone = campaign.seats.select_related("user")
    return [seat for seat in everyone if seats.can_be_handed_over(seat)]


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign = invited_to(token)
    user = present_user(request)
    form = JoinForm(posted(request))
    if user and campaign.seats.filter(user=user).exists():
        return redirect(campaign)
    if form.is_valid():
        with replies.refusals_into(form, "name"), transaction.atomic():
            writes.lock(campaign.pk)
            if not (user and campaign.seats.filter(user=user).exists()):
                count_arrival(request, campaign)
                seat = seats.join(campaign, form.cleaned_data["name"], user)
                if user is None:
                    sign_in(request, seat.user)
            return redirect(campaign)
    context = {"title": f"Join {campaign}", "form": form, "token": token}
    context["returning"] = returning(campaign)
    return render(request, "campaigns/join.html", context, status=422 if form.errors else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def come_back(request: HttpRequest, token: str) -> HttpResponse:
    """Ask to be let in, then wait here. The waiting page posts until the GM has answered."""
    campaign = invited_to(token)
    pending = seats.waiting(campaign).filter(pk=request.session.get(WAITING, 0))
    try:
        if request.method == "POST" and "seat" in request.POST:
            with transaction.atomic():
                writes.lock(campaign.pk)
                chosen = {str(seat.pk): seat for seat in returning(campaign)}
                if request.POST["seat"] not in chosen:
                    raise Refusal("That player is not at this table any more.")
                count_arrival(request, campaign)
                pending.delete()
                request.session[WAITING] = seats.ask_to_return(chosen[request.POST["seat"]]).pk
            return redirect(request.path)
        asked = pending.first()
        if asked and asked.approved and request.method == "POST":
            with transaction.atomic():
                writes.lock(campaign.pk)
                if pending.delete()[0]:
                    sign_in(request, seats.hand_over(asked.seat, present_user(request)))
            return replies.done(request, then=campaign.get_absolute_url())
    except Refusal as refusal:
        return replies.refused(request, str(refusal))
    if replies.is_htmx(request):
        return HttpResponse(status=204) if asked else replies.done(request, then=request.path)
    context = {"title": "I'm back", "asked": asked, "token": token}
    return render(request, "campaigns/waiting.html", context)
