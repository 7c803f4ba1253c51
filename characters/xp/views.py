from datetime import date
from typing import NamedTuple

from defusedcsv import csv
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.http import content_disposition_header

from campaigns import access, pages
from campaigns.models import Membership
from characters import lookups
from characters.models import LedgerEntry
from characters.sheets import party
from characters.xp import chart, ledger
from characters.xp.forms import AwardForm
from rules import clock
from web import paging, replies
from web.fields import posted


@access.member.page
def campaign_ledger(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign = seat.campaign
    awards = ledger.latest(campaign, paging.SIZE + 1, paging.before(request))
    members = party.members(campaign)
    context = {
        "page": paging.page(request, awards, lambda award: award.number),
        "members": [(member, lookups.runs(seat, member)) for member in members],
        "chart": chart.draw(campaign, members),
    }
    return pages.show(request, seat, "characters/ledger.html", context, "ledger")


class _Entry(NamedTuple):
    number: int
    amount: int
    total: int
    clock: int
    reason: str
    day: date


@access.member.page
def character_ledger(request: HttpRequest, seat: Membership, character_id: int) -> HttpResponse:
    character = lookups.any_character(seat, character_id)
    entries = character.entries.filter(number__lt=paging.before(request)).order_by("-number")
    columns = "number", "amount", "total", "award__clock", "award__reason", "award__created"
    rows = [
        _Entry._make((*values, timezone.localdate(created)))
        for *values, created in entries.values_list(*columns)[: paging.SIZE + 1]
    ]
    context = {
        "character": character,
        "page": paging.page(request, rows, lambda entry: entry.number),
        "chart": chart.draw(seat.campaign, [character]),
    }
    return pages.show(request, seat, "characters/character-ledger.html", context, "ledger")


@access.gm.form
def award(request: HttpRequest, seat: Membership) -> HttpResponse:
    form = AwardForm(posted(request), seat.campaign)
    if form.is_valid():
        shares = form.shares()
        made = ledger.award(
            seat.campaign,
            form.cleaned_data["reason"] or "Awarded by the GM",
            dict.fromkeys(form.receivers(), shares.each),
            left_over=shares.left_over,
        )
        ledger.announce(made)
        return replies.done(request, f"{shares.each:,} XP each.")
    return replies.dialog(
        request, "Award XP", form, "Award", "characters/award.html", campaign=seat.campaign
    )


@access.gm.preview
def award_preview(request: HttpRequest, seat: Membership) -> HttpResponse:
    form = AwardForm(request.POST, seat.campaign)
    context = {"shares": form.shares(), "who": form.receivers()} if form.is_valid() else {}
    return render(request, "characters/award.html#shares", context)


@access.gm.action
def reverse(request: HttpRequest, seat: Membership, award_id: int) -> HttpResponse:
    reversal = ledger.reverse(get_object_or_404(seat.campaign.awards, pk=award_id))
    ledger.announce(reversal)
    return replies.done(request, f"{reversal}.")


@access.member.page
def export(request: HttpRequest, seat: Membership) -> HttpResponse:
    download = {"Content-Disposition": content_disposition_header(True, f"{seat.campaign} XP.csv")}
    response = HttpResponse(content_type="text/csv; charset=utf-8", headers=download)
    # Excel takes a file for UTF-8 only when it starts with a byte order mark.
    response.write("\ufeff")
    writer = csv.writer(response)
    writer.writerow(["award", "date", "game time", "character", "reason", "xp", "total"])
    entries = LedgerEntry.objects.filter(award__campaign=seat.campaign).values_list(
        "award__number",
        "award__created",
        "award__clock",
        "character__name",
        "award__reason",
        "amount",
        "total",
    )
    for number, created, turn, *rest in entries:
        writer.writerow([number, timezone.localdate(created), clock.text(turn), *rest])
    return response
