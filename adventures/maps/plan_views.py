"""The GM's map on the Adventure page: looking, revealing and drawing."""

import json

from django.http import HttpRequest, HttpResponse

from adventures import lookups
from adventures.maps import drawing, floors, gm_view, revealing
from adventures.maps.forms import DrawForm, PartForm
from adventures.models import KeyedRoom
from adventures.play import playing_alone
from adventures.play.views.page import redrawn
from campaigns import access
from campaigns.models import Membership
from rules.errors import Illegal
from rules.maps import players_view
from web import replies


@access.gm.page
def chart(request: HttpRequest, seat: Membership, picture_id: int) -> HttpResponse:
    found = floors.read(lookups.picture_id(seat, picture_id))
    if "spoilers" not in request.GET and playing_alone.plays_alone(seat.campaign):
        return replies.data(gm_view.explored(found))
    return replies.data(gm_view.whole(found, request.GET.get("plan", "")))


def _room(seat: Membership, room_id: int | None, picture_id: int) -> KeyedRoom | None:
    room = lookups.room(seat, room_id) if room_id else None
    return room if room and room.section.map_id == picture_id else None


@access.gm.action
def part(request: HttpRequest, seat: Membership, picture_id: int) -> HttpResponse:
    """Acts on the shape or door that is picked, or else on the open room's shape."""
    picture, sent = lookups.picture(seat, picture_id), PartForm(request.POST).checked()
    found, room = floors.read(picture.pk), _room(seat, sent["room"], picture.pk)
    shape = found.shape_of(room.pin) if room else None
    picked = sent["part"] or (shape.id if shape else 0)
    if room and not picked:
        raise Illegal(f"{room} has no shape yet. Press M, and give it one under Draw.")
    if picked not in found.plan.parts:
        raise Illegal("Click a room, a corridor or a secret door on the map first.")
    if sent["do"] == "erase":
        drawing.erase(picture, found, picked)
        return redrawn(request, seat)
    revealing.set_seen(seat.campaign, found, picked, seen=sent["do"] == "reveal")
    return redrawn(request, seat, "" if found.on else "The players' map is still off.")


@access.gm.action
def draw(request: HttpRequest, seat: Membership, picture_id: int) -> HttpResponse:
    picture = lookups.picture(seat, picture_id)
    sent = DrawForm(request.POST, picture).checked()
    points = sent["points"]
    match sent["tool"]:
        case "room":
            drawing.add_room(picture, points, _room(seat, sent["room"], picture.pk))
        case "corridor" | "passage" as tool:
            drawing.add_corridor(picture, points, "secret" if tool == "passage" else "open")
        case kind:
            drawing.add_door(picture, (points[0], points[-1]), kind)
    return redrawn(request, seat)


@access.gm.form
def switch(request: HttpRequest, seat: Membership, picture_id: int) -> HttpResponse:
    """Its preview is the map as players will have it once they have been everywhere."""
    picture = lookups.picture(seat, picture_id)
    if request.method == "POST":
        revealing.switch(picture, on=request.POST.get("on") == "1")
        return replies.done(request)
    found = floors.read(picture.pk)
    pieces = players_view.pieces(found.plan, [shape.id for shape in found.plan.shapes], (0, 0))
    return replies.dialog(
        request,
        "The players' map",
        submit="Turn it off" if found.on else "Turn it on",
        template="adventures/players-map.html",
        on=found.on,
        pieces=json.dumps(pieces) if pieces else "",
    )
