import pytest

from characters.models import Item, Spell
from rules import effects
from rules.dice import Dice
from rules.items.treasure import of_spell
from tests.factories import ItemFactory
from tests.visitor import form_values, soup

LIGHT = effects.Spell("Light", whole_room=True)
MISSILE = effects.Spell("Missile", fighting=True, danger="person")
HALO = effects.Spell("Halo", fighting=True)
MEND = effects.Spell("Mend", healing=Dice(1, 8))
GOBLINS = ["fGoblin 1", "fGoblin 2", "fGoblin 3"]


def carry(character, spell, *, book=False):
    item = Item.of(of_spell(spell, book=book))
    item.campaign, item.character, item.holder = character.campaign, character, "pack"
    item.save()
    return item


def potion(character, **fields):
    return ItemFactory(character=character, kind="potion", name="Healing potion", **fields)


def in_pack(character):
    return [item.name for item in Item.objects.filter(character=character)]


def hp(character):
    character.refresh_from_db()
    return character.hp


def test_a_scroll_is_used_up_and_its_spell_lasts_the_day(gm, player, humphrey):
    player.do("read", carry(humphrey, LIGHT))

    assert in_pack(humphrey) == []
    assert "Light until the day ends" in player.reads("sheet", humphrey)
    gm.do("pass-time", span="short-rest")
    assert "Light until the day ends" in gm.reads("table")
    gm.do("pass-time", span="night")
    assert "until the day ends" not in gm.reads("table")


def test_a_book_is_read_once_a_day_whoever_holds_it(gm, player, fellow, humphrey, mara):
    book = carry(humphrey, LIGHT, book=True)
    player.do("read", book)
    player.do("give", book, to=mara.pk)

    assert (in_pack(humphrey), in_pack(mara)) == ([], ["Book of Light"])
    assert "Book of Light used today" in fellow.reads("sheet", mara)
    assert "today" in fellow.refused("read", book)

    gm.do("pass-time", span="night")
    assert "Book of Light is ready again" in fellow.reads("log")
    fellow.do("read", book)


@pytest.mark.parametrize(("ruleset", "status"), [("pretty-much", 422), ("original", 204)])
def test_the_readers_level_matters_where_the_ruleset_says(fellow, mara, campaign, ruleset, status):
    campaign.ruleset_key = ruleset
    campaign.save()

    assert fellow.post("read", carry(mara, effects.Spell("Fly", 3))).status_code == status
    assert bool(in_pack(mara)) == (status == 422)


def test_too_many_targets_or_none_keep_the_scroll(player, humphrey, mara):
    scroll = carry(humphrey, MEND)
    both = [f"c{humphrey.pk}", f"c{mara.pk}"]

    assert "takes 1 target, not 2" in player.refused("read", scroll, who=both)
    assert "Tick who Mend is for" in player.refused("read", scroll)
    assert in_pack(humphrey) == ["Scroll of Mend"]


def test_healing_magic_raises_the_fallen_who_cannot_read(player, fellow, humphrey, mara, rolls):
    mara.save_hp(0)
    assert "Mara is wounded" in fellow.refused("read", carry(mara, MEND), who=f"c{mara.pk}")
    rolls(5)

    player.do("read", carry(humphrey, MEND), who=f"c{mara.pk}")

    assert hp(mara) == 5
    assert mara.back_at is None


def test_sleep_wins_a_fight_and_undo_gives_the_scroll_back(battle, fellow, mara):
    scroll = carry(mara, Spell.objects.get(name="Sleep").rules())

    form = fellow.form("read", scroll)
    assert form["who"] == GOBLINS

    fellow.do("read", scroll, **form)
    assert battle.headline == "The party wins"
    assert battle.shows("#foot .grow") == ["300 XP so far"]
    assert in_pack(mara) == []

    battle.turn("undo")
    assert battle.headline.startswith("Mara attacks")
    assert in_pack(mara) == ["Scroll of Sleep"]

    battle.turn("redo")
    assert in_pack(mara) == []


