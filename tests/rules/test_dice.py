from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import dice
from rules.dice import Dice
from rules.errors import Illegal, Malformed
from tests.scripted import Scripted


@pytest.mark.parametrize(
    ("text", "means"),
    [
        ("3d6", "3d6"),
        ("d20+2", "1d20+2"),
        ("2d6×10", "2d6×10"),
        (" 2 D 6 x 10 ", "2d6×10"),
        ("1d8 − 1", "1d8-1"),
        ("１ｄ６", "1d6"),
        ("d%", "1d100"),
        ("7", "7"),
        ("0", "0"),
        ("1-8", "1d8"),
        ("2-7", "1d6+1"),
        ("2–8", "2d4"),
        ("2-12", "2d6"),
        ("3-12", "3d4"),
        ("2-5", "1d4+1"),
        ("1-2", "1d2"),
        ("2-4", "1d3+1"),
        ("3-6", "1d4+2"),
        ("5-10", "1d6+4"),
        ("4-4", "4"),
    ],
)
def test_dice_are_read_as_people_write_them(text, means):
    assert str(Dice.parse(text)) == means


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is not dice"),
        ("abc", "is not dice"),
        ("-3", "is not dice"),
        ("1d6+1d4", "is not dice"),
        ("9" * 5000, "is not dice"),
        ("0d6", "nothing to roll"),
        ("2d0", "nothing to roll"),
        ("8-1", "runs backwards"),
        ("1000d1000", "at most 100 dice of 100 sides"),
        ("1d6+5000", "too large"),
        ("1d6x0", "Multiply dice by 1"),
    ],
    ids=lambda text: text[:12],
)
def test_bad_dice_are_refused_with_the_cause(text, cause):
    with pytest.raises(Malformed, match=cause):
        Dice.parse(text)


def test_every_range_keeps_its_minimum_and_maximum():
    for low in range(41):
        for high in range(low, 101):
            found = Dice.from_range(low, high)
            assert (found.low, found.high) == (low, high)


@given(st.text("0123456789dD%+-−x× ", max_size=10))
def test_whatever_is_accepted_rolls_in_range_and_reads_back(text):
    with suppress(Malformed):
        found = Dice.parse(text)
        assert found.low <= found.roll(dice.seeded(1)).total <= found.high
        assert str(Dice.parse(str(found))) == str(found)


def test_a_roll_keeps_its_faces_and_adds_before_it_multiplies():
    roll = Dice.parse("2d6+1×10").roll(Scripted(3, 5))

    assert (roll.faces, roll.total, roll.typed) == ((3, 5), 90, False)


def test_a_typed_roll_is_the_bare_dice_and_gets_the_bonus_added():
    roll = Dice(2, 6, 3).roll(Scripted(), 12)

    assert (roll.total, roll.typed) == (15, True)


@pytest.mark.parametrize("typed", [1, 13])
def test_a_typed_roll_that_the_dice_cannot_show_is_refused(typed):
    with pytest.raises(Illegal, match=rf"2d6 shows 2 to 12, not {typed}. Leave out the \+3"):
        Dice(2, 6, 3).roll(Scripted(), typed)


def test_a_fixed_number_takes_no_typed_roll():
    with pytest.raises(Illegal, match="always 4"):
        Dice.fixed(4).roll(Scripted(), 4)


def test_seeded_dice_repeat_and_show_every_face_about_equally():
    first, other = dice.seeded(7), dice.seeded(7)
    faces = [first.roll(20) for _ in range(20_000)]

    assert faces == [other.roll(20) for _ in range(20_000)]
    assert sorted(Counter(faces)) == list(range(1, 21))
    assert all(880 < times < 1120 for times in Counter(faces).values())
