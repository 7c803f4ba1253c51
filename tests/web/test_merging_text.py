from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from web.merging_text import merge_lines


def lines(short):
    return short.replace(" ", "\n")


@pytest.mark.parametrize(
    ("opened", "mine", "theirs", "merged", "clashes"),
    [
        ("a b c", "A b c", "a b C", "A b C", ()),
        ("a b c", "A b c", "a B c", "A B c", ()),
        ("a b c", "a c", "a b c d", "a c d", ()),
        ("a b", "a b m", "a b t", "a b t m", ()),
        ("a b", "a b same m", "a b same", "a b same same m", ()),
        ("a b", "a m b", "a B", "a m B", ()),
        ("a b", "A b", "a t b", "A t b", ()),
        ("a b c", "a B c", "a B c", "a B c", ()),
        ("a b c", "a m c", "a t c", "a t m c", ("t",)),
        ("a b c", "A m c", "a t C", "A t m C", ("t",)),
        ("a b c", "a m c", "a c", "a m c", ("",)),
        ("a b c", "a c", "a t c", "a t c", ("t",)),
        ("", "m", "t", "t m", ()),
        ("a", "a 3 gold trap", "a 7 gold trap", "a 7 gold trap 3 gold trap", ()),
        ("a", "3 gold trap", "7 gold", "7 gold 3 gold trap", ("7\ngold",)),
    ],
)
def test_two_edits_become_one(opened, mine, theirs, merged, clashes):
    assert merge_lines(lines(opened), lines(mine), lines(theirs)) == (lines(merged), clashes)


def test_their_line_stays_though_mine_has_its_words():
    assert merge_lines("Key", "No key here", "key").text == "key\nNo key here"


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
    assert not merge_lines(opened, mine, mine).clashes


@st.composite
def added_to(draw, opened):
    edited = list(opened)
    for line in draw(st.lists(st.sampled_from(["a", "b", "c", "a b"]), min_size=1, max_size=6)):
        edited.insert(draw(st.integers(0, len(edited))), line)
    return edited


@given(st.lists(st.sampled_from("abc"), max_size=8), st.data())
def test_every_added_line_stays_whichever_is_saved_first(opened, data):
    ann, ben = data.draw(added_to(opened)), data.draw(added_to(opened))
    expected = Counter(ann + ben) - Counter(opened)

    for mine, theirs in ((ann, ben), (ben, ann)):
        merged = merge_lines(*map("\n".join, (opened, mine, theirs)))

        assert (Counter(merged.text.split("\n")), merged.clashes) == (expected, ())


@given(texts("abcd"), texts("abcd"), texts("abcd"))
def test_a_line_that_both_add_beside_other_changes_stays_twice(opened, mine, theirs):
    merged = merge_lines(opened, f"{mine}\nm\ngold".strip(), f"{theirs}\nt\ngold".strip())

    assert merged.text.split("\n").count("gold") == 2
