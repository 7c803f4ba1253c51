"""Editing an adventure, its sections, rooms and tables."""

from typing import Any

from django import forms
from django.utils.text import Truncator
from msgspec.structs import asdict

from adventures import prose
from adventures.editing import rooms
from adventures.limits import ADVENTURE_TEXT, ROOM_KEY, TABLE_ROWS
from adventures.models import Adventure, KeyedRoom, RollTable, Section
from characters.items import treasure
from readers import table_rows
from rules import clock, limits
from rules.errors import Refusal
from rules.exploring import tables
from rules.exploring.pace import Chance, Pace
from rules.items.treasure import Find
from web import fields
from web.merging import MergingForm

_MARKUP = "A blank line parts paragraphs. One that begins with > is read aloud."


def _key() -> fields.Line:
    field = fields.Line(ROOM_KEY, label="Number on the map", required=False)
    field.widget.attrs["class"] = "short"
    return field


class AdventureForm(MergingForm):
    title = fields.Line(label="Title")
    entering = fields.Whole(0, clock.DAY, label="Turns to enter a room")
    after_fight = fields.Whole(0, clock.DAY, label="Turns after a fight")
    every = fields.Whole(
        0, clock.DAY, label="Turns between wandering checks",
        help_text="0 for none. A table with a chance of its own goes by that.",
    )  # fmt: skip
    within = fields.Whole(0, limits.SIDES, label="Monsters wander in on this roll or less")
    sides = fields.Whole(1, limits.SIDES, label="Sides of the die for that roll")
    feet = fields.DiceField(label="How far off they are met, in feet")
    surprise = fields.Whole(0, 6, label="Surprised on this roll of a d6 or less")
    notes = fields.Text(ADVENTURE_TEXT, 8, label="Notes", help_text=_MARKUP)

    def __init__(self, data: Any, adventure: Adventure) -> None:
        own = {name: getattr(adventure, name) for name in ("title", "notes")}
        super().__init__(data, initial=own | asdict(adventure.pace))

    def pace(self) -> Pace:
        return Pace(**{name: self.cleaned_data[name] for name in Pace.__struct_fields__})


class SectionForm(MergingForm):
    title = fields.Line(label="Title", placeholder="Level 2", required=False)
    wandering = forms.ChoiceField(label="Its wandering table", required=False)
    notes = fields.Text(ADVENTURE_TEXT, 8, label="Notes", help_text=_MARKUP)

    def __init__(self, data: Any, adventure: Adventure, section: Section | None) -> None:
        old = section or Section()
        initial = {"title": old.title, "wandering": old.wandering_id or "", "notes": old.notes}
        super().__init__(data, initial=initial)
        found = adventure.tables.values_list("pk", "title", "section__title")
        named = [(pk, f"{title} ({where})" if where else title) for pk, title, where in found]
        self.offer("wandering", [("", "none"), *named])


class RoomNoteForm(MergingForm):
    note = fields.Text(ADVENTURE_TEXT, 3, label="Only GMs see this")


class RoomForm(MergingForm):
    room_key = _key()
    title = fields.Line(label="Title", required=False)
    text = fields.Text(ADVENTURE_TEXT, 12, label="Text", help_text=_MARKUP)
    read = fields.tick(
        "Read a changed text for monsters and treasure", "Your corrections are kept.", initial=True
    )

    def __init__(self, data: Any, room: KeyedRoom) -> None:
        initial = {"room_key": room.key, "title": room.title, "text": room.text, "read": True}
        super().__init__(data, initial=initial)
        self.longest = max(limits.PASTE, len(room.text))

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"]
        if len(text) > self.longest:
            raise forms.ValidationError(f"A room holds {limits.PASTE:,} characters. Split it.")
        return text


class SplitForm(fields.Form):
    start = forms.ChoiceField(
        label="The new room begins with",
        widget=forms.RadioSelect({"class": "options"}),
        error_messages={"required": "Pick a paragraph."},
    )
    room_key = _key()
    title = fields.Line(label="Its title", required=False)

    def __init__(self, data: Any, room: KeyedRoom) -> None:
        super().__init__(
            data, initial={"room_key": rooms.free_key(room.section.adventure, room.key)}
        )
        self.room, starts, at = room, [], 0
        for paragraph in prose.paragraphs(room.text):
            at = room.text.index(paragraph, at)
            starts.append((at, Truncator(paragraph).chars(120)))
            at += len(paragraph)
        self.offer("start", starts[1:])
        self.can_split = len(starts) > 1

    @property
    def rest(self) -> str:
        return self.room.text[int(self.cleaned_data["start"]) :].strip()


class HoardForm(MergingForm):
    lines = fields.Text(limits.NOTES, 8, label="Treasure")

    def __init__(self, data: Any, room: KeyedRoom) -> None:
        self.words, self.hoard = room.section.adventure.campaign.words, room.contents.treasure
        super().__init__(data, initial={"lines": "\n".join(str(find) for find in self.hoard)})
        self.fields["lines"].help_text = f"A line each, or a list: {treasure.example(self.words)}"

    def clean_lines(self) -> list[Find]:
        """A line that is unchanged stays just what it was."""
        hoard, before = [], list(self.hoard)
        for line in filter(None, map(str.strip, self.cleaned_data["lines"].splitlines())):
            if same := next((find for find in before if str(find) == line), None):
                before.remove(same)
            try:
                hoard += [same] if same else treasure.read(line, self.words)
            except Refusal as refusal:
                raise forms.ValidationError(str(refusal)) from refusal
        return hoard


class TableForm(MergingForm):
    title = fields.Line(label="Title")
    die = fields.DiceField(label="Die", required=False)
    rows = fields.Text(limits.PASTE, 10, label="Rows", help_text="A line each: 1-2. 1d6 goblins")
    wandering = fields.tick("It is a table of wandering monsters")
    within = fields.Whole(
        0, limits.SIDES, label="Its own chance: they come on this roll or less", required=False
    )
    sides = fields.Whole(1, limits.SIDES, label="Sides of the die for that roll", required=False)
    turns = fields.Whole(0, clock.WEEK, label="Turns between its checks", required=False)

    def __init__(self, data: Any, table: RollTable | None) -> None:
        initial: dict[str, Any] = {}
        if table:
            initial = {"title": table.title, "die": table.die, "wandering": table.wandering}
            initial["rows"] = table_rows.write_rows(table.rows)
            initial |= asdict(table.chance) if table.chance else {}
        super().__init__(data, initial=initial)

    def clean_rows(self) -> list[tables.TableRow]:
        try:
            rows = table_rows.read_rows(self.cleaned_data["rows"])
            if not self.cleaned_data.get("die"):
                self.cleaned_data["die"] = tables.die_for(rows)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        if len(rows) > TABLE_ROWS:
            raise forms.ValidationError(f"A table has at most {TABLE_ROWS} rows.")
        return rows

    def chance(self) -> Chance | None:
        data = self.cleaned_data
        if data["within"] is None and not data["turns"]:
            return None
        within = 1 if data["within"] is None else data["within"]
        return Chance(within, data["sides"] or 6, data["turns"] or 0)
