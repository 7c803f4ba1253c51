import pytest

from tests.battle import Battle
from tests.visitor import toast


def passes(gm, span):
    return toast(gm.do("pass-time", span=span))


def hp(character):
    character.refresh_from_db()
    return character.hp


@pytest.mark.parametrize(
    ("span", "said", "after"),
    [
        ("turn", "A turn passes. It is now Day 1 · 08:10.", 5),
        ("short-rest", "Humphrey regains 9 hp. It is now Day 1 · 08:10.", 14),
        ("night", "Humphrey regains 9 hp. It is now Day 2 · 08:00.", 14),
        ("week", "Humphrey regains 9 hp. It is now Day 8 · 08:00.", 14),
    ],
)
def test_each_span_says_what_it_did(gm, humphrey, span, said, after):
    humphrey.save_hp(5)

    assert passes(gm, span).endswith(said)
    assert hp(humphrey) == after


def test_rest_pressed_twice_leaves_hp_at_the_maximum(gm, humphrey):
    humphrey.save_hp(5)

    passes(gm, "short-rest")
    passes(gm, "short-rest")

    assert hp(humphrey) == 14


def test_the_fallen_recover_seven_days_after_they_fell(gm, mara):
    mara.save_hp(0)
    for _ in range(6):
        passes(gm, "night")
    assert hp(mara) == 0

    assert "Mara has recovered" in passes(gm, "night")
    assert hp(mara) == 8


def test_a_prisoner_recovers_only_once_freed(gm, mara):
    mara.save_hp(0)
    gm.do("status", mara, status="prisoner")
    passes(gm, "week")
    assert hp(mara) == 0

    assert toast(gm.do("status", mara, status="active")) == "Mara is freed."
    assert hp(mara) == 8


def test_the_clock_stands_still_in_a_fight(battle, gm):
    assert "End the fight first" in gm.refused("pass-time", span="week")
    assert "Day 1 · 08:00" in gm.reads("table")


def test_the_dead_lie_in_the_graveyard_with_their_last_line_and_how_they_fell(gm, mara, rolls):
    rolls()
    battle = Battle.start(gm, "Ogre: AC 2, HD 4, hp 20, #AT 1, D 2-16")
    battle.turn()
    battle.turn(d20="20", damage="16")
    battle.end()

    gm.do("status", mara, **gm.form("status", mara) | {"status": "dead"})
    passes(gm, "week")

    grave = gm.reads("party").split("Graveyard")[1]
    assert "Mara (AC 13 MV 9/30′ HD 1 hp" in grave
    assert "Ogre, day 1." in grave
