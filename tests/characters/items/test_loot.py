"""The pile, the stash, and things changing hands."""

import pytest

from characters.models import Item, Spell
from tests.characters.holdings import COINS, carried, in_pile, lying, slots
from tests.factories import CharacterFactory, ItemFactory
from tests.visitor import soup, toast


def test_the_gm_drops_treasure_and_a_player_takes_it_in_one_tap(gm, player, humphrey):
    assert toast(gm.do("add-loot", kind="gear", name="idol", count=2)) == "The party finds idol ×2."
    assert "Loot on the floor: 2" in player.reads("sheet", humphrey)
    button = soup(player.get("loot")).select_one("#pile li button")

    player.client.post(button.find_parent("form")["action"], {button["name"]: button["value"]})

    assert (carried(humphrey), lying(gm.campaign)) == (["idol"], ["idol"])
    assert "Humphrey takes idol from the pile." in gm.reads("log")


@pytest.mark.parametrize(
    ("thing", "words"),
    [
        (COINS | {"count": 10**9}, "at most 1,000,000"),
        ({"kind": "gear", "name": "torch", "count": 101}, "at most 100"),
        (COINS | {"count": 0}, "Type what was found"),
    ],
)
def test_too_much_treasure_or_none_is_refused(gm, thing, words):
    assert words in gm.refused("add-loot", **thing)
    assert lying(gm.campaign) == []


def test_random_magic_comes_from_the_spell_list(gm):
    Spell.objects.all().delete()
    assert "spell list is empty" in gm.refused("random-loot", kind="book")
    Spell.objects.create(name="Hush")

    gm.do("random-loot", kind="book")
    gm.do("random-loot", kind="scroll")

    assert lying(gm.campaign) == ["Book of Hush", "Scroll of Hush"]


def test_the_slower_of_two_hands_is_told_who_has_it(campaign, player, fellow, humphrey, mara):
    idol = in_pile(campaign, name="idol")

    player.do("take", idol, to=humphrey.pk)

    assert fellow.refused("take", idol, to=mara.pk) == "Too late: Humphrey has it."
    assert (carried(humphrey), carried(mara)) == (["idol"], [])


def test_part_of_a_heap_is_taken_and_the_rest_stays(campaign, player, fellow, humphrey, mara):
    heap = in_pile(campaign, **COINS, count=3000)

    assert "room for 2,000 more" in player.refused("take", heap, to=humphrey.pk)
    player.do("take", heap, to=humphrey.pk, count="2,000")

    assert "only 1,000 gold pieces" in fellow.refused("take", heap, to=mara.pk, count=1001)
    assert (carried(humphrey), lying(campaign)) == (["2,000 gold pieces"], ["1,000 gold pieces"])


def test_a_player_takes_only_for_their_own_and_destroys_nothing_of_the_partys(
    campaign, player, humphrey, mara
):
    idol = in_pile(campaign, name="idol")

    assert "cannot go there" in player.refused("take", idol, to=mara.pk)
    assert player.post("drop", idol).status_code == 403
    assert player.post("give", ItemFactory(character=mara), to=humphrey.pk).status_code == 403
    assert (carried(humphrey), lying(campaign)) == ([], ["idol"])


def test_a_used_book_that_is_handed_over_is_on_one_sheet_and_still_used(
    gm, player, fellow, humphrey, mara
):
    gm.do("add-item", humphrey, kind="book", spell="other", spell_name="Hush")
    book = humphrey.items.get()
    player.do("read", book, **player.form("read", book))

    said = toast(player.do("give", book, to=mara.pk))
    fellow.do("change-item", book, name="Mara's book")

    assert said == "Humphrey hands Book of Hush to Mara."
    assert (carried(humphrey), carried(mara)) == ([], ["Mara's book"])
    assert "Mara's book used today" in fellow.reads("sheet", mara)


def test_a_gift_needs_room_and_someone_there_to_take_it(campaign, player, humphrey, mara):
    rope = ItemFactory(character=humphrey)
    ItemFactory.create_batch(8, character=mara)
    absent = CharacterFactory(campaign=campaign, status="prisoner")

    assert "Mara has no room" in player.refused("give", rope, to=mara.pk)
    assert "there already" in player.refused("give", rope, to=humphrey.pk)
    assert "Pick who gets it" in player.refused("give", rope)
    for nobody in (absent.pk, CharacterFactory().pk, "moon"):
        assert "cannot go there" in player.refused("give", rope, to=nobody)
    assert carried(humphrey) == ["rope"]


