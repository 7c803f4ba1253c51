"""A module as it awaits review: what was read, and what the GM has made of it."""

from msgspec import Struct
from msgspec.structs import replace

from adventures.editing import rewriting
from adventures.importing.records import AdventureRecord
from adventures.limits import ADVENTURE_PICTURES, REVIEW_STEPS
from adventures.room import Room
from readers.modules import Doubt, Frame, Lessons, LineId, PageLine
from readers.modules.printed import Box
from rules.errors import Illegal


class Cutting(Struct, frozen=True):
    """A part of a page that becomes a map."""

    page: int
    box: Box

    @property
    def name(self) -> str:
        box = self.box
        return f"{self.page} {box.left} {box.top} {box.right} {box.bottom}"


class Choices(Struct, frozen=True):
    # A change to either of the first two has the module read again.
    left_out: tuple[int, ...] = ()
    lessons: Lessons = Lessons()
    # Those that leave the list of rooms as it is, by their doubts' ids.
    answers: dict[str, str] = {}
    maps: tuple[Cutting, ...] = ()

    def with_key(self, line: LineId) -> "Choices":
        return replace(self, lessons=self.lessons.with_key(line))

    def without_key(self, line: LineId) -> "Choices":
        """A line that was taught is only forgotten, and so are those that followed it."""
        if line in self.lessons.keys:
            return replace(self, lessons=replace(self.lessons, keys=self.lessons.keys - {line}))
        return replace(self, lessons=self.lessons.without_key(line))

    def with_answer(self, doubt: Doubt, key: str) -> "Choices":
        if not any(answer.key == key for answer in doubt.answers):
            raise Illegal("That is no answer to the question.")
        if doubt.kind == "rooms" and doubt.actions(key):
            return replace(self, lessons=self.lessons.with_answer(doubt, key))
        return replace(self, answers=self.answers | {doubt.id: key})

    def with_map(self, cutting: Cutting) -> "Choices":
        if len(self.maps) >= ADVENTURE_PICTURES:
            raise Illegal(f"An adventure has at most {ADVENTURE_PICTURES} pictures.")
        return replace(self, maps=tuple(dict.fromkeys((*self.maps, cutting))))


class Pending(Struct):
    # As it was read, before the answers about contents.
    as_read: AdventureRecord
    file_name: str = ""
    warnings: tuple[str, ...] = ()
    pages: int = 1
    is_pdf: bool = False
    # An adventure file has none of these four.
    lines: tuple[PageLine, ...] = ()
    loose: tuple[Frame, ...] = ()
    tabled: tuple[Frame, ...] = ()
    asked: tuple[Doubt, ...] = ()
    choices: Choices = Choices()
    earlier: tuple[Choices, ...] = ()
    # What the form last said, where that is not what was read.
    title: str = ""
    unticked: frozenset[int] = frozenset()
    # How many times it has been read.
    readings: int = 0

    @property
    def record(self) -> AdventureRecord:
        sections = [
            replace(section, rooms=[self._answered(room) for room in section.rooms])
            for section in self.as_read.sections
        ]
        return replace(self.as_read, title=self.title or self.as_read.title, sections=sections)

    def _answered(self, room: Room) -> Room:
        for name in dict.fromkeys(doubt.id for doubt in room.doubts):
            if name in self.choices.answers:
                room = rewriting.answered(room, name, self.choices.answers[name])
        return room

    @property
    def questions(self) -> tuple[Doubt, ...]:
        return tuple(doubt for doubt in self.asked if doubt.id not in self.choices.answers)

    @property
    def ticked(self) -> set[int]:
        return set(range(len(self.as_read.sections))) - self.unticked

    def doubt(self, name: str) -> Doubt:
        waiting = (doubt for room in self.record.rooms for doubt in room.doubts)
        for doubt in (*self.questions, *waiting):
            if doubt.id == name:
                return doubt
        raise Illegal("That question is settled already.")

    def choosing(self, choices: Choices) -> "Pending":
        if choices == self.choices:
            return self
        return replace(self, choices=choices, earlier=(*self.earlier, self.choices)[-REVIEW_STEPS:])

    def taken_back(self) -> "Pending":
        if not self.earlier:
            raise Illegal("There is nothing to take back.")
        return replace(self, choices=self.earlier[-1], earlier=self.earlier[:-1])
