"""One character's slots, items and tiny things."""

import pytest

from characters.models import Spell
from rules import limits
from tests.characters.holdings import COINS, carried, slots
from tests.factories import ItemFactory
from tests.visitor import form_values, soup, text, toast


def change(visitor, item, **changes):
    return visitor.post("change-item", item, **visitor.form("change-item", item) | changes)


def test_each_item_takes_a_slot_and_a_refusal_says_what_would_fit(player, humphrey):
    def torches(count):
        return player.post("add-item", humphrey, kind="gear", name="torch", count=count)

    torches(6)
    assert "Humphrey has room for 2 more items, not 3." in text(torches(3))
    torches(2)
    assert "all 8 slots are used" in text(torches(""))

    assert carried(humphrey) == ["torch"] * 8
    assert slots(player, humphrey) == "8 of 8"


def test_250_coins_are_one_slot_251_are_two_and_a_billion_are_refused(player, humphrey):
    player.do("add-item", humphrey, **COINS, count="250")
    assert slots(player, humphrey) == "1 of 8"

    player.do("add-item", humphrey, **COINS, count="1")
    assert slots(player, humphrey) == "2 of 8"
    assert "Pouch 250 of 250 Pouch 1 of 250" in player.reads("sheet", humphrey)

    said = player.refused("add-item", humphrey, **COINS, count="1,000,000,000")
    assert "room for 1,749 more tiny things, not 1,000,000,000" in said
    assert carried(humphrey) == ["251 gold pieces"]


def test_unlike_tiny_things_share_a_pouch_and_like_ones_a_heap(player, humphrey):
    player.do("add-item", humphrey, **COINS, count=150)
    player.do("add-item", humphrey, kind="tiny", name=" Gold  Pieces", value="1.00 GP", count=50)
    player.do("add-item", humphrey, kind="tiny", name="gems", value="10", count=50)

    assert carried(humphrey) == ["200 gold pieces", "50 gems"]
    assert slots(player, humphrey) == "1 of 8"


def test_a_full_pack_still_takes_coins_into_its_open_pouch(player, humphrey):
    ItemFactory.create_batch(7, character=humphrey)
    ItemFactory(character=humphrey, **COINS, count=200)

    assert "all 8 slots are used" in player.refused("add-item", humphrey, kind="potion")
    player.do("add-item", humphrey, **COINS, count=50)
    assert slots(player, humphrey) == "8 of 8"


def test_0_coins_save_and_leave_no_heap(player, humphrey):
    player.do("add-item", humphrey, **COINS, count="0")
    assert carried(humphrey) == []

    change(player, ItemFactory(character=humphrey, **COINS, count=9), count="0")
    assert slots(player, humphrey) == "0 of 8"


def test_spare_plate_mail_takes_a_slot_and_changes_no_ac(player, humphrey):
    player.do("add-item", humphrey, kind="gear", name="plate mail")

    assert slots(player, humphrey) == "1 of 8"
    assert "15 AC chainmail" in player.reads("sheet", humphrey)


def test_no_change_of_armour_or_level_copies_or_loses_an_item(gm, humphrey):
    chainmail = humphrey.gear[0]
    items = ItemFactory.create_batch(7, character=humphrey)
    items.append(ItemFactory(character=humphrey, **COINS, count=10))

    gm.do("gear", humphrey, **gm.form("gear", humphrey) | {"armour": "plate"})
    assert slots(gm, humphrey) == "9 of 6"
    assert "Overloaded" in gm.reads("sheet", humphrey)
    assert "is overloaded" in gm.refused("add-item", humphrey, **COINS, count=1)

    gm.do("correct", humphrey, **gm.form("correct", humphrey) | {"level": "9"})
    assert slots(gm, humphrey) == "9 of 12"
    assert list(humphrey.items.all()) == [chainmail, *items]


def test_dropping_one_of_two_alike_drops_that_one_and_only_once(player, humphrey):
    first, second = ItemFactory.create_batch(2, character=humphrey)

    assert toast(player.do("drop", second)) == "Humphrey drops rope."

    assert text(player.post("drop", second)) == "That is no longer there."
    assert list(humphrey.items.all()) == [first]