def test_undo_gives_a_scroll_back_even_to_a_pack_filled_since(battle, fellow, mara):
    fellow.do("read", carry(mara, LIGHT), revision=battle.revision)
    ItemFactory.create_batch(8, character=mara)

    battle.turn("undo")

    assert "9 of 8 slots" in fellow.reads("sheet", mara)


def test_reading_takes_the_readers_place_and_earns_no_cleave(battle, fellow, mara, rolls):
    rolls(8)

    fellow.do("read", carry(mara, MISSILE), who="fGoblin 1", revision=battle.revision)

    assert battle.hp("Goblin 1") == 0
    assert battle.headline.startswith("Humphrey")
    assert battle.state.cleaves == []


def test_nobody_reads_out_of_turn_or_from_a_stale_form(battle, player, humphrey):
    scroll = carry(humphrey, LIGHT)
    opened = player.form("read", scroll)
    assert "It is not Humphrey's turn" in player.refused("read", scroll, **opened)
    battle.turn()

    answer = player.post("read", scroll, **opened)
    assert answer.status_code == 422
    assert in_pack(humphrey) == ["Scroll of Light"]

    player.do("read", scroll, **form_values(soup(answer)))
    assert in_pack(humphrey) == []


def test_a_fighting_spell_ends_with_the_fight_and_another_outlasts_it(battle, gm, humphrey, mara):
    gm.do("read", carry(mara, HALO), who="fGoblin 1", revision=battle.revision)
    gm.do("read", carry(humphrey, LIGHT), revision=battle.revision)
    assert "Halo on Goblin 1 until the fight ends" in gm.reads("fight")

    battle.end()

    assert "until the fight ends" not in gm.reads("table")
    assert "Light until the day ends" in gm.reads("table")


def test_a_hidden_monster_is_not_offered_as_a_target(battle, fellow, mara):
    battle.rule("hide", "Goblin 3")

    assert "Goblin 3" not in fellow.reads("read", carry(mara, MISSILE))


def test_a_gm_types_a_spell_that_is_not_on_the_list(gm, player, humphrey):
    typed = {"spell": "other", "spell_name": "Stone rain", "level": "2", "danger": "horse"}

    gm.do("add-item", humphrey, kind="scroll", save="on", **typed)

    form = player.reads("read", humphrey.items.get())
    assert "Level 2 · over at once · up to 2 targets · 2d8 damage · save avoids" in form


def test_a_potion_heals_its_dice_up_to_the_maximum(player, humphrey, rolls):
    humphrey.save_hp(2)
    rolls(then=6)

    player.do("drink", potion(humphrey), who=f"c{humphrey.pk}")
    assert hp(humphrey) == 8
    player.do("drink", potion(humphrey, healing="2d6+1"), who=f"c{humphrey.pk}")
    assert hp(humphrey) == 14

    assert "would be wasted" in player.refused("drink", potion(humphrey), who=f"c{humphrey.pk}")
    assert in_pack(humphrey) == ["Healing potion"]


def test_in_a_fight_a_potion_is_a_step_and_cannot_raise_the_fallen(battle, gm, humphrey, rolls):
    battle.rule("hurt", "Humphrey", amount=6)
    battle.kill("Mara")
    flask = potion(humphrey)
    assert "beyond help until the fight ends" in gm.refused("drink", flask, who="fMara")
    rolls(4)

    gm.do("drink", flask, who="fHumphrey")
    assert (hp(humphrey), in_pack(humphrey)) == (12, [])

    battle.turn("undo")
    assert (hp(humphrey), in_pack(humphrey)) == (8, ["Healing potion"])


def test_rope_is_neither_read_nor_drunk(player, humphrey):
    humphrey.save_hp(1)
    rope = ItemFactory(character=humphrey)

    assert "no spell in rope" in player.refused("read", rope)
    assert "not a potion" in player.refused("drink", rope, who=f"c{humphrey.pk}")
