import pytest

from rules.fight.pursuit import speed


@pytest.mark.parametrize(
    ("printed", "mv"),
    [
        ("12", 12),
        ("9”", 9),
        ("120' (40')", 12),
        ("60’(20’)", 6),
        ("150'", 15),
        ("40'", 12),
        ("50' (10')", 15),
        ("30 ft.", 9),
        ("10' Fly 60'", 18),
        ('6"/18"', 18),
        ("20' Swim 50'", 6),
        ("60' (20') / swim 180' (60')", 6),
        ('6"//12"', 6),
        ("0", 0),
        ("near", None),
        ("", None),
    ],
)
def test_movement_is_read_as_modules_print_it(printed, mv):
    assert speed(printed) == mv
