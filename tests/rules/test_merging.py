import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.merging import merge_lines


def lines(short):
    return short.replace(" ", "\n")


@pytest.mark.parametrize(
    ("opened", "mine", "theirs", "merged", "clashes"),
    [
        ("a b c", "A b c", "a b C", "A b C", ()),
        ("a b c", "A b c", "a B c", "A B c", ()),
        ("a b c", "a c", "a b c d", "a c d", ()),
        ("a b", "a b m", "a b t", "a b t m", ()),
        ("a b", "a b same m", "a b same", "a b same m", ()),
        ("a b", "a m b", "a B", "a m B", ()),
        ("a b", "A b", "a t b", "A t b", ()),
        ("a b c", "a B c", "a B c", "a B c", ()),
        ("a b c", "a m c", "a t c", "a t m c", ("t",)),
        ("a b c", "A m c", "a t C", "A t m C", ("t",)),
        ("a b c", "a m c", "a c", "a m c", ("",)),
        ("a b c", "a c", "a t c", "a t c", ("t",)),
        ("", "m", "t", "t m", ("t",)),
    ],
)
def test_two_edits_become_one(opened, mine, theirs, merged, clashes):
    assert merge_lines(lines(opened), lines(mine), lines(theirs)) == (lines(merged), clashes)


def test_their_line_is_not_repeated_once_it_is_worked_into_mine():
    assert merge_lines("Buy", "Buy rope, and oil", "Buy rope.").text == "Buy rope, and oil"
    assert merge_lines("Owed", "Owed 50", "Owed 5").text == "Owed 5\nOwed 50"


def test_a_very_long_text_is_still_merged():
    opened = "\n".join(str(number % 150) for number in range(5_000))

    merged = merge_lines(opened, f"mine\n{opened}", f"{opened}\ntheirs")

    assert merged == (f"mine\n{opened}\ntheirs", ())


def texts(words):
    return st.lists(st.sampled_from(words), max_size=8).map("\n".join)


@given(texts("abcd"), texts("abcdmn"), texts("abcdtu"))
def test_no_new_line_of_either_is_lost(opened, mine, theirs):
    merged = merge_lines(opened, mine, theirs).text

    assert set(mine + theirs) & set("mntu") <= set(merged)
    assert merge_lines(opened, mine, opened) == (mine, ())
    assert merge_lines(opened, opened, theirs) == (theirs, ())
    assert merge_lines(opened, mine, mine) == (mine, ())
