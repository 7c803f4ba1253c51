"""Ending a fight, and looking back on one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns import access, pages
from campaigns.models import Membership
from encounters.fights import endings, fight_log, fights
from encounters.fights.forms.endings import EndForm
from encounters.fights.views.board import own_fight
from rules.fight.players_view import players_view
from web import paging, replies
from web.fields import posted


@access.gm.form
def end(request: HttpRequest, seat: Membership, fight_id: int) -> HttpResponse:
    fight = own_fight(seat, fight_id)
    fights.check_running(fight)
    form = EndForm(posted(request), fight)
    if form.is_valid():
        with replies.refusals_into(form):
            _, back = endings.finish(fight, form.ending())
            return replies.done(request, then=back or reverse("fight", args=[seat.campaign_id]))
    return replies.dialog(
        request, "End the fight", form, "Finish", "encounters/end.html", fight=fight
    )


@access.gm.preview
def end_preview(request: HttpRequest, seat: Membership, fight_id: int) -> HttpResponse:
    form = EndForm(request.POST, own_fight(seat, fight_id))
    return render(request, "encounters/end.html#shares", {"form": form})


@access.gm.action
def reopen(request: HttpRequest, seat: Membership, fight_id: int) -> HttpResponse:
    endings.reopen(own_fight(seat, fight_id))
    return replies.done(request, then=reverse("fight", args=[seat.campaign_id]))


@access.member.page
def past_fights(request: HttpRequest, seat: Membership) -> HttpResponse:
    found = seat.campaign.fights.filter(pk__lt=paging.before(request)).select_related("award")
    found = found.defer("present")
    page = paging.page(request, list(found[: paging.SIZE + 1]), lambda fight: fight.pk)
    return pages.show(request, seat, "encounters/past-fights.html", {"page": page}, "log")


@access.member.page
def past_fight(request: HttpRequest, seat: Membership, fight_id: int) -> HttpResponse:
    fight = own_fight(seat, fight_id)
    context = {
        # A title can name a hidden monster or a prepared encounter.
        "title": fight.title if seat.is_gm else "A fight",
        "clock": fight.clock,
        "outcome": endings.OUTCOMES.get(fight.outcome, "Still running"),
        "award": fight.award,
        "seen": players_view(fight.state()),
        "story": fight_log.whole(fight, for_gm=seat.is_gm),
    }
    return pages.show(request, seat, "encounters/past-fight.html", context, "log")
