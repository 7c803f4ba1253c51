"""What monsters do besides hitting, and what classes do about it."""

import pytest
from msgspec.structs import replace

from rules import forecast
from rules.dice import Dice
from rules.errors import Illegal
from rules.events import Attacked, MoraleChecked, Used
from rules.fight import aftermath, attacks, choices, order
from rules.fight.commands import (
    AskSave,
    Attack,
    Cast,
    Hurt,
    Join,
    LetHarm,
    PlayMonsters,
    PlayRound,
    Save,
    SetBehind,
    Skip,
    TurnUndead,
    Unleash,
    Waive,
)
from rules.fight.players_view import players_events, players_view
from rules.items.gear import Weapon
from rules.kits import FANTASY
from rules.monsters.powers import Power
from rules.monsters.stats import Attack as Blow
from rules.monsters.stats import Group
from rules.spells import STARTER
from tests.rules.cast import BOW, SPEAR, SWORD, Table, group, monster, pc

UNDEAD = Power("undead")
SILVER = Weapon("dagger", "small", silver=True)
DRAGON = {"routines": ((SPEAR,), (Blow("breath", Dice(1, 4)),)), "hp": 99}


def against(*powers, party=None, name="Horror", **fields):
    """The party has passed, and it is the monster's turn."""
    party = party or [pc(hp=20), pc("Mara", hp=20)]
    table = Table(group(name=name, powers=powers, **fields), party=party, kit=FANTASY)
    while table.turn != name:
        table.play(Skip())
    return table


def borne(combatant):
    return [str(condition) for condition in combatant.conditions]


def test_a_poisoned_hit_makes_the_save_the_next_step_and_one_key_rolls_it():
    table = against(Power("poison"))
    table.play(Attack(), 20, 2)
    assert players_view(table.fight).save.victim == "Humphrey"

    table.play(Attack(), 3, 7, then=5)

    assert (table["Humphrey"].hp, table.fight.perils, table.fight.round) == (11, (), 2)


@pytest.mark.parametrize("command", [Save(d20=15), Waive(), Skip()])
def test_a_save_that_is_made_or_waived_does_nothing(command):
    table = against(Power("poison"))
    table.play(Attack(), 20, 2)

    table.play(command, then=5)

    assert (table["Humphrey"].hp, table.turn) == (18, "Humphrey")


def test_only_the_victim_rolls_a_save_from_a_phone_and_nobody_acts_meanwhile():
    table = against(Power("paralysis"))
    table.play(Attack(), 20, 2)
    table.play(AskSave())
    for early in (Save(by="Mara"), Attack(by="Mara")):
        with pytest.raises(Illegal, match="Humphrey"):
            table.play(early)

    table.play(Save(by="Humphrey"), 1, 2, 3, then=5)

    assert (borne(table["Humphrey"]), table.order) == (["paralysed · 5 turns"], ["Mara", "Horror"])


def test_the_fight_is_lost_when_the_last_of_the_party_is_turned_to_stone():
    table = against(Power("petrification"), party=[pc()])

    table.play(PlayMonsters(), 20, 1, 1)

    assert table.fight.outcome == "lost"
    assert [condition.name for condition in aftermath.conditions_afterwards(table["Humphrey"])] == [
        "turned to stone"
    ]


@pytest.mark.parametrize(("name", "saves"), [("Ghoul", 0), ("Crawler", 1)])
def test_an_elf_is_proof_against_a_ghouls_paralysis_only(name, saves):
    table = against(Power("paralysis"), name=name, party=[pc(class_name="elf")])

    table.play(Attack(), 20, 1, then=5)

    assert len(table.fight.perils) == saves


def test_a_grip_hurts_each_round_instead_of_attacks_until_its_holder_falls():
    table = against(Power("blood drain", dice=Dice(1, 4)))
    table.play(Attack(), 20, 1, 3, then=5)
    table.play(Skip())
    table.play(Skip(), 4, then=5)
    assert (table["Humphrey"].hp, table.fight.round, table.turn) == (12, 3, "Humphrey")

    table.play(Hurt("Horror", 99))

    assert borne(table["Humphrey"]) == []


