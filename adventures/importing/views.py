"""Adventures coming and going: a module read and reviewed, the starter, a download, a deletion."""

from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.template.defaultfilters import pluralize
from django.urls import reverse
from msgspec.structs import replace

from adventures import lookups
from adventures.editing import rooms
from adventures.importing import adventure_file, printed, readings, review_page, rows, uploads
from adventures.importing.forms import ModuleForm, ReviewForm, carry_over
from adventures.importing.pending import Pending
from adventures.importing.records import AdventureRecord, SectionRecord
from adventures.models import page_url
from adventures.play import playing_alone, whereabouts
from campaigns import access, pages
from campaigns.history import steps
from campaigns.models import Membership
from readers import pdf
from rules.errors import Illegal
from web import downloads, paging, progress, replies
from web.fields import posted

# The names of the review's buttons, other than Keep it.
_REVISIONS = frozenset("again back teach unteach answer leave_out put_back map drop_map".split())


@progress.reported
@access.gm.preview
def add(request: HttpRequest, seat: Membership) -> HttpResponse:
    if file := ModuleForm(request.POST, request.FILES).checked()["file"]:
        name = uploads.receive(seat.campaign, file.data, file.name)
    elif (paste := request.POST.get("paste", "")).strip():
        name = uploads.receive(seat.campaign, paste.encode(errors="replace"), "")
    else:
        raise Illegal("Choose a file, or paste the module's text.")
    return replies.done(request, then=reverse("review-adventure", args=[seat.campaign_id, name]))


@access.gm.long_form
def review(request: HttpRequest, seat: Membership, upload: str) -> HttpResponse:
    campaign = seat.campaign
    if saved := campaign.adventures.filter(upload=upload).first():
        # A refresh of the page that has just saved it is no news.
        why = "It is saved already." if request.method == "POST" else ""
        return _leave_review(request, seat, why, saved.get_absolute_url())
    pending = uploads.pending(campaign, upload)
    if pending is None:
        return _leave_review(request, seat, "That reading is gone. Add the file again.", "")
    if request.POST.get("reading", str(pending.readings)) != str(pending.readings):
        # Its pages and ticks are those of an earlier reading, and would undo this one.
        why = "It was read again in another window, so that did nothing. This is how it stands."
        return _leave_review(request, seat, why, f"{request.path}?next")
    alone = playing_alone.plays_alone(campaign)
    form = ReviewForm(posted(request), pending, alone=alone)
    if form.is_bound:
        return _revise(request, seat, upload, pending, form.applied())
    record = pending.record
    context = {"form": form, "pending": pending, "record": record, "upload": upload, "alone": alone}
    context |= {} if alone else review_page.context(request, pending, record)
    return pages.show(request, seat, "adventures/review.html", context, "adventure")


def _revise(
    request: HttpRequest, seat: Membership, upload: str, old: Pending, new: Pending
) -> HttpResponse:
    """Any button but Keep it changes only the reading."""
    told, clear = "", True
    if (new.choices.left_out, new.choices.lessons) != (old.choices.left_out, old.choices.lessons):
        ticked, new = new.ticked, uploads.read_again(seat.campaign, upload, new)
        ticked, clear = carry_over(ticked, old.as_read, new.as_read)
        everything = frozenset(range(len(new.as_read.sections)))
        new = replace(new, unticked=everything - ticked if ticked else frozenset())
        told = _difference(len(new.as_read.rooms) - len(old.as_read.rooms))
    keeping = _REVISIONS.isdisjoint(request.POST)
    if keeping and clear:
        record = printed.with_maps(new.record.with_sections(new.ticked), upload, new.choices.maps)
        return _keep(request, seat, record, upload)
    uploads.save(seat.campaign, upload, new)
    query = {name: request.POST.get(name, "") for name in ("page", "line", "all")}
    if "answer" in request.POST and (new.questions or query["all"]):
        # On to the page of the next question.
        query["page"] = query["line"] = ""
    query["changed"] = "" if clear else "yes"
    asked = urlencode({name: value for name, value in query.items() if value})
    return replies.done(request, told, then=f"{request.path}?{asked or 'next'}")


def _difference(rooms: int) -> str:
    if not rooms:
        return "It is read again, with as many rooms."
    return f"{abs(rooms)} {'more' if rooms > 0 else 'fewer'} room{pluralize(abs(rooms))}."


def _leave_review(request: HttpRequest, seat: Membership, why: str, to: str) -> HttpResponse:
    return replies.done(request, why, then=to or f"{page_url(seat.campaign_id)}?add")


@access.gm.page
def printed_page(request: HttpRequest, seat: Membership, upload: str) -> HttpResponse:
    if not uploads.is_of(seat.campaign, upload):
        raise Http404
    if playing_alone.plays_alone(seat.campaign):
        raise Illegal("You are playing alone, so the module's pages are not shown.")
    picture = printed.page(printed.source(upload), paging.number_in(request, "page", 1))
    # For the next page, or the next reading.
    pdf.expect_a_file()
    return HttpResponse(picture, "image/jpeg", headers={"Cache-Control": "private, max-age=3600"})


@access.gm.preview
def begin(request: HttpRequest, seat: Membership) -> HttpResponse:
    """The starter dungeon, or an empty adventure."""
    if (chosen := request.POST.get("with")) in ("starter", "starter-alone"):
        return _keep(request, seat, readings.starter_record(), alone=chosen == "starter-alone")
    return _keep(request, seat, AdventureRecord("A new adventure", [SectionRecord()]))


def _keep(
    request: HttpRequest,
    seat: Membership,
    record: AdventureRecord,
    upload: str = "",
    *,
    alone: bool = False,
) -> HttpResponse:
    def take_in(locked: Membership) -> HttpResponse:
        adventure = upload and locked.campaign.adventures.filter(upload=upload).first()
        if not adventure:
            steps.label(f"Adding {record.title}")
            adventure = rows.hand_over(drafted, locked.campaign)
            adventure.upload = upload
            adventure.save(update_fields=["upload"])
        if alone:
            whereabouts.change(locked.campaign, alone=True)
        return replies.done(request, then=adventure.get_absolute_url())

    with rows.drafted(record) as drafted:
        return access.gm.apply(request, seat, take_in)


@access.gm.page
def download(request: HttpRequest, seat: Membership, adventure_id: int) -> HttpResponse:
    adventure = lookups.adventure(seat, adventure_id)
    return downloads.json_file(adventure.title, adventure_file.dump(adventure))


@access.gm.action
def delete(request: HttpRequest, seat: Membership, adventure_id: int) -> HttpResponse:
    adventure = lookups.adventure(seat, adventure_id)
    rooms.delete_adventure(adventure)
    return replies.done(request, f"{adventure} is deleted.", then=page_url(seat.campaign_id))
