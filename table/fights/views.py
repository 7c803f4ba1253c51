"""Ending a fight, and reopening it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from adventures.play import survivors
from campaigns import access
from campaigns.models import Membership
from encounters.fights import fights
from encounters.fights.forms.endings import EndForm
from encounters.fights.views.board import own_fight
from table.fights import endings
from table.history.views import take_back
from web import replies
from web.fields import posted


@access.gm.form
def end(request: HttpRequest, seat: Membership, fight_id: int) -> HttpResponse:
    fight = own_fight(seat, fight_id)
    fights.check_running(fight)
    form = EndForm(posted(request), fight, survivors.ways(fight))
    if form.is_valid():
        with replies.refusals_into(form):
            back = endings.finish(fight, form.ending())
            return replies.done(request, then=back or reverse("fight", args=[seat.campaign_id]))
    return replies.dialog(
        request, "End the fight", form, "Finish", "encounters/end.html", fight=fight
    )


@access.gm.preview
def end_preview(request: HttpRequest, seat: Membership, fight_id: int) -> HttpResponse:
    fight = own_fight(seat, fight_id)
    form = EndForm(request.POST, fight, survivors.ways(fight))
    return render(request, "encounters/end.html#shares", {"form": form})


@access.gm.action
def reopen(request: HttpRequest, seat: Membership, fight_id: int) -> HttpResponse:
    fight = own_fight(seat, fight_id)
    if step := endings.step_of_end(fight):
        return take_back(request, seat, step)
    endings.reopen_from_notes(fight)
    return replies.done(request, then=reverse("fight", args=[seat.campaign_id]))