def test_a_drain_lowers_rolls_at_once_and_the_last_level_fells():
    table = against(Power("energy drain"), party=[pc(level=2, hp=20), pc("Mara")])
    table.play(Attack(), 20, 1, then=5)
    drained = table["Humphrey"]
    assert attacks.to_hit(table.ruleset, drained, SPEAR, table["Horror"]).needs == 12

    table.play(PlayRound(), 1, 1, 20, 1, then=5)

    assert table["Humphrey"].hp == 0


def test_level_three_with_fifteen_hp_is_left_with_ten():
    table = against(Power("energy drain"), party=[pc(level=3, hp=15)])

    table.play(Attack(), 20, 1, then=5)

    assert aftermath.after_drain(table["Humphrey"]) == (2, 10)


def test_a_troll_regenerates_at_the_end_of_a_round_with_no_key_but_not_when_dead():
    table = Table(group(2, "trolls", hp=9, powers=(Power("regeneration", amount=3),)))
    table.play(Hurt("Troll 1", 5))
    table.play(Hurt("Troll 2", 9))

    table.play(PlayRound(), then=1)

    assert (table["Troll 1"].hp, table["Troll 2"].hp) == (7, 0)


@pytest.mark.parametrize(
    ("proof", "weapon", "left"),
    [
        ("only silver", SWORD, 6),
        ("only silver", SILVER, 4),
        ("only silver", Weapon("sword", "melee", 1), 3),
        ("only magic", SILVER, 6),
        ("only magic", Weapon("sword", "melee", 1), 3),
    ],
)
def test_some_monsters_are_harmed_only_by_silver_or_magic(proof, weapon, left):
    table = Table(group(powers=(Power(proof),)), party=[pc(weapons=(weapon,))])

    table.play(Attack(), 20, 2)

    assert table["Goblin"].hp == left
    assert players_events(table.events)[0].harmless == (left == 6)


def test_the_gm_overrules_a_harmless_blow_once():
    table = Table(group(powers=(Power("only magic"),)))
    table.play(Attack(), 20, 2)

    table.play(LetHarm())

    assert table["Goblin"].hp == 4
    with pytest.raises(Illegal, match="no harmless blow"):
        table.play(LetHarm())


def test_automatic_play_takes_the_best_weapon_that_can_harm():
    table = Table(group(powers=(Power("only silver"),)), party=[pc(weapons=(SWORD, SILVER))])

    table.play(PlayRound(), 20, then=1)

    assert table.told(Attacked)[0].weapon == SILVER.title


def test_sleep_does_not_take_on_the_undead():
    monsters = group(name="Skeleton", powers=(UNDEAD,)), group(), group(name="Orc")
    table = Table(*monsters, party=[pc(class_name="wizard")], kit=FANTASY)

    table.play(Cast("Sleep", ("Skeleton", "Goblin")), 1)

    assert (table["Skeleton"].status, borne(table["Goblin"])) == ("standing", ["asleep"])


def test_a_monster_casts_a_spell_once_for_each_time_listed_at_suggested_targets():
    table = against(Power("spell", "magic missile", amount=2), Power("spell", "wish"))
    offered = choices.specials(table.fight, order.current(table.fight))
    assert [(special.name, special.left, special.targets) for special in offered] == [
        ("Magic Missile", 2, ("Humphrey",)),
        ("Wish", 1, ()),
    ]

    used = []
    for _ in range(3):
        table.play(PlayRound(), then=1)
        used += [event.what for event in table.told(Used)]

    assert used == ["Magic Missile", "Magic Missile"]


@pytest.mark.parametrize(("printed", "used"), [(0, 1), (2, 2)])
def test_automatic_play_breathes_as_often_as_printed_or_else_once(printed, used):
    table = against(Power("breath", "breath", amount=printed), **DRAGON)

    breaths = 0
    for _ in range(3):
        table.play(PlayRound(), then=1)
        breaths += len(table.told(Used))

    assert breaths == used


def test_a_breath_is_refused_past_its_uses_a_day():
    table = against(Power("breath", "breath", amount=1), **DRAGON)
    table.play(PlayRound(), then=1)
    table.play(Skip())
    table.play(Skip())

    with pytest.raises(Illegal, match="no breath left today"):
        table.play(Unleash(1, ("Mara",)))


