import pytest

from readers.condition_words import parse
from rules.errors import Malformed


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("asleep 3 rounds", "asleep · 3 rounds"),
        ("  Paralyzed for 2 Turns ", "paralysed · 2 turns"),
        ("poisoned 1 day", "poisoned · 1 day"),
        ("cursed −2 to hit, an hour", "cursed · −2 to hit · 6 turns"),
        ("burning 1d6/round 2 rds", "burning · 1d6 a round · 2 rounds"),
        ("burning 1d6 a round for two rounds", "burning · 1d6 a round · 2 rounds"),
        ("lit today", "lit · today"),
        ("covered in soot", "covered in soot"),
        ("one eye shut", "one eye shut"),
        ("spun round", "spun round"),
        ("cursed until the idol is returned", "cursed until the idol is returned"),
    ],
)
def test_a_condition_is_read_as_typed_and_reads_back(typed, words):
    condition, _ = parse(typed)

    assert str(condition) == words
    assert parse(words)[0] == condition


@pytest.mark.parametrize(
    ("typed", "lasts", "left"),
    [
        ("asleep for three rounds", "rounds", 3),
        ("Asleep (Three Rounds)", "rounds", 3),
        ("asleep for the next 2 rounds", "rounds", 2),
        ("stunned for a couple of rounds", "rounds", 2),
        ("stunned one more round", "rounds", 1),
        ("stun, a round", "rounds", 1),
        ("stunned until next round", "rounds", 1),
        ("stunned till the end of its next turn", "rounds", 1),
        ("held for the rest of the round", "rounds", 1),
        ("paralysed for twenty-four hours", "turns", 144),
        ("paralyzed half an hour", "turns", 3),
        ("paralysed two to eight turns", "turns", 2),
        ("held 1d4 + 1 rounds", "rounds", 2),
        ("stunned for the rest of the fight", "fight", 0),
        ("knocked out until combat ends", "fight", 0),
        ("falls asleep until tomorrow", "day", 0),
        ("asleep until kissed", "lifted", 0),
        ("held by the ogre", "fight", 0),
        ("magically asleep for ten minutes", "rounds", 10),
    ],
)
def test_a_length_in_words_is_counted_and_the_bearer_is_still_put_out(typed, lasts, left):
    condition, _ = parse(typed)

    assert (condition.lasts, condition.left, condition.puts_out) == (lasts, left, True)


@pytest.mark.parametrize(
    "typed",
    [
        "asleep for a few rounds",
        "asleep 3",
        "asleep 1.5 hours",
        "held 1 hour 30 minutes",
        "cursed for 2 months",
        "stunned until round 4",
        "asleep until dawn",
    ],
)
def test_a_length_that_cannot_be_read_is_asked_for_again(typed):
    with pytest.raises(Malformed, match="How long"):
        parse(typed)


@pytest.mark.parametrize("typed", ["", "3 rounds", "x" * 99, "held 0 rounds", "hexed +99 to hit"])
def test_what_is_no_condition_is_refused(typed):
    with pytest.raises(Malformed):
        parse(typed)
