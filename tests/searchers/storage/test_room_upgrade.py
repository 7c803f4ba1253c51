"""The starter dungeon as it was played with the second release, before rooms had ties.

Room 4 has a renamed monster and an added key, its treasure is found and left, and its fight is
running with one goblin dead. Room 5's rats were moved to room 3. One of room 1's goblins lives.
"""

import gzip
from pathlib import Path

from adventures.importing import adventure_file
from adventures.models import KeyedRoom
from tests.battle import Battle
from tests.searchers.storage import tour

PLAYED = Path(__file__).parents[2] / "frozen" / "rooms"


def file_of(name):
    return gzip.decompress((PLAYED / f"{name}.json.gz").read_bytes())


def told(groups):
    return [f"{group.count} {group.monster.name}" for group in groups]


def test_a_released_room_keeps_its_corrections_its_dead_and_its_fight(importer):
    gm = tour.load(importer, file_of("campaign"))

    def room(key):
        return KeyedRoom.objects.get(encounter__campaign=gm.campaign, key=key)

    def retype(key, old, new):
        typed = {"text": room(key).text.replace(old, new)}
        gm.do("edit-room", room(key), **gm.form("edit-room", room(key)) | typed)

    retype("4", "140 sp", "150 sp")
    retype("4", "HD 2, hp 9", "HD 3, hp 9")
    retype("1", "2 goblins", "3 goblins")
    Battle(gm).end(outcome="fled", defeated=[], flees_to="nowhere")
    gm.do("in-room", room("5"), do="restock")

    assert told(room("4").contents.monsters) == ["4 goblins", "1 Old Nettle"]
    assert told(room("4").encounter.monsters) == ["3 Goblin", "1 Old Nettle"]
    assert room("4").contents.monsters[1].monster.hit_dice.level == 3
    assert list(map(str, room("4").contents.treasure)) == ["150 sp", "12 gp", "silver key (5 gp)"]
    assert list(map(str, room("4").encounter.unfound)) == ["10 sp"]
    assert told(room("1").encounter.monsters) == ["1 Goblin", "1 goblins"]
    assert (told(room("3").encounter.monsters), told(room("5").encounter.monsters)) == (
        [],
        ["3 giant rats"],
    )


def test_a_released_adventure_file_ties_what_was_read_and_not_what_was_added():
    camp = adventure_file.parse(file_of("adventure")).rooms[3]

    assert told(camp.contents.monsters) == ["4 goblins", "1 Old Nettle"]
    assert told(tie.read for tie in camp.ties.monsters) == ["4 goblins", "1 Mother Nettle"]
    tied = [tie.read.origin for tie in (*camp.ties.monsters, *camp.ties.treasure)]
    stocked = (*camp.contents.monsters, *camp.contents.treasure)
    assert [thing.origin in tied for thing in stocked] == [True, True, True, True, False]
