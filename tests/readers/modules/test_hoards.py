"""The treasure in a room's prose, and what is asked where a sum might be something else."""

import pytest

from readers.modules import read_room


def hoard(room):
    return list(map(str, room.treasure))


@pytest.mark.parametrize(
    ("text", "treasure"),
    [
        ("A chest holds 1 200 gp and 30 ep.", ["1,200 gp", "30 ep"]),
        ("A keg holds 3'000 cp and 3 100 gp gems.", ["3,000 cp", "gem ×3 (100 gp each)"]),
        ("On the shelf are 2 100 gp carvings.", ["carving ×2 (100 gp each)"]),
        ("1 500 gp lies in the chest.", ["1,500 gp"]),
        ("The hoard is 2k gp.", ["2,000 gp"]),
        ("Treasure: 300gp/1200sp", ["300 gp", "1,200 sp"]),
        ("A locked chest with 600 gold inside.", ["600 gp"]),
        ("A sack (120 sp) lies under the bed.", ["120 sp"]),
        ("She has a jade locket on a cord around her neck (worth 50 gp).", ["jade locket (50 gp)"]),
        ("Here is a keg of mead (weight 8 pounds; value 45 gp).", ["keg of mead (45 gp)"]),
        ("The painting (200gp to a collector) hangs here.", ["painting (200 gp)"]),
        ("Jade mask - 300gp.", ["Jade mask (300 gp)"]),
        (
            "2 lamps, 50gp each. An oak throne, 500gp.",
            ["lamp ×2 (50 gp each)", "oak throne (500 gp)"],
        ),
        ("The ferryman wants 5 gp to cross.", []),
        ("She will pay 100 gp for it, and keeps 20 gp in her purse.", ["20 gp"]),
    ],
)
def test_these_are_read_without_a_question(text, treasure):
    room = read_room(text, key="1")

    assert (hoard(room), room.warnings) == (treasure, ())


@pytest.mark.parametrize(
    ("text", "words", "if_yes"),
    [
        ("They will race you for 10gp.", "10gp", ["10 gp"]),
        ("500 old coins lie scattered here.", "500 old coins", ["500 gp"]),
        ("If 10 gp are dropped down the well, it speaks.", "10 gp", ["10 gp"]),
        ("The cart has 900 gp in goods and coins.", "900 gp", ["900 gp"]),
    ],
)
def test_an_unclear_sum_is_a_question(text, words, if_yes):
    [doubt] = read_room(text, key="1").doubts

    yes, no = (read_room(text, key="1", answers={doubt.id: key}) for key in "yn")

    assert doubt.words.of(text) == words
    assert (hoard(yes), hoard(no), yes.doubts, no.doubts) == (if_yes, [], (), ())


def test_treasure_is_tied_to_its_words():
    text = "A **chest** holds 20 gp.\n\nIn the straw is a ruby (50 gp), and a *sword +1*."

    assert [found.words.of(text) for found in read_room(text, key="1").finds] == [
        "20 gp",
        "ruby (50 gp)",
        "sword +1",
    ]
