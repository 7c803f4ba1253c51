import pytest

from readers import dice_box
from readers.dice_box import Question, Throw
from rules.dice import Dice
from rules.errors import Malformed
from rules.exploring import oracle


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("3d6", Throw(Dice(3, 6))),
        (" 2D6  reaction ", Throw(Dice(2, 6), "reaction")),
        ("2d6 + 1: the ogre's mood", Throw(Dice(2, 6, 1), "the ogre's mood")),
        ("1d6 how many?", Throw(Dice(1, 6), "how many?")),
        ("is it locked?", Question("is it locked?")),
        ("3 goblins?", Question("3 goblins?")),
        ("Likely: is it locked?", Question("is it locked?", "likely")),
        ("is it locked? unlikely", Question("is it locked?", "unlikely")),
        ("is rain likely?", Question("is rain likely?")),
    ],
)
def test_the_box_takes_dice_a_label_or_a_question(typed, meant):
    assert dice_box.read(typed) == meant


@pytest.mark.parametrize("typed", ["abc", "2d6 + one", "0d6 luck", "x" * 200 + "?"])
def test_anything_else_gets_a_message(typed):
    with pytest.raises(Malformed):
        dice_box.read(typed)


@pytest.mark.parametrize(("odds", "lowest"), [("unlikely", 16), ("even", 11), ("likely", 6)])
def test_the_oracle(odds, lowest):
    faces = (1, 2, lowest - 1, lowest, 19, 20)

    answers = [oracle.answer(odds, face) for face in faces]

    assert answers == ["no, and", "no", "no, but", "yes, but", "yes", "yes, and"]
