import pytest
from msgspec.structs import replace

from readers.statlines import (
    format_powers,
    format_routines,
    mended,
    read,
    read_powers,
    read_routines,
)

DRAGON = "D 2-16. It breathes fire 3 times a day for its current hit points (save for half)."
TROLL = "D 1-10. Regeneration: 3 rounds after being hurt, it starts regaining 3hp per round."
GHOUL = "#AT 3, D 1-3/1-3/1-3 + paralysis"


def stored(printed, powers):
    return replace(read(f"Brute: AC 5, HD 6, {printed}")[0].monster, powers=read_powers(powers))


@pytest.mark.parametrize(
    ("printed", "before", "after"),
    [
        (DRAGON, "breath", "breath 3/day for its current hp (save for half)"),
        (DRAGON, "breath 1/day; undead", "breath 1/day for its current hp (save for half); undead"),
        (DRAGON, "undead", "undead"),
        (TROLL, "constriction 3 a round", "regenerates 3 after 3 rounds"),
        (TROLL, "regenerates 5", "regenerates 5 after 3 rounds"),
        (TROLL, "constriction 1d6 a round", "constriction 1d6 a round"),
    ],
)
def test_stored_powers_gain_their_terms_and_keep_their_edits(printed, before, after):
    assert format_powers(mended(stored(printed, before)).powers) == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("2 × 1d3, attack (1d3 + paralysis)", "3 attacks (1d3 + paralysis)"),
        ("2 × 1d4, attack (1d3 + paralysis)", "2 × 1d4, attack (1d3 + paralysis)"),
    ],
)
def test_a_stored_rider_spreads_unless_the_attacks_were_edited(before, after):
    ghoul = replace(stored(GHOUL, "paralysis"), routines=read_routines(before))

    assert format_routines(mended(ghoul).routines) == after
