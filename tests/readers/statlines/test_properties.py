import re
from contextlib import suppress

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from readers import statlines
from rules import limits
from rules.dice import Dice
from rules.errors import Malformed
from rules.monsters.stats import Attack, HitDice, Monster
from tests.readers.statlines.cases import cases

seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)

TEXTS = [
    text for name in ("notations.txt", "typed_lines.txt", "rooms.txt") for text, _ in cases(name)
]
TOKENS = sorted({token for text in TEXTS for token in re.findall(r"\w+ ?|\W", text)})

dice = st.builds(Dice, st.integers(1, 12), st.sampled_from([2, 4, 6, 8, 12]), st.integers(0, 9))
blows = st.sampled_from(["", "claw", "hoof", "tail spike", "glaive-guisarme", "zap", "breath"])
effects = st.sampled_from(["poison", "save or die", "1d4 rounds asleep", "grabs, then bites"])
attacks = st.one_of(
    st.builds(
        Attack, blows, dice | st.builds(Dice.fixed, st.integers(1, 9)), st.just("") | effects
    ),
    st.builds(Attack, blows, st.none(), effects),
)
routines = st.lists(st.tuples(attacks, st.integers(1, 4)), min_size=1, max_size=3).map(
    lambda kinds: tuple(attack for attack, count in kinds for _ in range(count))
)
monsters = st.builds(
    Monster,
    name=st.sampled_from(
        ["Orc", "Zombie", "Rat, Giant", "3 Eyes", "Hydra (7)", "Hellhound, 3 HD", "Éowyn the Bold",
         "A man with a hat", "Attack dog", "St. Cuthbert", "Monster"]
    ),
    ac_descending=st.integers(limits.LOWEST_AC, limits.HIGHEST_AC),
    ac_ascending=st.integers(limits.LOWEST_AC, limits.HIGHEST_AC),
    hit_dice=st.builds(HitDice, st.just(0.5) | st.integers(1, limits.HIT_DICE), st.integers(-9, 9)),
    routines=st.lists(routines, max_size=3).map(tuple),
    hp=st.lists(st.integers(1, limits.HP), max_size=4).map(tuple),
    hp_dice=st.none() | st.builds(Dice, st.integers(1, 9), st.sampled_from([6, 10])),
    movement=st.sampled_from(["", '9"', "120’ (40’), fly 60’", "6/20′", "near (climb)"]),
    fearless=st.booleans(),
    notes=st.sampled_from(["", "ML 12; AC 2 in the dark", "Rides a wolf (AC 7, HD 2). *Angry*."]),
)  # fmt: skip


@st.composite
def damaged_lines(draw):
    text = draw(st.sampled_from(TEXTS))
    for _ in range(draw(st.integers(1, 6))):
        at = draw(st.integers(0, len(text)))
        insert = draw(st.sampled_from(TOKENS) | st.text(max_size=3))
        text = text[:at] + insert + text[at + draw(st.integers(0, 8)) :]
    return text


@seeded
@given(monsters)
def test_a_written_line_reads_back_as_the_same_monster(monster):
    (reading,) = statlines.read(statlines.format_monster(monster))

    assert replace(reading.monster, source="") == monster
    assert reading.doubts == ()


def test_whatever_was_read_can_be_written_and_read_again():
    for monster in (reading.monster for text in TEXTS for reading in statlines.read(text)):
        (again,) = statlines.read(statlines.format_monster(monster))
        assert replace(again.monster, source=monster.source) == monster


@pytest.mark.parametrize("direction", ["ascending", "descending"])
def test_a_line_written_one_way_keeps_that_ac(direction):
    for ac in range(limits.LOWEST_AC, limits.HIGHEST_AC + 1):
        line = statlines.format_monster(Monster("Orc", ac, ac, HitDice(1)), direction)
        assert getattr(statlines.read(line)[0].monster, f"ac_{direction}") == ac


@seeded
@given(damaged_lines() | st.text())
def test_any_text_gives_playable_monsters_or_a_message(text):
    with suppress(Malformed):
        for reading in statlines.read(text):
            encoded = msgspec.json.encode(reading.monster)
            assert msgspec.json.decode(encoded, type=Monster) == reading.monster
            assert reading.monster.name
    for read in (statlines.read_hit_dice, statlines.read_hp, statlines.read_routines):
        with suppress(Malformed):
            read(text[-30:])


@pytest.mark.parametrize("unit", ["1", "(", "[)", "AC ", "1-", "1d6/", "*", "a\n"])
def test_the_longest_paste_of_one_thing_is_read(unit):
    text = "Orc: AC 6, HD 1, D " + unit * ((limits.PASTE - 20) // len(unit))

    assert statlines.read(text)[0].monster.name == "Orc"