def test_spending_needs_a_count_that_is_there(player, humphrey):
    purse = ItemFactory(character=humphrey, **COINS, count=30)

    assert player.refused("drop", purse) == "Say how many of the 30 gold pieces."
    assert player.refused("drop", purse, count=31) == "There are only 30 gold pieces, not 31."
    assert "whole number from 1" in player.refused("drop", purse, count=-5)
    assert toast(player.do("drop", purse, count=12)) == "Humphrey spends 12 gold pieces."
    assert carried(humphrey) == ["18 gold pieces"]


def test_an_item_is_renamed_and_revalued_even_in_an_overloaded_pack(player, humphrey):
    first, *_ = ItemFactory.create_batch(9, character=humphrey)

    change(player, first, name="silk rope", value="1,200.5")

    assert "silk rope 1,200 gp 5 sp" in player.reads("sheet", humphrey)
    assert player.form("change-item", first)["value"] == ["1200.5"]


def test_a_heap_grows_only_within_the_slots(player, humphrey):
    purse = ItemFactory(character=humphrey, **COINS, count=30)

    assert "room for 1,970 more" in text(change(player, purse, count="2001"))
    change(player, purse, count="2000")
    assert slots(player, humphrey) == "8 of 8"


def test_a_heap_renamed_to_its_like_joins_it(player, humphrey):
    ItemFactory(character=humphrey, **COINS, count=30)
    misspelt = ItemFactory(character=humphrey, **COINS | {"name": "gold peices"}, count=5)

    change(player, misspelt, name="gold pieces")

    assert carried(humphrey) == ["35 gold pieces"]


def test_a_form_left_open_does_not_undo_a_gift(player, fellow, humphrey, mara):
    purse = ItemFactory(character=humphrey, **COINS, count=30)
    opened = player.form("change-item", purse)
    fellow.do("give", ItemFactory(character=mara, **COINS, count=5), to=humphrey.pk)

    player.do("change-item", purse, **opened | {"name": "crowns"})

    assert carried(humphrey) == ["35 crowns"]


def test_scrolls_books_and_potions_name_themselves(gm, humphrey):
    spell = Spell.objects.create(name="Summon Goose", level=2)

    gm.do("add-item", humphrey, kind="scroll", spell=spell.pk)
    gm.do("add-item", humphrey, kind="book", spell="other", spell_name="Hush", level=3)
    gm.do("add-item", humphrey, kind="potion", healing="2d4 + 1")

    assert (
        "Scroll of Summon Goose level 2 Book of Hush level 3 Healing potion heals 2d4+1"
        in gm.reads("sheet", humphrey)
    )


@pytest.mark.parametrize(
    ("bad_input", "words"),
    [
        ({"name": " "}, "Give it a name"),
        ({"name": "x" * (limits.NAME + 1)}, f"at most {limits.NAME}"),
        ({"kind": "mount"}, "valid choice"),
        ({"count": "-1"}, "whole number from 0"),
        ({"count": "a few"}, "“a few” is not"),
        ({"value": "1,5"}, "Write it like 120 or 0.5"),
        ({"value": "0.001"}, "Write it like 120 or 0.5"),
        ({"value": "NaN"}, "is not gold pieces"),
        ({"value": "1000001"}, "at most 1,000,000 gp"),
        ({"kind": "potion", "healing": "1000d1000"}, "too much to roll"),
        ({"kind": "scroll"}, "Pick its spell"),
        ({"kind": "scroll", "spell": "other"}, "Pick again"),
    ],
)
def test_a_bad_item_is_explained_and_keeps_what_was_typed(player, humphrey, bad_input, words):
    typed = {"kind": "gear", "name": "idol", "count": "2"} | bad_input

    response = player.post("add-item", humphrey, **typed)

    assert response.status_code == 422
    assert words in text(response)
    assert form_values(soup(response).form)["count"] == [typed["count"]]
    assert carried(humphrey) == []
