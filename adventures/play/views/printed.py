"""A room as its module printed it, and the stat lines that stand in a module's text."""

from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse

from adventures import lookups, stat_lines
from adventures.importing import originals, printed
from adventures.models import Adventure, KeyedRoom
from adventures.play import occupants, playing_alone
from adventures.play.views.actions import to_the_fight
from adventures.play.views.page import redrawn
from campaigns import access
from campaigns.models import Membership
from rules.errors import Illegal
from web import replies

_SAMPLED_ROOMS = 30


def _open_room(seat: Membership, room_id: int) -> KeyedRoom:
    room = lookups.room(seat, room_id)
    if not room.visited and playing_alone.plays_alone(seat.campaign):
        raise Illegal("You are playing alone, so a room is shown once the party enters it.")
    return room


@access.gm.page
def room(request: HttpRequest, seat: Membership, room_id: int) -> HttpResponse:
    room = _open_room(seat, room_id)
    file = originals.find(room.section.adventure.upload)
    context: replies.Context = {"room": room, "campaign": seat.campaign, "kept": bool(file)}
    if file and printed.is_pdf(file):
        context["pages"] = sorted({frame.page for frame in room.frames})
        context["cut_short"] = len(printed.shown_of(room.frames)) < len(room.frames)
        context["alone"] = playing_alone.plays_alone(seat.campaign)
    elif file:
        context["typed"] = printed.typed(file, room.frames)
    title = f"{room}, as printed"
    return replies.dialog(request, title, template="adventures/as-printed.html", **context)


@access.gm.page
def clipping(request: HttpRequest, seat: Membership, room_id: int) -> HttpResponse:
    room = _open_room(seat, room_id)
    picture = printed.clipping(printed.source(room.section.adventure.upload), room.frames)
    # A split or a merge changes it.
    return HttpResponse(picture, "image/jpeg", headers={"Cache-Control": "no-store"})


def _some_stat_lines(adventure: Adventure) -> Iterator[str]:
    """Enough to tell how the module prints them. Nothing is fetched until one is wanted."""
    rooms = adventure.rooms.exclude(encounter__stocked=None, encounter__monsters=[])
    stored = rooms.values_list("encounter__stocked", "encounter__monsters")[:_SAMPLED_ROOMS]
    yield from {group.monster.source for stocked, here in stored for group in stocked or here}


@access.gm.action
def stat_line(request: HttpRequest, seat: Membership) -> HttpResponse:
    signed = request.POST.get("fight") or request.POST.get("react", "")
    group, adventure_id, room_id = stat_lines.offered(signed)
    room = _open_room(seat, room_id) if room_id else None
    own = occupants.printed_as(room, group) if room else ()
    if "fight" not in request.POST:
        return redrawn(request, seat, occupants.reaction_of(seat.campaign, own or (group,)))
    if room and own:
        occupants.fight(room, only=own)
    else:
        if adventure_id:
            others = _some_stat_lines(lookups.adventure(seat, adventure_id))
            group = stat_lines.in_its_modules_way(group, others)
        occupants.fight_strangers(seat.campaign, group)
    return to_the_fight(request, seat)
