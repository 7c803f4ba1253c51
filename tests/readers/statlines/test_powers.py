import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from readers import statlines
from readers.statlines import corrected, format_powers, format_routines, read_powers, with_powers
from rules.dice import Dice
from rules.errors import Malformed
from rules.monsters.powers import EVERY_ATTACK, Power
from rules.monsters.stats import Attack, HitDice, Monster
from tests.readers.statlines.cases import cases

CASES = list(cases("powers.txt"))

names = st.sampled_from(["", "bite", "tail, barbed", "Breath", "on gaze", EVERY_ATTACK, "3/day ×2"])
dice = st.builds(Dice, st.integers(1, 9), st.just(6), st.integers(0, 3), st.sampled_from([1, 6]))
several = st.sampled_from([0, 2, 100])
powers = st.one_of(
    st.builds(
        Power, st.sampled_from(["poison", "blood drain", "constriction"]), names, st.none() | dice
    ),
    st.builds(Power, st.just("paralysis"), names, dice, in_rounds=st.booleans()),
    st.builds(Power, st.sampled_from(["paralysis", "petrification"]), names),
    st.builds(Power, st.sampled_from(["energy drain", "breath"]), names, amount=several),
    st.builds(Power, st.just("spell"), names.filter(bool), amount=several),
    st.builds(Power, st.just("regeneration"), amount=st.integers(1, 100), delay=several),
    st.builds(
        Power,
        st.just("breath"),
        names,
        amount=several,
        save_halves=st.booleans(),
        deals_own_hp=st.booleans(),
    ),
    st.builds(Power, st.just("immunity"), st.sampled_from(["sleep", "poison", "paralysis"])),
    st.builds(Power, st.sampled_from(["only silver", "only magic", "undead"])),
)


def one(text):
    (reading,) = statlines.read(text)
    return reading.monster


def tags(reading):
    doubted = any(doubt.field == "powers" for doubt in reading.doubts)
    return (format_powers(reading.monster.powers) or "-") + (" | ⚠" if doubted else "")


@pytest.mark.parametrize(("text", "expected"), CASES, ids=lambda x: x[0:30])
def test_powers_read_as_labelled(text, expected):
    assert [tags(reading) for reading in statlines.read(text)] == expected


def test_powers_survive_a_written_line():
    for monster in (reading.monster for text, _ in CASES for reading in statlines.read(text)):
        assert replace(one(statlines.format_monster(monster)), source=monster.source) == monster


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(powers, max_size=5, unique=True).map(tuple))
def test_tags_read_back_as_the_same_powers(held):
    assert read_powers(format_powers(held)) == held


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Poison,  Undead", "poison; undead"),
        ("Spells: sleep, web x2", "casts sleep; casts web ×2"),
        ("immune to sleep, charm; poison", "immune to sleep; immune to charm; poison"),
        ("regenerates 2 hp a round\nlevel drain", "regenerates 2; energy drain"),
        ("paralyzes for 1d4 rounds", "paralysis 1d4 rounds"),
        ("breath 3 times a day, save for half", "breath 3/day (save for half)"),
        ("none", ""),
    ],
)
def test_tags_may_be_typed_loosely(typed, meant):
    assert format_powers(read_powers(typed)) == meant


@pytest.mark.parametrize(
    "typed", ["flies", "regenerates", "regenerates 0", "immune to fire", "poison 999d6"]
)
def test_a_tag_that_cannot_be_played_is_refused(typed):
    with pytest.raises(Malformed):
        read_powers(typed)


def test_named_spells_are_no_attack_and_a_breath_in_the_notes_is_one():
    witch = one("Witch: AC 9, HD 3, #AT 1 dagger or 1 spell, D 1d4 or by spell; Spells: sleep")
    drake = one("Drake: AC 3, HD 6, Atk bite (2d6); SA breathes fire for 3d6")

    assert format_routines(witch.routines) == "dagger (1d4)"
    assert format_routines(drake.routines) == "bite (2d6) or breath (3d6)"


def test_a_stored_monster_gains_powers_from_its_attacks_notes_and_kept_text():
    stored = Monster(
        "Bog wight",
        5,
        15,
        HitDice(3),
        ((Attack("touch", Dice(1, 4), "energy drain"),),),
        notes="SD only silver can hit it",
        source="**Bog wight** (AC 5, HD 3, D 1-4 + poison). It regenerates 1 hp per round.",
    )

    assert format_powers(with_powers(stored).powers) == (
        "energy drain; undead; only silver or magic harms it; regenerates 1"
    )


def test_tags_left_alone_follow_a_corrected_attack_and_keep_earlier_corrections():
    before = replace(
        one("Ghoul: AC 6, HD 2, Atk bite (1d4 + poison)"), powers=read_powers("poison; only magic")
    )

    after = corrected(
        before, replace(before, routines=statlines.read_routines("claw (1d4 + paralysis)"))
    )

    assert format_powers(after.powers) == "only magic harms it; paralysis"


def test_typed_tags_stand_but_must_name_real_attacks():
    asp = one("Asp: AC 6, HD 2, Atk tail sting (1d4 + poison)")

    assert corrected(asp, replace(asp, powers=())).powers == ()
    typed = corrected(asp, replace(asp, powers=read_powers("paralysis on Sting")))
    assert typed.powers == (Power("paralysis", "tail sting"),)
    with pytest.raises(Malformed, match="needs an attack called “breath”"):
        corrected(asp, replace(asp, powers=read_powers("breath 3/day")))


def test_a_breath_stored_among_blows_gains_its_tag_as_it_is_set_apart():
    stored = replace(
        statlines.read("Drake: AC 2, HD 7, D 1-6")[0].monster,
        routines=statlines.read_routines("bite 1d6, breath 3d6"),
    )

    edited = statlines.corrected(stored, replace(stored, notes="Regenerates 2 hp a round."))

    assert (len(stored.routines), len(edited.routines)) == (1, 2)
    assert {power.kind for power in edited.powers} == {"breath", "regeneration"}
