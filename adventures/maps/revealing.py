"""The players' map: how it grows, and what they are sent of it."""

from functools import lru_cache
from typing import NamedTuple

from adventures.maps import floors
from adventures.models import KeyedRoom, Picture
from adventures.play.whereabouts import Whereabouts
from campaigns.history import steps
from campaigns.models import Campaign
from rules.errors import Illegal
from rules.maps import players_view, ways
from rules.maps.plans import Door
from rules.maps.players_view import Piece


def enter(room: KeyedRoom, left: KeyedRoom | None) -> None:
    """Kept up while the map is off too, so that it is right when it is turned on."""
    picture_id = room.section.map_id
    if not (picture_id and room.pin):
        return
    chart = floors.read(picture_id)
    if goal := chart.shape_of(room.pin):
        start = chart.shape_of(left.pin) if left and left.section.map_id == picture_id else None
        if new := ways.seen_on_move(
            chart.plan, set(chart.seen), start.id if start else None, goal.id
        ):
            floors.change_known(chart, seen=(*chart.seen, *new))


def set_seen(campaign: Campaign, chart: floors.Map, part_id: int, *, seen: bool) -> None:
    """By the GM's hand. It must change nothing else that a sheet shows: see `news.py`."""
    part = chart.plan.parts[part_id]
    if isinstance(part, Door) and part.kind != "secret":
        raise Illegal("A door that is not secret shows with its room.")
    if seen == (part_id in chart.seen):
        raise Illegal(f"The players {'know that already' if seen else 'do not know that'}.")
    what = (
        "a secret door" if isinstance(part, Door) else "a corridor" if part.corridor else "a room"
    )
    steps.label(f"{'Revealing' if seen else 'Hiding'} {what}")
    known = tuple(at for at in chart.seen if at != part_id)
    if seen:
        known += tuple(ways.seen_by_hand(chart.plan, known, part_id))
    floors.change_known(chart, seen=known, revealed_at=campaign.revision)


def switch(picture: Picture, *, on: bool) -> None:
    chart = floors.read(picture.pk)
    if on and not chart.plan.shapes:
        raise Illegal("This map has no shapes yet. Pin its rooms, or draw them.")
    steps.label(f"Turning the players' map {'on' if on else 'off'}")
    floors.change_known(chart, on=on)


class Known(NamedTuple):
    """All that players are sent of a map."""

    pieces: tuple[Piece, ...]
    here: tuple[int, int] | None

    @property
    def mark(self) -> str:
        """Tells a page that what it has drawn is out of date."""
        return _mark(self)

    def after(self, have: int, digest: str) -> dict[str, object]:
        """What a page lacks, if it has that many pieces and they have that digest."""
        kept = have if floors.digest(self.pieces[:have]) == digest else 0
        new = self.pieces[kept:]
        return {
            "keep": kept,
            "add": [(piece[0], len(piece) - 1) for piece in new],
            "columns": players_view.columns(new),
            "digest": floors.digest(self.pieces),
            "here": self.here,
            "mark": self.mark,
        }


_mark = lru_cache(maxsize=256)(floors.digest)


def known(where: Whereabouts) -> Known | None:
    """Of the map that the party is on. None if that is off, or nothing of it is seen."""
    if not (where.inside and where.map_id):
        return None
    chart = floors.read(where.map_id)
    if not (chart.on or where.alone):
        return None
    left, top = players_view.origin(chart.plan, chart.seen)
    pieces = players_view.pieces(chart.plan, chart.seen, (left, top))
    here, shape = None, chart.shape_of(where.pin)
    if where.pin and shape and shape.id in chart.seen:
        x, y = chart.pixel(where.pin)
        here = round(x) - left, round(y) - top
    return Known(pieces, here) if pieces else None
