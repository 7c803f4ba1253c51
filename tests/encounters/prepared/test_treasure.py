"""An encounter's treasure is found once, and the pile stays where it was left."""

import pytest

from characters.items import inventory
from characters.models import Item, Spell
from encounters.prepared import prepared
from readers import statlines
from readers.modules import read_list
from rules.monsters.stats import Group
from tests.battle import GOBLINS, Battle
from tests.characters.holdings import in_pile, lying
from tests.visitor import toast


def a_room(campaign, treasure="", monsters=GOBLINS):
    groups = [Group(reading.monster, reading.count) for reading in statlines.read(monsters)]
    room = prepared.unsaved(campaign, "Den", groups, read_list(treasure) if treasure else ())
    room.save()
    return room


def test_a_rooms_encounter_is_on_no_list_and_goes_only_with_its_room(gm):
    room = a_room(gm.campaign)

    assert "Den" not in gm.reads("encounters") + gm.reads("fight")
    assert "Delete the room" in gm.refused("delete-encounter", room)
    assert "Move the room" in gm.refused("arrange-encounter", room, do="up")


def test_rolled_and_each_amounts_are_rolled_when_found(gm, rolls):
    room = a_room(gm.campaign, "2d6 gp, each has 1d6 sp, 2 rubies worth 50 gp each")
    rolls(3, 4, 1, 2, 6)

    assert toast(gm.do("drop-treasure", room)) == "The party finds 7 gp, 9 sp, 2 rubies."


def test_each_counts_the_monsters_that_were_met(gm, mara, rolls):
    room = a_room(gm.campaign, "each has 2 gp", GOBLINS.replace("3 ", "2d4 ", 1))
    rolls(4, 3)
    gm.do("start-encounter", room)
    Battle(gm).end()

    gm.do("drop-treasure", room)

    assert lying(gm.campaign) == ["14 gp"]


@pytest.mark.parametrize(
    ("fled", "said"), [(2, "The party finds 2 gp."), (3, "Its carriers got away.")]
)
def test_survivors_that_are_kept_have_what_they_carried_off(gm, mara, fled, said):
    den = a_room(gm.campaign, "each has 2 gp")
    gm.do("start-encounter", den)
    battle = Battle(gm)
    for number in range(1, 4):
        battle.rule("withdrew" if number <= fled else "surrendered", f"Goblin {number}")
    battle.end(keep_survivors="on")

    assert toast(gm.do("drop-treasure", den)) == said
    gm.do("drop-treasure", prepared.listed(gm.campaign).get())
    assert lying(gm.campaign) == ["6 gp"]


def test_a_scroll_gets_its_spell_from_the_list_or_else_only_a_name(gm):
    Spell.objects.create(name="Summon Goose", level=3)

    gm.do("drop-treasure", a_room(gm.campaign, "scroll of summon goose, scroll of Hush"))

    spells = [item.spell for item in Item.objects.filter(wearer=None)]
    assert [(spell.name, spell.level) for spell in spells] == [("Summon Goose", 3), ("Hush", 1)]


def test_treasure_added_after_the_drop_arrives_and_nothing_arrives_twice(gm):
    room = a_room(gm.campaign, "35 gp")
    gm.do("drop-treasure", room)

    gm.do("add-treasure", room, kind="gear", name="idol")
    gm.do("arrange-encounter", room, do="unplayed")
    gm.do("drop-treasure", room)
    gm.do("arrange-encounter", room, do="unplayed")

    assert "found already" in gm.refused("drop-treasure", room)
    assert lying(gm.campaign) == ["35 gp", "idol"]


def test_unplayed_brings_back_the_monsters_that_were_there_at_first(campaign):
    room = a_room(campaign)
    at_first = room.monsters
    prepared.leave(room, at_first[:1] * 2)
    prepared.leave(room, ())
    assert (room.monsters, room.stocked_groups) == ((), at_first)

    prepared.set_played(room, False)

    assert room.monsters == at_first


@pytest.mark.parametrize("visits", [1, 2])
def test_a_pile_that_is_left_is_there_on_return_and_nowhere_else(campaign, visits):
    here, there = a_room(campaign), a_room(campaign)
    book = in_pile(campaign, kind="book", name="Book of Hush", ready_at=144, earns_xp=False)

    for _ in range(visits):
        prepared.leave_pile(here)
        prepared.take_up_pile(there)
        assert lying(campaign) == []
        prepared.take_up_pile(here)
        prepared.take_up_pile(here)

    [back] = inventory.pile(campaign).items()
    assert (back.uid, back.ready_at, back.earns_xp) == (book.uid, 144, False)
