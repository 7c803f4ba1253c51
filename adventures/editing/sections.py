"""An adventure's sections: adding, moving and merging them, and their maps."""

from django.db import transaction
from django.db.models import F, Max

from adventures import places
from adventures.models import Adventure, Picture, Section
from rules.errors import Illegal
from rules.exploring.places import Start


def add(adventure: Adventure, title: str, notes: str = "") -> Section:
    last = adventure.sections.aggregate(last=Max("position"))["last"]
    position = 0 if last is None else last + 1
    return adventure.sections.create(title=title, notes=notes, position=position)


def _neighbour(section: Section, by: int) -> Section | None:
    others = section.adventure.sections
    if by < 0:
        return others.filter(position__lt=section.position).last()
    return others.filter(position__gt=section.position).first()


def shift(section: Section, by: int) -> None:
    other = _neighbour(section, by)
    if other is None:
        raise Illegal(f"It is the {'first' if by < 0 else 'last'} section already.")
    section.position, other.position = other.position, section.position
    Section.objects.bulk_update([section, other], ["position"])


@transaction.atomic
def merge_into_previous(section: Section) -> Section:
    first = _neighbour(section, -1)
    if first is None:
        raise Illegal("No section comes before this one.")
    if first.map_id not in (None, section.map_id):
        section.rooms.update(pin=None)
    opening = section.rooms.filter(pk__in=section.rooms.values("pk")[:1], place__isnull=True)
    last = first.rooms.last()
    if section.place_kind != (places.kind_of(last) if last else first.place_kind):
        opening.update(place=Start(section.title or section.adventure.title, section.place_kind))
    end = first.rooms.aggregate(last=Max("position"))["last"] or 0
    section.rooms.update(section=first, position=F("position") + end + 1)
    section.tables.update(section=first)
    heading = section.title and f"**{section.title}**"
    first.notes = "\n\n".join(filter(None, (first.notes, heading, section.notes)))
    first.map_id = first.map_id or section.map_id
    first.wandering_id = first.wandering_id or section.wandering_id
    first.at_large += section.at_large
    first.save()
    section.delete()
    return first


@transaction.atomic
def set_map(section: Section, picture: Picture) -> None:
    """The pins of another map would point at nothing."""
    if picture.pk != section.map_id:
        section.rooms.update(pin=None)
        section.map = picture
        section.save(update_fields=["map"])
