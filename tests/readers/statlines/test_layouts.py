import pytest

from readers import statlines
from readers.modules.stated import stat_lines
from readers.statlines import format_routines
from rules.errors import Malformed


@pytest.mark.parametrize(
    ("printed", "routines"),
    [
        ("#AT 3, D 1-3/1-3/1-3 + paralysis", "3 attacks (1d3 + paralysis)"),
        ("#AT 2, D 1-6/1-6 + energy drain", "2 attacks (1d6 + energy drain)"),
        ("#AT 3, D 1-3/1-3/1-6 + poison", "2 × 1d3, attack (1d6 + poison)"),
        (
            "#AT 2 claws/1 bite, D 1-3/1-3/1-6 + paralysis",
            "2 claws (1d3 + paralysis), bite (1d6 + paralysis)",
        ),
        ("Atk 2 claws (1d3), bite (1d6 + paralysis)", "2 claws (1d3), bite (1d6 + paralysis)"),
        ("Atk 2 × 1d3, attack (1d6 + paralysis)", "2 × 1d3, attack (1d6 + paralysis)"),
        ("club/sling 1d4, morale 7", "club (1d4) or sling (1d4)"),
        ("axe/spear/bow 1d6", "axe (1d6) or spear (1d6) or bow (1d6)"),
        ("MV 6. It hops about. Its long horns inflict 2d4 points of damage.", "horn (2d4)"),
    ],
)
def test_attacks_get_the_damage_and_riders_printed_for_them(printed, routines):
    (reading,) = statlines.read(f"Brute: AC 6, HD 2, {printed}")

    assert format_routines(reading.monster.routines) == routines


@pytest.mark.parametrize(
    "fields", ["AC6/4HD/20/16THAC0/40'/2xclaw 1d3", "4HD / AC 6 / 20hp / 40' / 2 claws 1d3"]
)
def test_fields_may_be_parted_by_slashes(fields):
    (reading,) = statlines.read(f"A **Bear** ({fields}) sleeps.")
    bear = reading.monster

    assert (bear.ac_descending, bear.hit_dice.count, bear.hp, bear.movement) == (6, 4, (20,), "40'")
    assert (format_routines(bear.routines), reading.doubts) == ("2 claws (1d3)", ())


@pytest.mark.parametrize(
    "above",
    [
        "**Old Meg:** A hag who hates all.\n* **Stats:** ",
        "### Old Meg\nA fat thing.\n**Statistics:** ",
        "* **B. Old Meg:** A hag.\n  * **Wants:** teeth\n  * **Combat:** ",
    ],
)
def test_a_label_before_the_statistics_is_no_name(above):
    assert statlines.read(f"{above}AC 7, HD 2, D 1-6")[0].monster.name == "Old Meg"


def test_hit_points_alone_make_a_monster_of_a_creature_not_yet_told_of():
    text = (
        "An ogre (AC 5, HD 4, D 1-10), 2 orcs (hp 5, 3) and a door (20 hp). The ogre (hp 19) naps."
    )

    found = [reading.monster for reading in statlines.read(text, hp_alone=True)]

    assert [(monster.name, monster.hp) for monster in found] == [("ogre", ()), ("orcs", (5, 3))]


def test_a_table_of_characters_is_no_monster():
    with pytest.raises(Malformed, match="No monster"):
        statlines.read("Name Bob Ann\nSTR 12 9\nAC 5 7\nHD 1 2\nHP 8 4")


@pytest.mark.parametrize(
    "spells",
    [
        " His spells are:\n\n- *1st level:* sleep, prot. from good\n- *2nd level:* web",
        "\nSpells:\nLevel 1: sleep, prot. from good\nLevel 2: web",
        " Spells: (1st) sleep, prot. from good; (2nd) web.",
    ],
)
def test_a_rooms_caster_keeps_every_spell(spells):
    (mage,) = stat_lines(f"A **Mage** (AC 9, HD 3, D 1-4) reads here.{spells}\n\nThe desk is bare.")

    assert [power.name for power in mage.monster.powers] == ["sleep", "protection from good", "web"]
