from collections.abc import Sequence
from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db import models
from django.urls import reverse
from msgspec import Struct

from adventures.limits import ADVENTURE_TEXT, ROOM_KEY
from adventures.room import Contents, Entry, Room, Seam, Ties
from campaigns.history import recorder
from campaigns.models import Campaign
from encounters.models import Encounter, Fight
from readers.modules import Doubt, Frame, LineId
from rules import limits
from rules.dice import Dice
from rules.errors import Illegal
from rules.events.expedition import Token
from rules.exploring import places
from rules.exploring.lights import Light
from rules.exploring.meetings import Meeting
from rules.exploring.pace import Chance, Pace
from rules.exploring.tables import TableRow
from rules.maps.plans import Plan
from rules.monsters.stats import Group
from web.typed_json import TypedJSONField

_ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth"),
    *("seventh", "eighth", "ninth", "tenth", "eleventh", "twelfth"),
)


class OnShow(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A passage, or a picture by its token."""

    text: str = ""
    picture: Token = ""


def page_url(campaign_id: int, **looking_at: int) -> str:
    query = "&".join(f"{name}={pk}" for name, pk in looking_at.items())
    return f"{reverse('adventure', args=[campaign_id])}?{query}".removesuffix("?")


class Adventure(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="adventures")
    title = models.CharField(max_length=limits.NAME)
    notes = models.TextField(blank=True)
    numbers = TypedJSONField[Pace](default=dict)
    routes = TypedJSONField[tuple[places.Route, ...]](default=list)
    # The name under which `uploads` keeps the PDF that it was read from.
    upload = models.CharField(max_length=40, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return page_url(self.campaign_id, adventure=self.pk)

    @staticmethod
    def hide(adventures: "models.QuerySet[Adventure]", shelf: int) -> None:
        """Takes them out of their campaign, with all that is theirs. See `history/shelf.py`."""
        rooms = KeyedRoom.objects.filter(section__adventure__in=adventures)
        Expedition.objects.filter(room__in=rooms).update(room=None)
        Expedition.objects.filter(came_from__in=rooms).update(came_from=None)
        own = Encounter.objects.filter(room__in=rooms)
        Fight.objects.filter(encounter__in=own).update(encounter=None)
        Picture.objects.filter(adventure__in=adventures).update(token="")
        own.update(campaign=shelf)
        adventures.update(campaign=shelf)

    @property
    def pace(self) -> Pace:
        return self.numbers

    @property
    def rooms(self) -> "models.QuerySet[KeyedRoom]":
        return KeyedRoom.of(self.pk)

    @property
    def tables(self) -> "models.QuerySet[RollTable]":
        return RollTable.of(self.pk)


class Picture(models.Model):
    """A map or a handout, as WebP."""

    adventure = models.ForeignKey(Adventure, models.CASCADE, related_name="pictures")
    name = models.CharField(max_length=limits.NAME)
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    # Its address for players. It has none until the GM shows it.
    token = models.SlugField(max_length=40, blank=True)
    data = models.BinaryField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def hide(pictures: "models.QuerySet[Picture]", shelf: int) -> None:
        Section.objects.filter(map__in=pictures).update(map=None)
        with recorder.paused():
            holder = Adventure.objects.filter(campaign=shelf, title="").first()
            holder = holder or Adventure.objects.create(campaign_id=shelf)
        pictures.update(adventure=holder, token="")


class FloorPlan(models.Model):
    """The shapes on a map. `maps/floors.py` writes it."""

    picture = models.OneToOneField(Picture, models.CASCADE, related_name="floor_plan")
    # A hash of the plan, by which a process knows that it has read it before.
    digest = models.CharField(max_length=32)
    plan = TypedJSONField[Plan](default=dict)

    def __str__(self) -> str:
        return "the floor plan"


class PlayersMap(models.Model):
    """What the party knows of a map. It is apart from the plan so that a move writes little."""

    picture = models.OneToOneField(Picture, models.CASCADE, related_name="players_map")
    on = models.BooleanField(default=False)
    # The ids of shapes and of secret doors, in the order in which they were seen.
    seen = TypedJSONField[tuple[int, ...]](default=list)
    # The campaign's revision when the GM last revealed or hid something, and did nothing else.
    revealed_at = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return "the players' map"


class Section(models.Model):
    """A level, lair or region. An adventure has at least one."""

    adventure = models.ForeignKey(Adventure, models.CASCADE, related_name="sections")
    position = models.PositiveIntegerField()
    title = models.CharField(max_length=limits.NAME, blank=True)
    notes = models.TextField(blank=True)
    map = models.ForeignKey(Picture, models.SET_NULL, null=True, related_name="+")
    # The table that its checks roll on, which may be another section's.
    wandering = models.ForeignKey("RollTable", models.SET_NULL, null=True, related_name="+")
    # Monsters that were routed here, and are in no room.
    at_large = TypedJSONField[tuple[Group, ...]](default=list)
    # What the GM says it is. Until then its title decides.
    kind = TypedJSONField[places.Kind | None](null=True)

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.title or "Rooms"

    def get_absolute_url(self) -> str:
        return page_url(self.adventure.campaign_id, section=self.pk)

    @property
    def place_kind(self) -> places.Kind:
        return places.kind_of(self.title, self.kind)


class KeyedRoom(models.Model):
    """A stored `Room`. Its encounter holds its contents, and deleting that deletes the room."""

    section = models.ForeignKey(Section, models.CASCADE, related_name="rooms", db_index=False)
    encounter = models.OneToOneField(Encounter, models.CASCADE, related_name="room")
    position = models.PositiveIntegerField()
    key = models.CharField(max_length=ROOM_KEY, blank=True)
    also = TypedJSONField[tuple[str, ...]](default=list)
    title = models.CharField(max_length=limits.NAME, blank=True)
    pin = TypedJSONField[tuple[float, float] | None](null=True)
    visited = models.BooleanField(default=False)
    # Its place among the adventure's rooms in the order entered, or 0 before that.
    number = models.PositiveIntegerField(default=0)
    # The title as the GM showed it to the players, so that a later edit does not reach them.
    shown_title = models.CharField(max_length=limits.NAME, blank=True)
    ties = TypedJSONField[Ties](default=dict)
    doubts = TypedJSONField[tuple[Doubt, ...]](default=list)
    answers = TypedJSONField[dict[str, str]](default=dict)
    line = TypedJSONField[LineId | None](null=True)
    frames = TypedJSONField[tuple[Frame, ...]](default=list)
    seam = TypedJSONField[Seam | None](null=True)
    place = TypedJSONField[places.Start | None](null=True)
    text = models.TextField(blank=True)
    # The GM's own, and no part of the room's value: nothing reads it for monsters or treasure.
    note = models.TextField(blank=True, default="")

    class Meta:
        ordering = ["position"]
        indexes = [
            models.Index(fields=["section", "position"]),
            models.Index(fields=["section", "key"]),
            models.Index(
                fields=["section", "position"],
                condition=models.Q(place__isnull=False),
                name="rooms_that_begin_a_place",
            ),
        ]

    def __str__(self) -> str:
        return room_name(self.key, self.title)

    def get_absolute_url(self) -> str:
        return page_url(self.section.adventure.campaign_id, room=self.pk)

    @staticmethod
    def of(adventure_id: int) -> "models.QuerySet[KeyedRoom]":
        """In the order of the key."""
        rooms = KeyedRoom.objects.filter(section__adventure=adventure_id)
        return rooms.order_by("section__position", "position")

    @property
    def contents(self) -> Contents:
        """As stocked, whatever the party has done there."""
        hoard = tuple(find.as_stocked for find in self.encounter.treasure)
        return Contents(self.encounter.stocked_groups, hoard)

    @property
    def value(self) -> Room:
        return Room(**columns_of(self), contents=self.contents)

    def take_note_of(self, other: "KeyedRoom") -> None:
        if other.note not in self.note:
            self.note = f"{self.note}\n{other.note}".strip()
            if len(self.note) > ADVENTURE_TEXT:
                raise Illegal(f"Your notes on {self} and {other} are too long for one room.")
            self.save(update_fields=["note"])

    @classmethod
    def rescue_notes(cls, ids: Sequence[int]) -> None:
        """Undo is about to remove these rooms. Each one's note goes to the room before it."""
        for room in cls.objects.filter(pk__in=ids).exclude(note=""):
            others = room.section.adventure.rooms.exclude(pk__in=ids)
            before = others.filter(section=room.section, position__lt=room.position)
            if heir := before.last() or others.first():
                heir.take_note_of(room)


def columns_of(room: KeyedRoom | Entry) -> dict[str, Any]:
    """What a room's row and its value both have."""
    return {name: getattr(room, name) for name in Entry.__struct_fields__}


def room_name(key: str, title: str) -> str:
    if key:
        return f"{key}. {title}" if title else f"Room {key}"
    return title or "A room"


def players_name(number: int, shown_title: str, kind: places.Kind) -> str:
    """What players call a room. It never has the key, which tells how many rooms they missed."""
    word = "room" if kind == "dungeon" else "place"
    if shown_title or not number:
        return shown_title or f"a {word}"
    return f"the {_ORDINALS[number - 1] if number <= len(_ORDINALS) else ordinal(number)} {word}"


class RollTable(models.Model):
    section = models.ForeignKey(Section, models.CASCADE, related_name="tables")
    title = models.CharField(max_length=limits.NAME)
    dice = TypedJSONField[Dice]()
    wandering = models.BooleanField(default=False)
    printed_chance = TypedJSONField[Chance | None](null=True)
    doubts = TypedJSONField[tuple[str, ...]](default=list)
    entries = TypedJSONField[tuple[TableRow, ...]](default=list)
    # The rumours that the players have been told, each by its row's lowest number.
    heard = TypedJSONField[tuple[int, ...]](default=list)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return page_url(self.section.adventure.campaign_id, table=self.pk)

    @staticmethod
    def of(adventure_id: int) -> "models.QuerySet[RollTable]":
        tables = RollTable.objects.filter(section__adventure=adventure_id)
        return tables.order_by("section__position", "pk")

    @property
    def die(self) -> Dice:
        return self.dice

    @property
    def chance(self) -> Chance | None:
        return self.printed_chance

    @property
    def rows(self) -> tuple[TableRow, ...]:
        return self.entries

    @property
    def of_rumours(self) -> bool:
        return places.is_rumours(self.title)


class Expedition(models.Model):
    """Where a campaign's party is. `whereabouts.py` reads it."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="expedition")
    # The last room entered, which is remembered while the party is in town.
    room = models.ForeignKey(KeyedRoom, models.SET_NULL, null=True, related_name="+")
    # The room before that, to which it flees. Null if it came from outside.
    came_from = models.ForeignKey(KeyedRoom, models.SET_NULL, null=True, related_name="just_left")
    # The clock time at which the party went in. Null while it is outside.
    began = models.PositiveIntegerField(null=True)
    lights = TypedJSONField[tuple[Light, ...]](default=list)
    # What has wandered in, until it is fought or has passed.
    meeting = TypedJSONField[Meeting | None](null=True)
    # The passage or picture that is on the players' screens.
    shown = TypedJSONField[OnShow | None](null=True)
    # While it is on the road, `room` is where it is bound, or where it left for a town off the map.
    journey = TypedJSONField[places.Journey | None](null=True)
    alone = models.BooleanField(default=False)

    def __str__(self) -> str:
        return "the expedition"
