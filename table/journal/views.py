from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from adventures.play import summary
from campaigns import access, log, pages
from campaigns.models import Membership
from campaigns.notes import notebooks
from campaigns.notes.views import readable
from characters import lookups
from characters.items import shop
from characters.sheets import party
from rules.events.table import Wrote
from table.journal import attendance, chapters, closing, evenings, recaps
from table.journal.forms import EndForm, LineForm, OpenForm, RecapForm
from web import paging, replies
from web.fields import posted

_LINES = 300


@access.member.page
def journal(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign = seat.campaign
    ended = evenings.titles(campaign)
    present = ended[0][0] + 1 if ended else 1
    number = min(max(1, paging.number_in(request, "evening", present)), present)
    lines = evenings.lines(campaign, number).filter(pk__lt=paging.before(request))
    shown = lines if seat.is_gm else lines.filter(secret=False)
    latest = list(shown.values_list("pk", "text", "events", "secret", "clock")[: _LINES + 1])
    context = {
        "number": number,
        "present": present,
        "ended": ended,
        "evening": evenings.last(campaign, until=number),
        "chapters": chapters.of(campaign, latest[:_LINES][::-1], for_gm=seat.is_gm),
        "earlier": latest[_LINES - 1][0] if len(latest) > _LINES else None,
        "books": [(kind, notebooks.read(campaign, kind)) for kind in readable(seat)],
    }
    return pages.show(request, seat, "table/journal/journal.html", context, "journal")


@access.member.action
def add_line(request: HttpRequest, seat: Membership) -> HttpResponse:
    data = LineForm(request.POST).checked()
    wrote = Wrote(seat.name, data["text"])
    log.write(seat.campaign, "", [wrote], secret=data["secret"] and seat.is_gm)
    return replies.done(request)


@access.gm.form
def open_evening(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign = seat.campaign
    members = party.members(campaign)
    form = OpenForm(posted(request), members)
    if form.is_valid():
        here, listed = form.cleaned_data["here"], form.cleaned_data["listed"].split()
        with replies.refusals_into(form):
            return replies.done(request, attendance.take(campaign, here, listed))
    return replies.dialog(
        request,
        f"Evening {evenings.present_number(campaign)}",
        form,
        "Play with those ticked",
        "table/journal/opening.html",
        campaign=campaign,
        members=members,
        recap=evenings.last(campaign),
        expedition=summary.of(campaign, for_gm=True),
        in_town=shop.in_town(campaign),
    )


@access.gm.action
def arrive(request: HttpRequest, seat: Membership, character_id: int) -> HttpResponse:
    return replies.done(request, attendance.arrive(lookups.own_character(seat, character_id)))


@access.gm.long_form
def end(request: HttpRequest, seat: Membership) -> HttpResponse:
    if request.method != "POST":
        return _end(request, seat)
    response = access.gm.apply(request, seat, lambda locked: _end(request, locked))
    if not (ended := replies.message_of(request)):
        return response
    report = closing.report(seat.campaign)
    return replies.dialog(request, ended, template="table/journal/closing.html", **report)


def _end(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign = seat.campaign
    number = evenings.present_number(campaign)
    form = EndForm(posted(request), initial={"number": number})
    if not form.is_bound:
        form.initial["recap"] = recaps.suggested(campaign, number)
    if form.is_valid():
        with replies.refusals_into(form):
            return replies.done(request, f"{evenings.end(campaign, **form.cleaned_data)} is ended.")
    return replies.dialog(request, f"End evening {number}", form, "End the evening")


@access.gm.form
def edit_recap(request: HttpRequest, seat: Membership, evening_id: int) -> HttpResponse:
    evening = get_object_or_404(seat.campaign.evenings, pk=evening_id)
    form = RecapForm(posted(request), initial={"title": evening.title, "recap": evening.recap})
    if form.is_valid():
        evening.title, evening.recap = form.cleaned_data["title"], form.cleaned_data["recap"]
        evening.save()
        return replies.done(request)
    return replies.dialog(request, f"Evening {evening.number}", form)


@access.gm.action
def reopen(request: HttpRequest, seat: Membership, evening_id: int) -> HttpResponse:
    evenings.reopen(get_object_or_404(seat.campaign.evenings, pk=evening_id))
    return replies.done(request)
