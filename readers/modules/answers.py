"""What the GM has taught the reader, and answers to doubts put into effect."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from readers.modules.places import LineId
from readers.modules.values import (
    Action,
    AddMonster,
    AddTreasure,
    Doubt,
    KeyedRoom,
    MakeKey,
    NoRoom,
    RemoveMonster,
    RemoveTreasure,
)


class Lessons(Struct, frozen=True, omit_defaults=True):
    # Lines that begin a room. Others that are printed like them follow.
    keys: frozenset[LineId] = frozenset()
    not_keys: frozenset[LineId] = frozenset()
    # The key of each answer, by its doubt's id.
    answers: dict[str, str] = {}

    def with_key(self, line: LineId) -> "Lessons":
        return replace(self, keys=self.keys | {line}, not_keys=self.not_keys - {line})

    def without_key(self, *lines: LineId) -> "Lessons":
        return replace(self, keys=self.keys - {*lines}, not_keys=self.not_keys | {*lines})

    def with_answer(self, doubt: Doubt, key: str) -> "Lessons":
        lessons = replace(self, answers=self.answers | {doubt.id: key})
        for action in doubt.actions(key):
            if isinstance(action, MakeKey):
                lessons = lessons.with_key(action.line)
            elif isinstance(action, NoRoom):
                lessons = lessons.without_key(*action.lines)
        return lessons


def answered(room: KeyedRoom, answers: Mapping[str, str]) -> KeyedRoom:
    """The room with those answers applied to its contents, and their doubts gone."""
    settled = [doubt for doubt in room.doubts if doubt.id in answers]
    if not settled:
        return room
    for doubt in settled:
        for action in doubt.actions(answers[doubt.id]):
            room = _applied(room, action)
    return replace(room, doubts=tuple(doubt for doubt in room.doubts if doubt.id not in answers))


def _applied(room: KeyedRoom, action: Action) -> KeyedRoom:
    match action:
        case AddMonster(occupant):
            return replace(room, monsters=(*room.monsters, occupant))
        case RemoveMonster(words):
            return replace(room, monsters=tuple(m for m in room.monsters if m.words != words))
        case AddTreasure(found):
            return replace(room, finds=(*room.finds, found))
        case RemoveTreasure(words):
            return replace(room, finds=tuple(f for f in room.finds if f.words != words))
    return room