def test_whoever_is_behind_is_attacked_last_and_has_only_what_reaches():
    table = Table(party=[pc(weapons=(SWORD, BOW)), pc("Mara")])
    table.play(SetBehind("Humphrey", True))
    with pytest.raises(Illegal, match="sword does not reach"):
        table.play(Attack(weapon=0))
    assert [enemy.name for enemy in table.fight.enemies(table["Goblin"])] == ["Mara"]

    table.play(Hurt("Mara", 99))

    assert [enemy.name for enemy in table.fight.enemies(table["Goblin"])] == ["Humphrey"]
    assert choices.weapons(table.fight, table["Humphrey"]) == [0, 1]


def test_a_first_level_wizard_casts_two_spells_a_day_and_never_cleaves():
    table = Table(group(3, "rats", hp=1), party=[pc(class_name="wizard", hp=99)], kit=FANTASY)
    table.play(Attack(), 20, 1)
    assert table.fight.cleaves == []
    for _ in range(2):
        table.play(PlayMonsters(), then=1)
        table.play(Cast("Detect Magic"))
    table.play(PlayMonsters(), then=1)

    with pytest.raises(Illegal, match="has 0 left today"):
        table.play(Cast("Sleep"))


def test_a_first_level_cleric_turns_skeletons_and_zombies_once_and_the_wight_does_not_check():
    undead = [
        group(name=name, hd=hd, powers=(UNDEAD,))
        for name, hd in (("Skeleton", 1), ("Zombie", 2), ("Wight", 3))
    ]
    table = Table(*undead, group(), party=[pc(class_name="cleric", hp=99)], kit=FANTASY)

    table.play(TurnUndead(), 2, 2)

    [checked] = table.told(MoraleChecked)
    assert [(nerve.name, nerve.holds) for nerve in checked.nerves] == [
        ("Skeleton", False),
        ("Zombie", True),
    ]
    table.play(PlayMonsters(), then=1)
    with pytest.raises(Illegal, match="already"):
        table.play(TurnUndead())


def test_an_eighth_level_elf_with_a_bow_hits_ac_15_on_10_once_a_round():
    table = Table(group(ac=15), party=[pc(class_name="elf", level=8, weapons=(BOW,))], kit=FANTASY)
    assert table.order.count("Humphrey") == 1

    table.play(Attack(), 1)

    assert table.told(Attacked)[0].attempt.check.needs == 10


def odds(*monsters, party):
    table = Table(party=party, kit=FANTASY)
    joiners = Join(table.members(*party), monsters, STARTER)
    return forecast.of_encounter(table.ruleset, joiners, seed=1, fights=100)


def test_plain_weapons_have_no_chance_against_wights():
    wights = group(3, "wights", hd=3, hp=13, powers=(Power("only silver"), Power("energy drain")))

    played = odds(wights, party=[pc(level=5, hp=30), pc("Mara", level=5, hp=30)])

    assert (played.win, played.ignored) == (0, ())


def test_the_forecast_has_casters_cast():
    kobolds = group(3, "kobolds", hp=6)
    wizard = pc(class_name="wizard", hp=4, armour="none", weapons=(SILVER,))

    assert odds(kobolds, party=[wizard]).win > 0.2
    assert odds(kobolds, party=[wizard | {"class_name": "halfling"}]).win < 0.05


@pytest.mark.parametrize(
    ("fields", "ignored", "main"),
    [
        ({"notes": "Swallows whole on a 20. Shy."}, ("Goblin: Swallows whole on a 20",), True),
        ({"notes": "Immune to poison and charm; cannot regenerate."}, (), False),
        ({"notes": "Regenerates 3", "powers": (Power("regeneration", amount=3),)}, (), False),
        ({"routines": ((Blow("touch", effect="rust"),),)}, ("Goblin: rust",), True),
        ({"routines": ((Blow("bite", Dice(1, 4), "disease"),),)}, ("Goblin: disease",), False),
        ({"powers": (Power("spell", "wish"),)}, ("Goblin: the spell Wish",), True),
    ],
)
def test_the_forecast_names_what_it_left_out(fields, ignored, main):
    played = odds(Group(replace(monster(), **fields)), party=[pc()])

    assert (played.ignored, played.main_threat_ignored) == (ignored, main)


def test_a_fight_too_big_to_sample_says_so():
    crowd = [pc(f"Searcher {n}", hp=9000) for n in range(90)]

    assert odds(group(100, hp=9000), party=crowd).too_big
