"""Brings an older campaign file to today's shape.

A new field with a default needs nothing here. One that is dropped, renamed or changed in meaning
gets a line in the step that leads to the version that changed it.
"""

from collections import Counter
from collections.abc import Callable
from importlib import import_module
from typing import Any

import msgspec
from msgspec.structs import replace

from readers.statlines import mended, with_powers
from rules.errors import Malformed
from rules.monsters.stats import Group
from searchers.storage.campaign_file import format

# A file or one of its records as plain JSON, not checked yet.
Plain = dict[str, Any]


def records(file: Plain, *path: str) -> list[Plain]:
    """The list of records at a path such as `"more", "rooms"`, which a file may leave out."""
    for key in path[:-1]:
        file = file.get(key, {})
    found: list[Plain] = file.get(path[-1], [])
    return found


def _to_version_3(file: Plain) -> None:
    """Version 3 may leave out any column that has a default."""
    for adventure in records(file, "more", "adventures"):
        adventure.pop("open_titles", None)
    _number_rooms(file)
    _make_items(file)
    _tie_rooms(file)


def _tie_rooms(file: Plain) -> None:
    """Rooms' monsters and treasure get their origins, just as in the database."""
    change = import_module("adventures.migrations.0004_one_room")
    encounters, sections = file["encounters"], records(file, "more", "sections")
    for encounter in encounters:
        encounter["monsters"] = encounter.pop("groups", [])
    rooms = [
        (room, encounters[room["encounter"]], sections[room["section"]]["adventure"])
        for room in records(file, "more", "rooms")
    ]
    own = {room["encounter"]: encounter for room, encounter, _ in rooms}
    fought_in = [own.get(fight.get("encounter")) for fight in file["fights"]]
    running = fought_in[-1] if fought_in and file["fights"][-1]["outcome"] == "running" else None
    change.upgrade_campaign(rooms, sections, fought_in, running)
    for encounter in encounters:
        encounter["groups"] = encounter.pop("monsters")
    for fight in file["fights"]:
        fight.get("ending", {}).pop("room_held", None)


def _make_items(file: Plain) -> None:
    """Gear becomes items, and treasure takes its one shape, just as in the database."""
    change = import_module("encounters.migrations.0008_one_item")
    remembered = file.get("more", {}).pop("worn", [])
    for at, character in enumerate(file["characters"]):
        gear = {name: character.pop(name) for name in change.GEAR if name in character}
        own = [worn for worn in remembered if worn["character"] == at]
        character["worn"] = change.worn_items(gear, file.get("kit"), own, at)
        character["pack"] = list(map(change.left_item, records(character, "pack")))
    for store in ("pile", "stash"):
        file[store] = list(map(change.left_item, file[store]))
    for encounter in file["encounters"]:
        dropped = encounter.pop("treasure_dropped", False)
        encounter["treasure"] = [
            change.find(old, dropped) for old in records(encounter, "treasure")
        ]
        encounter["left_behind"] = list(map(change.left_item, records(encounter, "left_behind")))
    for fight in file["fights"]:
        for step in records(fight, "steps"):
            if step.get("spent"):
                step["spent"] = change.spent(step["spent"])


def _number_rooms(file: Plain) -> None:
    """Numbers the rooms already entered in the log's order, with any that it lacks last."""
    order: dict[str, int] = {}
    for line in records(file, "log"):
        for event in records(line, "events"):
            if event["type"] == "entered":
                order.setdefault(event["room"], len(order))

    def when_entered(room: Plain) -> int:
        return order.get(file["encounters"][room["encounter"]]["name"], len(order))

    counts: Counter[int] = Counter()
    entered = [room for room in records(file, "more", "rooms") if room.get("visited")]
    for room in sorted(entered, key=when_entered):
        adventure = file["more"]["sections"][room["section"]]["adventure"]
        counts[adventure] += 1
        room["number"] = counts[adventure]


# By the version that each leads to.
STEPS: dict[int, Callable[[Plain], None]] = {3: _to_version_3}


def reshape(data: bytes, version: int) -> bytes:
    """Changes the JSON of an older file so that today's structs can decode it."""
    due = [step for leads_to, step in STEPS.items() if version < leads_to]
    if not due:
        return data
    file = msgspec.json.decode(data)
    try:
        for step in due:
            step(file)
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise Malformed(f"It does not have the shape of version {version}.") from error
    return msgspec.json.encode(file)


def fill_in(file: format.CampaignFile) -> None:
    """Works out what an older file did not store, once the file is decoded and checked."""
    if file.version < 3:
        reread = with_powers if file.version == 1 else mended

        def in_groups(groups: tuple[Group, ...]) -> tuple[Group, ...]:
            return tuple(replace(group, monster=reread(group.monster)) for group in groups)

        file.monsters = [reread(monster) for monster in file.monsters]
        for encounter in file.encounters:
            encounter.groups = in_groups(encounter.groups)
            encounter.stocked = encounter.stocked and in_groups(encounter.stocked)
    file.version = format.VERSION
