"""Adventures coming and going: a module read and reviewed, the starter, a download, a deletion."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from msgspec.structs import replace

from adventures import lookups
from adventures.editing import rooms
from adventures.importing import adventure_file, readings, rows, uploads
from adventures.importing.forms import ModuleForm, ReviewForm, carry_over
from adventures.importing.records import AdventureRecord, SectionRecord
from adventures.models import page_url, room_name
from adventures.play import playing_alone, whereabouts
from campaigns import access, pages
from campaigns.models import Membership
from rules.errors import Illegal
from rules.exploring.meetings import roll_call
from web import downloads, progress, replies
from web.fields import posted
from web.pacing import Paced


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
    alone, changed = playing_alone.plays_alone(campaign), False
    form = ReviewForm(posted(request), pending, alone=alone)
    if form.is_bound:
        data = form.checked()
        kept, clear = form.kept, True
        if data.get("pages", pending.left_out) != pending.left_out:
            old, pending = pending, uploads.read_without(campaign, upload, pending, data["pages"])
            kept, clear = carry_over(kept, old.record, pending.record)
        if "again" not in request.POST:
            if clear:
                record = replace(pending.record.with_sections(kept), title=data["title"])
                return _keep(request, seat, record, upload)
            changed = True
        form = ReviewForm(None, pending, alone=alone)
        form.initial.update(title=data["title"], sections=sorted(kept))
    context = {
        "form": form,
        "pending": pending,
        "upload": upload,
        "alone": alone,
        "changed": changed,
    }
    context |= {} if alone else _lines(pending.record)
    return pages.show(request, seat, "adventures/review.html", context, "adventure")


def _leave_review(request: HttpRequest, seat: Membership, why: str, to: str) -> HttpResponse:
    return replies.done(request, why, then=to or f"{page_url(seat.campaign_id)}?add")


def _lines(record: AdventureRecord) -> dict[str, Any]:
    lines = [
        {
            "name": room_name(room.key, room.title),
            "section": section.title,
            "room": room,
            "monsters": roll_call(room.contents.monsters),
        }
        for section in record.sections
        for room in Paced(section.rooms)
    ]
    pairs = list(zip(lines, record.rooms, strict=True))
    return {
        "doubted": Paced(line for line, room in pairs if room.doubts),
        "clear": Paced(line for line, room in pairs if not room.doubts),
    }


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
