"""The dialogs of places and journeys."""

from typing import Any

from django import forms
from django.utils.text import capfirst

from adventures.models import KeyedRoom
from adventures.places import Place
from adventures.play import playing_alone
from adventures.play.travelling import Map
from adventures.play.whereabouts import Whereabouts
from rules import clock, dice
from rules.characters import recruits
from rules.exploring.places import KINDS, LONGEST_JOURNEY
from web import fields

_HOME = "town"


class PlaceForm(fields.Form):
    how = fields.chips("What to do", initial="change", required=False)
    name = fields.Line(label="The place's name")
    kind = fields.chips(
        "It is",
        KINDS.items(),
        help_text="Space passes a turn in a dungeon, an hour in a town and four hours in the "
        "wilds. Light counts only in a dungeon. A town has the shop and the stash.",
    )

    def __init__(self, data: Any, room: KeyedRoom, place: Place) -> None:
        super().__init__(data, initial={"name": place.name, "kind": place.kind})
        change = ("change", f"Change all of {place.name}")
        if room.place:
            self.offer("how", [change, ("join", "Join it to the place before")])
        elif place.rooms[0] != room.pk:
            self.offer("how", [change, ("begin", "Begin a new place at this room")])
        else:
            del self.fields["how"]


class TravelForm(fields.Form):
    to = forms.ChoiceField(label="To")
    days = fields.Whole(0, LONGEST_JOURNEY // clock.DAY - 1, label="Days", required=False)
    hours = fields.Whole(0, 24, label="Hours", required=False)

    def __init__(self, data: Any, known: Map, where: Whereabouts, *, homeward: bool) -> None:
        super().__init__(data)
        self.known = known
        self.ends: dict[str, Place | None] = {str(place.rooms[0]): place for place in known.places}
        if known.leads_home:
            self.ends[_HOME] = None
        if homeward:
            self.initial["to"] = str(home.rooms[0]) if (home := known.home) else _HOME
        if not self.is_bound:
            self._offer_by_name(where)
            return
        self.offer("to", [(key, key) for key in self.ends])
        if self.errors:
            self._offer_by_name(where)

    def _offer_by_name(self, where: Whereabouts) -> None:
        """Those whose length is known come first. Playing alone, the unvisited go by number."""
        seen = playing_alone.entered(self.known.places) if where.alone else None
        choices = []
        for number, (key, place) in enumerate(self.ends.items(), 1):
            name = place.name if place else "A town off the map"
            if place and seen is not None and seen.isdisjoint(place.rooms):
                name = f"Place {number}"
            turns = self.known.length(place)
            choices.append((not turns, key, f"{name}: {clock.length(turns)}" if turns else name))
        self.offer("to", [choice[1:] for choice in sorted(choices, key=lambda choice: choice[0])])

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        data["to"] = self.ends[data["to"]]
        typed = (data["days"] or 0) * clock.DAY + (data["hours"] or 0) * clock.HOUR
        data["turns"] = typed or self.known.length(data["to"])
        if not data["turns"]:
            raise forms.ValidationError("Say how many days or hours the journey takes.")


class NameForm(fields.Form):
    who = fields.Line(label="Who", placeholder="The smith", required=False)
    called = fields.Line(label="Is called", help_text="Picked from the kit's names.")

    def __init__(self, data: Any, room: KeyedRoom) -> None:
        present = (capfirst(group.monster.name) for group in room.encounter.monsters)
        initial = {"who": next((who for who in present if f"{who}:" not in room.note), "")}
        if data is None:
            kit = room.section.adventure.campaign.ruleset.kit
            initial["called"] = recruits.a_name(kit, dice.fair())
        super().__init__(data, initial=initial)
