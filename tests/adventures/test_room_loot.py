"""Finding a room's treasure, handing it out, and leaving things there."""

from characters.models import Item
from tests.characters.holdings import carried, lying
from tests.factories import ItemFactory
from tests.visitor import soup


def buttons(gm, barrow, selector):
    page = soup(gm.get("adventure", room=barrow.room("4").pk))
    return {button.text: button["value"] for button in page.select(selector)}


def test_each_cache_is_found_alone_and_once(barrow, gm):
    barrow.enter("4")
    gold = buttons(gm, barrow, "[name=cache]")["12 gp"]

    gm.do("in-room", barrow.room("4"), cache=gold)
    assert lying(gm.campaign) == ["12 gp"]
    assert "found or changed" in gm.refused("in-room", barrow.room("4"), cache=gold)

    barrow.do("found", "4")
    assert lying(gm.campaign) == ["12 gp", "140 sp"]


def test_a_find_is_handed_out_from_the_room(barrow, gm, humphrey):
    barrow.enter("4")
    barrow.do("found", "4")
    gold = Item.objects.get(name="gp")

    gm.do("take", gold, to=buttons(gm, barrow, f"#item-{gold.pk} [name=to]")["Humphrey"])

    assert carried(humphrey) == ["12 gp"]


def test_what_is_dropped_lies_in_the_room_as_the_same_item(barrow, gm, player, humphrey):
    sword = humphrey.gear[1]
    assert "Throw away for good" in player.reads("item", sword)
    barrow.enter("4")
    assert "Drop it here" in player.reads("item", sword)

    player.do("drop", sword)
    barrow.enter("2")
    assert "Left here: sword" in barrow.reads("4")
    assert player.post("take", sword, to=humphrey.pk).status_code == 404

    barrow.enter("4")
    player.do("take", sword, to=humphrey.pk)
    assert carried(humphrey) == ["sword"]


def test_undoing_a_return_leaves_the_loot_in_its_room(barrow, gm):
    barrow.enter("4")
    barrow.do("found", "4")
    barrow.enter("2")
    barrow.enter("4")

    barrow.undo()

    assert (lying(gm.campaign), lying(gm.campaign, "floor")) == ([], ["140 sp", "12 gp"])


def test_loot_outlasts_the_merging_and_deleting_of_its_room(barrow, gm, humphrey):
    barrow.enter("4")
    gm.do("drop", ItemFactory(character=humphrey))
    barrow.enter("1")

    gm.do("arrange-room", barrow.room("4"), do="merge")
    assert "Left here: rope" in barrow.reads("3")
    gm.do("arrange-room", barrow.room("3"), do="delete")

    assert lying(gm.campaign) == ["rope"]
