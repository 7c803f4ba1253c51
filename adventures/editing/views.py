"""Editing an adventure. Text is read for monsters before the campaign's lock is taken."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from adventures import lookups, places, tables
from adventures.editing import rooms, sections
from adventures.editing.forms import (
    AdventureForm,
    HoardForm,
    RoomForm,
    RoomNoteForm,
    SectionForm,
    SplitForm,
    TableForm,
)
from adventures.editing.rereading import Reader
from adventures.models import KeyedRoom, RollTable, Section
from adventures.play import playing_alone
from campaigns import access
from campaigns.history import steps
from campaigns.models import Membership
from rules.errors import Illegal
from web import replies
from web.fields import posted

_SHIFTS = {"up": -1, "down": 1}


def _locked_if_posted(
    request: HttpRequest, seat: Membership, answer: Callable[[Membership], HttpResponse]
) -> HttpResponse:
    return access.gm.apply(request, seat, answer) if request.method == "POST" else answer(seat)


@access.gm.form
def adventure(request: HttpRequest, seat: Membership, adventure_id: int) -> HttpResponse:
    edited = lookups.adventure(seat, adventure_id)
    form = AdventureForm(posted(request), edited)
    if form.is_valid():
        places.retitle(edited, form.cleaned_data["title"])
        edited.notes, edited.numbers = form.cleaned_data["notes"], form.pace()
        edited.save()
        return replies.done(request)
    return replies.dialog(request, "Edit the adventure", form)


@access.gm.form
def section(
    request: HttpRequest, seat: Membership, adventure_id: int = 0, section_id: int = 0
) -> HttpResponse:
    old = lookups.section(seat, section_id) if section_id else None
    within = old.adventure if old else lookups.adventure(seat, adventure_id)
    form = SectionForm(posted(request), within, old)
    if form.is_valid():
        data = form.cleaned_data
        steps.label(f"Editing {old}" if old else "Adding a section")
        if old:
            places.rename_routes(within, old.title, data["title"])
        saved = old or sections.add(within, "")
        saved.title, saved.notes = data["title"], data["notes"]
        saved.wandering_id = int(data["wandering"]) if data["wandering"] else None
        saved.save()
        return replies.done(request, then=saved.get_absolute_url())
    return replies.dialog(request, f"Edit {old}" if old else "A new section", form)


@access.gm.action
def arrange_section(request: HttpRequest, seat: Membership, section_id: int) -> HttpResponse:
    moved, do = lookups.section(seat, section_id), request.POST.get("do", "")
    if do not in (*_SHIFTS, "merge"):
        raise Illegal("There is no such change to a section.")
    steps.label(f"{'Merging' if do == 'merge' else 'Moving'} {moved}")
    if do == "merge":
        moved = sections.merge_into_previous(moved)
    else:
        sections.shift(moved, _SHIFTS[do])
    return replies.done(request, then=moved.get_absolute_url())


@access.gm.long_form
def room(
    request: HttpRequest, seat: Membership, section_id: int = 0, room_id: int = 0
) -> HttpResponse:
    def load(seat: Membership) -> KeyedRoom:
        return lookups.room(seat, room_id) if room_id else _blank(lookups.section(seat, section_id))

    def answer(seat: Membership) -> HttpResponse:
        edited = load(seat)
        form = RoomForm(posted(request), edited)
        if form.is_valid():
            with replies.refusals_into(form):
                return replies.done(request, then=_save(edited, form, reader).get_absolute_url())
        return replies.dialog(request, f"Edit {edited}" if room_id else "A new room", form)

    first = load(seat)
    reader, early = Reader(first.section.adventure), RoomForm(posted(request), first)
    if early.is_valid() and early.cleaned_data["read"]:
        wording = early.cleaned_data["title"], early.cleaned_data["text"]
        if wording != (first.title, first.text):
            reader.room(first.title, first.text)
            reader.room(*wording)
    return _locked_if_posted(request, seat, answer)


def _blank(section: Section) -> KeyedRoom:
    last = section.rooms.last()
    return KeyedRoom(
        section=section, key=rooms.free_key(section.adventure, last.key) if last else "1"
    )


def _save(room: KeyedRoom, form: RoomForm, reader: Reader) -> KeyedRoom:
    key, title, text = (form.cleaned_data[name] for name in ("room_key", "title", "text"))
    steps.label(f"Editing {room}" if room.pk else "Adding a room")
    room = room if room.pk else rooms.add(room.section, key, "")
    rooms.rewrite(room, key, title, text, reader.room if form.cleaned_data["read"] else None)
    return room


@access.gm.form
def split_room(request: HttpRequest, seat: Membership, room_id: int) -> HttpResponse:
    whole = lookups.room(seat, room_id)
    form, within = SplitForm(posted(request), whole), whole.section.adventure
    if not form.can_split:
        raise Illegal("It has one paragraph. Edit it, and put a blank line where it should part.")
    if form.is_valid():
        key, title = form.cleaned_data["room_key"], form.cleaned_data["title"]
        with replies.refusals_into(form):
            steps.label(f"Splitting {whole}")
            new = rooms.split(whole, form.rest, key, title, Reader(within).room)
            return replies.done(request, then=new.get_absolute_url())
    return replies.dialog(request, f"Split {whole}", form, "Split")


@access.gm.action
def arrange_room(request: HttpRequest, seat: Membership, room_id: int) -> HttpResponse:
    moved = lookups.room(seat, room_id)
    then = moved.get_absolute_url()
    match do := request.POST.get("do", ""):
        case "answer":
            steps.label(f"Answering a question in {moved}")
            rooms.answer(moved, request.POST.get("doubt", ""), request.POST.get("answer", ""))
        case "up" | "down":
            steps.label(f"Moving {moved}")
            rooms.shift(moved, _SHIFTS[do])
        case "merge":
            steps.label(f"Merging {moved}")
            then = rooms.merge_into_previous(moved).get_absolute_url()
        case "delete":
            then = (rooms.neighbour(moved, -1) or moved.section).get_absolute_url()
            steps.label(f"Deleting {moved}")
            rooms.delete(moved)
        case _:
            raise Illegal("There is no such change to a room.")
    return replies.done(request, then=then)


@access.gm.form
def hoard(request: HttpRequest, seat: Membership, room_id: int) -> HttpResponse:
    stocked = lookups.room(seat, room_id)
    form = HoardForm(posted(request), stocked)
    if form.is_valid():
        with replies.refusals_into(form):
            steps.label(f"Editing {stocked}")
            rooms.correct_treasure(stocked, form.cleaned_data["lines"])
            return replies.done(request)
    return replies.dialog(request, f"Treasure in {stocked}", form)


@access.gm.long_form
def table(
    request: HttpRequest, seat: Membership, section_id: int = 0, table_id: int = 0
) -> HttpResponse:
    def load(seat: Membership) -> tuple[RollTable, TableForm]:
        old = lookups.table(seat, table_id) if table_id else None
        edited = old or RollTable(section=lookups.section(seat, section_id))
        return edited, TableForm(posted(request), old)

    def answer(seat: Membership) -> HttpResponse:
        edited, form = load(seat)
        if not form.is_valid():
            return replies.dialog(request, f"Edit {edited}" if table_id else "A new table", form)
        data = form.cleaned_data
        steps.label(f"Editing {data['title']}")
        tables.rewrite(
            edited,
            data["title"],
            data["die"],
            reader.rows(data["rows"], edited.rows),
            wandering=data["wandering"],
            chance=form.chance(),
        )
        return replies.done(request, then=edited.get_absolute_url())

    first, early = load(seat)
    reader = Reader(first.section.adventure)
    if early.is_valid():
        reader.rows(early.cleaned_data["rows"], first.rows)
    return _locked_if_posted(request, seat, answer)


@access.gm.action
def delete_table(request: HttpRequest, seat: Membership, table_id: int) -> HttpResponse:
    doomed = lookups.table(seat, table_id)
    steps.label(f"Deleting {doomed}")
    doomed.delete()
    return replies.done(request, then=doomed.section.get_absolute_url())


@access.gm.form
def room_note(request: HttpRequest, seat: Membership, room_id: int) -> HttpResponse:
    room = lookups.room(seat, room_id)
    form = RoomNoteForm(posted(request), initial={"note": room.note})
    if form.is_valid():
        room.note = form.cleaned_data["note"]
        room.save(update_fields=["note"])
        return replies.done(request)
    return replies.dialog(request, f"Your note on {playing_alone.name_of(room)}", form)
