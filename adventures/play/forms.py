"""The dialogs of exploring."""

from typing import Any

from django import forms

from adventures.models import KeyedRoom
from adventures.play import lighting, playing_alone
from campaigns.models import Campaign
from characters.sheets import party
from rules.errors import Illegal
from rules.exploring import meetings
from rules.exploring.lights import BURNS
from web import fields


class MeetingForm(fields.Form):
    reaction = fields.chips("Reaction", [(reaction, reaction) for reaction in meetings.REACTIONS])
    feet = fields.Whole(0, meetings.FARTHEST, label="Distance, in feet")
    surprised = fields.ticks("Surprised")

    def __init__(self, data: Any, meeting: meetings.Meeting) -> None:
        super().__init__(data, initial={name: getattr(meeting, name) for name in self.base_fields})
        self.offer("surprised", [("party", "The party"), ("monsters", "The monsters")])


class MoveForm(fields.Form):
    which = fields.ticks("Who goes", required=True)
    to = forms.ChoiceField(label="To")

    def __init__(self, data: Any, room: KeyedRoom) -> None:
        groups = room.encounter.monsters
        super().__init__(data, initial={"which": list(range(len(groups)))})
        self.offer("which", [(at, meetings.roll_call([group])) for at, group in enumerate(groups)])
        elsewhere = playing_alone.room_choices(room.section.adventure, but=room.pk)
        if not elsewhere:
            raise Illegal("There is no other room to move them to yet. Enter or add one first.")
        self.offer("to", elsewhere)


class LightForm(fields.Form):
    who = fields.chips("Who", error_messages={"required": "Pick who carries it."})
    kind = fields.chips("Kind of light", [(kind, kind) for kind in BURNS], initial="torch")
    even_without = fields.tick("Even if there is none in the pack")

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        has = lighting.supplies(campaign)
        self.members = {str(character.pk): character for character in party.active(campaign)}
        torches = {pk: has[member.name]["torch"] for pk, member in self.members.items()}
        self.offer(
            "who",
            [
                (pk, f"{member} ({torches[pk]})" if torches[pk] else member.name)
                for pk, member in self.members.items()
            ],
        )
        self.initial["who"] = max(torches, key=torches.__getitem__, default=None)