def test_the_stash_takes_no_slots_and_anyone_fetches_from_it(player, fellow, humphrey, mara):
    idol = ItemFactory(character=humphrey, name="idol", value=1500)

    player.do("give", idol, to="stash")
    assert slots(player, humphrey) == "0 of 8"
    assert "The stash at home 1,500 gp" in fellow.reads("loot")

    fellow.do("take", idol, to=mara.pk)
    assert (carried(mara), lying(mara.campaign, "stash")) == (["idol"], [])


def test_only_what_is_carried_goes_home(gm, humphrey):
    idol = in_pile(gm.campaign, name="idol")
    captives = ItemFactory(character=humphrey)
    gm.do("status", humphrey, status="prisoner")

    assert "cannot go there" in gm.refused("take", idol, to="stash")
    assert gm.post("give", idol, to="stash").status_code == 404
    assert "not with the party" in gm.refused("give", captives, to="stash")
    assert lying(gm.campaign, "stash") == []


def test_leaving_the_pile_spares_packs_and_the_stash(gm, humphrey):
    in_pile(gm.campaign, name="idol")
    gm.do("give", ItemFactory.create_batch(2, character=humphrey)[0], to="stash")

    gm.do("leave-pile")

    assert sorted(Item.objects.filter(wearer=None).values_list("holder", flat=True)) == [
        "pack",
        "stash",
    ]
    assert gm.refused("leave-pile") == "The pile is empty."


def test_coins_split_evenly_among_those_present_and_the_rest_stays(player, humphrey, mara):
    retired = CharacterFactory(campaign=player.campaign, status="retired")
    in_pile(player.campaign, **COINS, count=101)
    in_pile(player.campaign, kind="tiny", name="gems", value=50, count=4)

    said = toast(player.do("split-coins"))

    assert said == "Everyone takes 2 gems, 50 gold pieces from the pile."
    assert sorted(carried(humphrey)) == sorted(carried(mara)) == ["2 gems", "50 gold pieces"]
    assert (carried(retired), lying(player.campaign)) == ([], ["1 gold piece"])
    assert "Nothing can be split evenly among 2" in player.refused("split-coins")


def test_a_full_pack_leaves_its_own_share_and_the_dearest_go_first(player, humphrey, mara):
    ItemFactory.create_batch(7, character=mara)
    in_pile(player.campaign, kind="tiny", name="copper", value="0.01", count=1000)
    in_pile(player.campaign, **COINS, count=400)

    assert toast(player.do("split-coins")).endswith("Mara has no room for more.")

    assert carried(humphrey) == ["200 gold pieces", "500 copper"]
    assert carried(mara)[7:] == ["200 gold pieces", "50 copper"]
    assert lying(player.campaign) == ["450 copper"]


def test_splitting_can_leave_someone_out(player, humphrey, mara):
    odo = CharacterFactory(campaign=player.campaign, name="Odo")
    in_pile(player.campaign, **COINS, count=100)

    said = toast(player.do("split-coins", without=mara.pk))

    assert said == "Humphrey, Odo each take 50 gold pieces from the pile."
    assert (carried(odo), carried(mara)) == (["50 gold pieces"], [])


def test_the_gear_of_the_dead_goes_to_the_pile_once(gm, humphrey):
    ItemFactory(character=humphrey)
    gm.do("gear", humphrey, **gm.form("gear", humphrey) | {"shield": "on", "bonus1": "1"})
    assert "nothing to take" in gm.refused("strip", humphrey)
    gm.do("status", humphrey, status="dead")

    gm.do("strip", humphrey)
    assert "nothing to take" in gm.refused("strip", humphrey)
    gm.do("status", humphrey, status="active")
    gm.do("status", humphrey, status="dead")
    gm.do("strip", humphrey)

    assert lying(gm.campaign) == ["chainmail", "sword +1", "bow", "rope", "shield"]
    assert carried(humphrey) == []


def test_nothing_changes_hands_during_a_fight(battle, gm, humphrey, mara):
    rope, heap = ItemFactory(character=humphrey), in_pile(gm.campaign, **COINS, count=10)
    fallen = CharacterFactory(campaign=gm.campaign, status="dead")

    said = {
        *(gm.refused("give", rope, to=to) for to in (mara.pk, "pile", "stash")),
        gm.refused("take", heap, to=mara.pk),
        gm.refused("split-coins"),
        gm.refused("strip", fallen),
    }

    assert said == {"Things change hands outside fights. Wait until this one has ended."}
    assert (carried(humphrey), lying(gm.campaign)) == (["rope"], ["10 gold pieces"])
