from dataclasses import replace

import msgspec
import pytest

from rules import dice, kits, spells
from rules.characters import experience, recruits, sheets
from rules.characters.sheets import Sheet
from rules.conditions import Condition
from rules.items.gear import Weapon
from rules.rulesets import ORIGINAL, RULESETS, Switches, ruleset_for
from tests.rules.cast import BOW, SWORD, pc
from tests.scripted import Scripted

FANTASY = ruleset_for("d20", kit=kits.FANTASY)


def of_class(name, level=1, ruleset=FANTASY, **fields):
    return Sheet(ruleset=ruleset, **pc(level=level, class_name=name, **fields))


@pytest.mark.parametrize(
    ("name", "level", "a_day", "top"),
    [("wizard", 1, 2, 1), ("wizard", 5, 6, 3), ("cleric", 3, 3, 2), ("elf", 1, 1, 1),
     ("dwarf", 5, 0, 0)],
)  # fmt: skip
def test_spell_levels_a_day(name, level, a_day, top):
    caster = of_class(name, level)

    assert (caster.spell_levels, caster.top_spell_level) == (a_day, top)


@pytest.mark.parametrize(("name", "xp"), [("wizard", 7_500), ("elf", 13_500), ("", 6_000)])
def test_total_xp_for_level_3(name, xp):
    assert experience.xp_for_level(FANTASY, 3, name) == xp


def test_an_elf_of_level_8_fights_as_level_4_and_saves_as_level_8():
    elf = of_class("elf", 8, weapons=(BOW,))

    assert FANTASY.attack.check(elf.fighting_level, 15, elf.blows[0].bonus).needs == 10
    assert (elf.attacks, elf.save().needs) == (1, 8)


def test_an_elfs_bonus_is_for_bows_and_swords_by_any_name():
    arms = (Weapon("Longbow", "ranged"), Weapon("sword of kings", "melee"), Weapon("axe", "melee"))

    assert [blow.bonus for blow in of_class("elf", weapons=arms).blows] == [1, 1, 0]


def test_a_wizard_never_gains_an_attack_or_cleaves():
    wizard, cleric = of_class("wizard", 9), of_class("cleric", 9)

    assert (wizard.attacks, wizard.cleaves, cleric.attacks, cleric.cleaves) == (1, False, 3, True)


def test_bonuses_to_saves_and_stunts_add_to_those_of_conditions():
    blessed = (Condition("blessed", to_save=1),)

    assert of_class("dwarf", conditions=blessed).save().needs == 16 - 1 - 2 - 1
    assert of_class("halfling").stunt().needs == of_class("searcher").stunt().needs - 2


def test_a_class_stops_at_its_top_level():
    assert experience.progress(FANTASY, 3, 10**6, "halfling").can_level
    assert not experience.progress(FANTASY, 4, 10**6, "halfling").can_level


def test_a_bonus_on_the_hit_die_comes_with_every_die():
    sergeant = of_class("sergeant", 2, ruleset_for("d20", kit=kits.WW2), hp=3)
    full = ruleset_for("d20", Switches(full_first_hp=True), kits.WW2)

    assert experience.next_level(sergeant, Scripted(1, 2, 3)).max_hp == 9
    assert sheets.starting_hp(full, 1, Scripted(), "sergeant") == 9


def test_blows_say_what_they_can_harm_and_reach():
    arms = (Weapon("dagger", "small", silver=True), Weapon("sword", "melee", 1), BOW)

    assert [
        (blow.name, blow.silver, blow.enchanted, blow.from_behind)
        for blow in of_class("", weapons=arms).blows
    ] == [
        ("silver dagger", True, False, True),
        ("sword", False, True, False),
        ("bow", False, False, True),
    ]


def test_a_sheet_opens_whatever_the_kit_lacks():
    lost = of_class("wizard", ruleset=ruleset_for("d20", kit=kits.WW2), weapons=(SWORD,))

    assert (lost.class_shown, lost.armour_text) == ("rifleman", "fatigues")
    assert "1d4 with a sword" in lost.stat_line


def test_rulesets_compare_by_value():
    copy = msgspec.json.decode(msgspec.json.encode(kits.FANTASY), type=kits.Kit)
    same = replace(FANTASY, kit=copy)

    assert same is not FANTASY
    assert (same, hash(same)) == (FANTASY, hash(FANTASY))
    assert ruleset_for("d20") != FANTASY


def test_a_ruleset_can_still_be_varied_by_its_own_fields():
    hardy = replace(ORIGINAL, hit_die=10, level_cost=1000)

    assert (str(sheets.hit_dice(hardy, 2)), experience.xp_for_level(hardy, 2)) == ("2d10", 1000)


@pytest.mark.parametrize("key", RULESETS)
@pytest.mark.parametrize("kit", kits.KITS)
def test_random_characters_are_of_every_class_and_keep_to_its_limits(key, kit):
    ruleset = ruleset_for(key, kit=kits.KITS[kit])
    made = [recruits.random_sheet(ruleset, dice.seeded(seed)) for seed in range(60)]

    assert {recruit.character_class for recruit in made} == set(ruleset.kit.classes)
    for recruit in made:
        theirs = recruit.character_class
        assert len(recruit.weapons) + recruit.shield <= ruleset.kit.picks_of(theirs)
        assert theirs.may_wear(recruit.worn[0])
        assert theirs.shield or not recruit.shield
        assert all(map(theirs.may_wield, recruit.weapons))


@pytest.mark.parametrize("caster", ["cleric", "wizard"])
@pytest.mark.parametrize("level", range(1, 6))
def test_each_list_has_a_choice_at_every_level(caster, level):
    assert sum(spell.level == level for spell in spells.on_list(spells.STARTER, caster, 5)) >= 2
