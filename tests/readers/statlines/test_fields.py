import pytest

from readers.statlines import format_routines, read_hit_dice, read_hp, read_routines
from rules.dice import Dice
from rules.errors import Malformed
from rules.monsters.stats import HitDice


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3", (HitDice(3), None)),
        (" 3 + 1** ", (HitDice(3, 1), None)),
        ("1–1", (HitDice(1, -1), None)),
        ("1/2", (HitDice(0.5), None)),
        ("1d4 hp", (HitDice(0.5), None)),
        ("1 hp", (HitDice(0.5), Dice.fixed(1))),
        ("2d8+2", (HitDice(2, 2), None)),
        ("2d6+1", (HitDice(2, 1), Dice(2, 6, 1))),
    ],
)
def test_hit_dice_are_read(text, expected):
    assert read_hit_dice(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [("", ()), ("6", (6,)), ("5 each", (5,)), ("5 4, 3", (5, 4, 3)), ("2, 3x4", (2, 4, 4, 4))],
)
def test_hit_points_are_read(text, expected):
    assert read_hp(text) == expected


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("", "none"),
        ("None", "none"),
        ("1d6", "1d6"),
        ("1-3/1-3/1-6", "2 × 1d3, 1d6"),
        ("2 claws (1d3), bite (1d6 + poison) or breath (3d6)",) * 2,
        ("claw d10 x2", "2 claws (1d10)"),
        ("by weapon", "weapon (1d6)"),
    ],
)
def test_routines_are_read(text, written):
    assert format_routines(read_routines(text)) == written


@pytest.mark.parametrize(
    ("read", "text"),
    [
        *((read_hit_dice, text) for text in ("", "abc", "3 to 7", "101", "3 and so on", "-2")),
        *((read_hp, text) for text in ("abc", "0", "-4", "2d6", "4.5", "99999", "999x1")),
        *(
            (read_routines, text)
            for text in ("4", "abc", "1000d1000", "99 bites (1d4)", "8-1", "1d")
        ),
    ],
)
def test_an_unclear_field_is_refused_rather_than_guessed(read, text):
    with pytest.raises(Malformed):
        read(text)
