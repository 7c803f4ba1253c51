"""The invitation, as a player meets it."""

from collections.abc import Callable

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from campaigns import writes
from campaigns.accounts import double_submit, throttle
from campaigns.accounts.views.links import present_user, sign_in
from campaigns.forms import ComeBackForm, JoinForm
from campaigns.models import Campaign, Membership, ReturnRequest
from campaigns.seats import seats
from rules import limits
from rules.errors import Refusal
from web import replies
from web.fields import posted

WAITING = "return_request"
_NOBODY = "That player is not at this table, or its invitation is closed. Ask the GM."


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


@double_submit.guard
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign = invited_to(token)
    user = present_user(request)
    form = JoinForm(posted(request))
    seat = campaign.seats.filter(user=user).first() if user else None
    # With no character yet, they may have joined under a wrong name and be looking for "I'm back".
    if seat and (request.method == "POST" or seat.is_gm or seat.characters.exists()):
        return redirect(campaign)
    if form.is_valid():
        with replies.refusals_into(form, "name"), transaction.atomic():
            writes.lock(campaign.pk)
            if not (user and campaign.seats.filter(user=user).exists()):
                count_arrival(request, campaign)
                joined = seats.join(campaign, form.cleaned_data["name"], user)
                if user is None:
                    sign_in(request, joined.user)
            return double_submit.entered(request, then=campaign.get_absolute_url())
    context = {"title": f"Join {campaign}", "form": form, "token": token, "seat": seat}
    context["returning"] = [other for other in returning(campaign) if other != seat]
    return render(request, "campaigns/join.html", context, status=422 if form.errors else 200)


@double_submit.guard
@require_http_methods(["GET", "HEAD", "POST"])
def come_back(request: HttpRequest, token: str) -> HttpResponse:
    """Ask to be let in, then wait here. The waiting page posts until the GM has answered."""
    asking = request.method == "POST" and "seat" in request.POST
    if not asking:
        # The GM's answer is what lets them in, even if the invitation is renewed meanwhile.
        if WAITING not in request.session:
            invited_to(token)
        return _wait(request, reverse("join", args=[token]))
    campaign = invited_to(token)
    try:
        return _ask(request, campaign, lambda seat: str(seat.pk) == request.POST["seat"])
    except Refusal as refusal:
        return replies.refused(request, str(refusal))


@double_submit.guard
@require_http_methods(["GET", "HEAD", "POST"])
def come_back_by_name(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """For a browser with no invitation, such as a Home Screen icon, which cannot scan one.

    Anyone may open it, so it names no campaign and no player.
    """
    asking = "name" in request.POST
    if not asking and (request.method == "POST" or "waiting" in request.GET):
        return _wait(request, request.path)
    form = ComeBackForm(posted(request))
    if form.is_valid():
        name = form.cleaned_data["name"].casefold()
        with replies.refusals_into(form, "name"):
            with transaction.atomic():
                throttle.admit(request, "by name", limits.JOINS)
            campaign = Campaign.objects.filter(pk=campaign_id, archived=False).first()
            if campaign is None or not campaign.invitation:
                raise Refusal(_NOBODY)
            return _ask(request, campaign, lambda seat: seat.name.casefold() == name, "?waiting")
    intro = "The GM will see that you are asking, and let this phone in."
    return replies.dialog(request, "I'm back", form, "Ask the GM", intro=intro)


def _ask(
    request: HttpRequest, campaign: Campaign, meant: Callable[[Membership], bool], query: str = ""
) -> HttpResponse:
    with transaction.atomic():
        writes.lock(campaign.pk)
        if repeat := double_submit.again(request):
            return repeat
        seat = next(filter(meant, returning(campaign)), None)
        if seat is None:
            raise Refusal(_NOBODY)
        count_arrival(request, campaign)
        _pending(request).delete()
        double_submit.forget(request)
        request.session[WAITING] = seats.ask_to_return(seat).pk
        return double_submit.entered(request, then=request.path + query)


def _pending(request: HttpRequest) -> QuerySet[ReturnRequest]:
    own = ReturnRequest.objects.filter(pk=request.session.get(WAITING, 0))
    return own.filter(expires__gte=timezone.now()).select_related("seat__campaign")


def _wait(request: HttpRequest, ask_again: str) -> HttpResponse:
    asked = _pending(request).first()
    if asked and asked.approved and request.method == "POST":
        try:
            with transaction.atomic():
                writes.lock(asked.seat.campaign_id)
                if asked := _pending(request).first():
                    user = seats.let_back_in(asked, present_user(request))
                    asked.delete()
                    del request.session[WAITING]
                    sign_in(request, user)
                    return double_submit.entered(
                        request, then=asked.seat.campaign.get_absolute_url()
                    )
        except Refusal as refusal:
            return replies.refused(request, str(refusal))
    if asked is None:
        if repeat := double_submit.again(request):
            return repeat
        double_submit.forget(request)
    if replies.is_htmx(request):
        return HttpResponse(status=204) if asked else replies.done(request)
    context = {"title": "I'm back", "asked": asked, "ask_again": ask_again}
    return render(request, "campaigns/waiting.html", context)
