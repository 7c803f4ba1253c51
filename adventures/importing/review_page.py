"""What the review draws: one page of the module with its frames, the doubts, and the rooms."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django.http import HttpRequest

from adventures import doubts
from adventures.doubts import Asked, Quote
from adventures.importing.pending import Pending
from adventures.importing.records import AdventureRecord
from adventures.room import Room
from readers.modules import Doubt, Frame, LineId, PageLine
from readers.modules.printed import Box
from rules.exploring.meetings import roll_call
from web.paging import number_in

# How many of each are drawn at once. A text may be one page of any length.
_LINES, _ROOMS, _DOUBTS = 300, 150, 8


class Listed(NamedTuple):
    # Among all the rooms, from 1.
    number: int
    section: str
    room: Room

    @property
    def monsters(self) -> str:
        return roll_call(self.room.contents.monsters)

    @property
    def place(self) -> LineId:
        return self.room.line or LineId(1, 1)


class Question(NamedTuple):
    asked: Asked
    about: Listed | None
    place: LineId


class Drawn(NamedTuple):
    """A frame or a line, as an SVG's `rect` wants it. `kind` is what the text there was read as."""

    box: Box
    kind: str

    @property
    def sides(self) -> list[str]:
        box = self.box
        shares = box.left, box.top, box.right - box.left, box.bottom - box.top
        return [f"{max(0, share):.2%}" for share in shares]


class Line(NamedTuple):
    line: PageLine
    kind: str
    begins: bool
    after_a_gap: bool

    @property
    def drawn(self) -> Drawn | None:
        return Drawn(self.line.box, self.kind) if self.line.box else None

    @property
    def words(self) -> str:
        return doubts.plain(self.line.text)


def context(request: HttpRequest, pending: Pending, record: AdventureRecord) -> dict[str, Any]:
    """The query picks a `room`, a `doubt`, or a `page` and `line`. With `all`, no doubt waits."""
    pairs = [
        (section.title if len(record.sections) > 1 else "", room)
        for section in record.sections
        for room in section.rooms
    ]
    rooms = [Listed(number, *pair) for number, pair in enumerate(pairs, start=1)]
    now, later = _questions(pending, rooms), _waiting(rooms)
    queue = now + later if "all" in request.GET else now
    wanted = request.GET.get("doubt")
    picked = next((room for room in rooms if room.number == number_in(request, "room", 0)), None)
    own = [question for question in now + later if picked and question.about == picked]
    current = next((q for q in now + later if q.asked.doubt.id == wanted), None)
    current = current or next(iter(own + queue), None)
    picked = picked or (current.about if current else None)
    place = _place(request, pending, picked, current, rooms)
    near = picked if picked and picked.place.page == place.page else None
    near = near or next((room for room in rooms if room.place >= place and room.room.line), picked)
    start = (near.number - 1) // _ROOMS * _ROOMS if near else 0
    return {
        "current": current,
        "queue": [question for question in queue if question != current][:_DOUBTS],
        "asked_now": len(now),
        "can_wait": len(later),
        "picked": picked,
        "near": near,
        "rooms": rooms[start : start + _ROOMS],
        "earlier_room": start,
        "later_room": start + _ROOMS + 1 if start + _ROOMS < len(rooms) else 0,
        "place": place,
        **_sheet(pending, rooms, place, picked, current),
    }


def _questions(pending: Pending, rooms: Sequence[Listed]) -> list[Question]:
    texts = {line.id: line.text for line in pending.lines} if pending.questions else {}
    owners = {doubt.id: listed for listed in reversed(rooms) for doubt in listed.room.doubts}

    def question(doubt: Doubt) -> Question:
        about = owners.get(doubt.id)
        place = doubt.line or (about.place if about else LineId(1, 1))
        quote = Quote(words=doubts.plain(texts.get(place, ""))[:200])
        return Question(Asked(doubt, quote), about, place)

    return [question(doubt) for doubt in pending.questions]


def _waiting(rooms: Sequence[Listed]) -> list[Question]:
    found: dict[str, Question] = {}
    for listed in rooms:
        room = listed.room
        for doubt in room.doubts:
            if doubt.kind == "contents" and doubt.id not in found:
                asked = doubts.asked(doubt, room.title, room.text)
                found[doubt.id] = Question(asked, listed, listed.place)
    return list(found.values())


def _place(
    request: HttpRequest,
    pending: Pending,
    picked: Listed | None,
    current: Question | None,
    rooms: Sequence[Listed],
) -> LineId:
    if page := number_in(request, "page", 0):
        return LineId(max(1, min(page, pending.pages)), max(1, number_in(request, "line", 1)))
    if picked and "room" in request.GET:
        return picked.place
    if current:
        return current.place
    return rooms[0].place if rooms else LineId(1, 1)


def _frames(
    pending: Pending, rooms: Sequence[Listed], picked: Listed | None
) -> Iterator[tuple[Frame, str]]:
    yield from ((frame, "loose") for frame in pending.loose)
    yield from ((frame, "tabled") for frame in pending.tabled)
    for listed in rooms:
        kind = "picked" if listed is picked else "keyed-room"
        yield from ((frame, kind) for frame in listed.room.frames)


def _sheet(
    pending: Pending,
    rooms: Sequence[Listed],
    place: LineId,
    picked: Listed | None,
    current: Question | None,
) -> dict[str, Any]:
    page = place.page
    frames = [pair for pair in _frames(pending, rooms, picked) if pair[0].page == page]
    kinds = {n: kind for frame, kind in frames for n in range(frame.first, frame.last + 1)}
    if current and current.asked.doubt.line and current.place.page == page:
        kinds[current.place.number] = "picked asked"
    keys = {listed.room.line for listed in rooms}
    whole = [line for line in pending.lines if line.id.page == page]
    size = len(whole) + 1 if pending.is_pdf else _LINES
    start = min(sum(line.id < place for line in whole), max(0, len(whole) - 1)) // size * size
    numbers = {line.id.number for line in whole}
    earlier = LineId(page - 1, 1) if page > 1 else None
    later = LineId(page + 1, 1) if page < pending.pages else None
    return {
        "frames": [Drawn(frame.box, kind) for frame, kind in frames if frame.box],
        "lines": [
            Line(
                line,
                kinds.get(line.id.number, "loose"),
                line.id in keys,
                line.id.number - 1 not in numbers,
            )
            for line in whole[start : start + size]
        ],
        "cuttings": [(cutting, Drawn(cutting.box, "cutting")) for cutting in pending.choices.maps],
        "earlier": whole[start - size].id if start else earlier,
        "later": whole[start + size].id if start + size < len(whole) else later,
        "left_out": page in pending.choices.left_out,
    }
