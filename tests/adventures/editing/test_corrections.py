"""A correction reaches the room, Restock and the download alike, whatever play has done."""

from itertools import pairwise

import pytest

from adventures.importing import adventure_file
from adventures.models import Section
from tests.adventures.editing.test_editing import edit
from tests.battle import Battle
from tests.visitor import soup

OGRE = "\n\nAn ogre (AC 5, HD 4, hp 20, club 1d10) visits."


def told(groups):
    return [f"{group.count} {group.monster.name.lower()}" for group in groups]


def present(barrow, key):
    return told(barrow.room(key).encounter.monsters)


def downloaded(barrow, key):
    record = adventure_file.parse(adventure_file.dump(barrow.adventure))
    return next(room for room in record.rooms if room.key == key).contents


def retype(barrow, key, old, new):
    edit(barrow, key, text=barrow.room(key).text.replace(old, new))


def flee(gm):
    Battle(gm).end(outcome="fled", defeated=[], flees_to="nowhere")


def move(barrow, key, to):
    room = barrow.room(key)
    form = barrow.gm.form("move-monsters", room)
    barrow.gm.do("move-monsters", room, **form | {"to": barrow.room(to).pk})


@pytest.fixture
def camp(barrow, gm, rolls):
    """The fight in room 4 is running, and one of its four goblins is dead."""
    barrow.do("fight", "4")
    battle = Battle(gm)
    rolls(then=1)
    battle.kill("Goblin 1")
    return battle


def test_a_split_during_the_fight_doubles_nobody(barrow, gm, camp):
    room = barrow.room("4")
    form = gm.form("split-room", room)
    start = soup(gm.get("split-room", room)).select("[name=start]")[0]["value"]

    gm.do("split-room", room, **form | {"start": start})

    assert (form["room_key"], present(barrow, "4"), present(barrow, "4a")) == (["4a"], [], [])
    assert "running fight" in gm.refused("in-room", barrow.room("4a"), do="restock")
    flee(gm)
    assert (present(barrow, "4"), present(barrow, "4a")) == (["3 goblin", "1 mother nettle"], [])
    barrow.do("restock", "4a")
    assert (present(barrow, "4"), present(barrow, "4a")) == ([], ["4 goblins", "1 mother nettle"])


def test_corrections_during_the_fight_outlast_it(barrow, gm, camp):
    retype(barrow, "4", "12 gp.", f"12 gp.{OGRE}")
    retype(barrow, "4", "AC 6 [14]", "AC 4 [16]")

    assert "They join in" in barrow.reads("4")
    flee(gm)

    assert present(barrow, "4") == ["3 goblin", "1 mother nettle", "1 ogre"]
    assert barrow.room("4").encounter.monsters[0].monster.ac_descending == 4
    assert told(downloaded(barrow, "4").monsters) == ["4 goblins", "1 mother nettle", "1 ogre"]


@pytest.mark.parametrize(("undone", "left"), [(False, []), (True, ["3 goblin", "1 mother nettle"])])
def test_those_deleted_during_their_fight_do_not_outlast_it(barrow, gm, camp, undone, left):
    edit(barrow, "4", text="The camp is deserted.")
    if undone:
        gm.do("undo")

    flee(gm)

    assert present(barrow, "4") == left


@pytest.mark.parametrize(
    ("counts", "left"),
    [("3", ["2 goblin"]), ("34", ["3 goblin"]), ("25", ["1 goblins", "3 goblin"])],
)
def test_a_count_corrected_during_the_fight_holds_when_it_ends(barrow, gm, camp, counts, left):
    for was, now in pairwise(f"4{counts}"):
        retype(barrow, "4", f"{was} goblins", f"{now} goblins")

    flee(gm)

    assert present(barrow, "4") == [*left, "1 mother nettle"]


def test_a_correction_after_the_fight_leaves_the_dead_dead(barrow, gm, camp):
    flee(gm)
    encounter = barrow.room("4").encounter
    form = gm.form("edit-encounter", encounter)
    goblins, nettle = form["row"]

    gm.do("edit-encounter", encounter, **form | {f"{goblins}-count": "3", f"{nettle}-hp": "12"})

    assert present(barrow, "4") == ["2 goblin", "1 mother nettle"]
    assert barrow.room("4").encounter.monsters[1].hp_left == (12,)
    barrow.do("restock", "4")
    assert barrow.room("4").encounter.monsters == downloaded(barrow, "4").monsters
    assert present(barrow, "4") == ["3 goblins", "1 mother nettle"]


def test_those_who_joined_in_are_back_home_when_that_is_undone(barrow, camp):
    barrow.do("fight", "1")
    retype(barrow, "4", "140 sp", "150 sp")
    assert present(barrow, "1") == []

    camp.turn("undo")

    assert present(barrow, "1") == ["2 goblins"]


def test_those_who_were_moved_are_corrected_there_and_called_back_by_restock(barrow):
    move(barrow, "1", "5")

    retype(barrow, "1", "2 goblins", "3 goblins")
    assert (present(barrow, "1"), present(barrow, "5")) == ([], ["3 giant rats", "3 goblins"])
    assert told(downloaded(barrow, "5").monsters) == ["3 giant rats"]

    barrow.do("restock", "1")
    assert (present(barrow, "1"), present(barrow, "5")) == (["3 goblins"], ["3 giant rats"])


def test_a_correction_of_visitors_reaches_their_own_room(barrow, gm):
    move(barrow, "1", "2")
    encounter = barrow.room("2").encounter
    form = gm.form("edit-encounter", encounter)

    gm.do("edit-encounter", encounter, **form | {f"{form['row'][0]}-name": "kobolds"})

    assert present(barrow, "2") == told(downloaded(barrow, "1").monsters) == ["2 kobolds"]
    assert downloaded(barrow, "2").monsters == ()


def test_those_at_large_go_with_their_words(barrow, gm):
    barrow.do("fight", "1")
    Battle(gm).kill("Goblin 2")
    Battle(gm).end()
    assert Section.objects.exclude(at_large=[]).exists()

    edit(barrow, "1", text="Nobody is on watch.")

    assert not Section.objects.exclude(at_large=[]).exists()


@pytest.mark.parametrize("where", ["text", "list"])
def test_treasure_that_was_found_is_not_found_again_when_corrected(barrow, gm, where):
    barrow.enter("4")
    barrow.do("found", "4")

    if where == "text":
        retype(barrow, "4", "140 sp", "150 sp")
    else:
        gm.do("room-treasure", barrow.room("4"), lines="150 sp\n12 gp")

    assert list(map(str, barrow.room("4").encounter.unfound)) == ["10 sp"]
    assert list(map(str, downloaded(barrow, "4").treasure)) == ["150 sp", "12 gp"]
    barrow.do("found", "4")
    assert sum(item.count for item in gm.campaign.items.filter(name="sp")) == 150


def test_an_answer_is_kept_by_a_download(barrow, gm):
    edit(barrow, "2", text="The door (AC 5, hp 20) is barred.")
    (doubt,) = barrow.room("2").doubts

    gm.do("arrange-room", barrow.room("2"), do="answer", doubt=doubt.id, answer="y")

    room = adventure_file.parse(adventure_file.dump(barrow.adventure)).rooms[1]
    assert (room.doubts, room.answers, len(room.contents.monsters)) == ((), {doubt.id: "y"}, 1)
    again = {"do": "answer", "doubt": doubt.id, "answer": "y"}
    assert "settled already" in gm.refused("arrange-room", barrow.room("2"), **again)
