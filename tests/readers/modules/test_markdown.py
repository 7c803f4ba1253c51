"""Markdown as its tools write it."""

import random
import re

import pytest

from readers.modules import markdown, read_adventure
from readers.modules.pages import lines_of


def hall(text, before=""):
    module = (
        f"{before}# Mill\n\n## 1. Door\n\nA door.\n\n## 2. Hall\n\n{text}\n\n## 3. Loft\n\nStraw.\n"
    )
    read = read_adventure(module)
    assert [room.key for room in read.rooms] == ["1", "2", "3"]
    assert read.rooms[2].line.number == module.split("\n").index("## 3. Loft") + 1
    return read.rooms[1]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (r"A mace \+1 lies here\. \[Cursed\]", "A mace +1 lies here. [Cursed]"),
        ("It's a pit\\\nfull of bones.", "It's a pit full of bones."),
        ("Dust.\n\n* * *\n\nAsh.", "Dust.\n\nAsh."),
        ("See [the\nloft](#loft){.ref} and [this]{.underline}.", "See the loft and this."),
        ('![](media/image2.png){width="6.5in"\nheight="2in"}\n\nDust.', "Dust."),
        ("Dust. ![][image1]\n\n[image1]: <data:image/png;base64,AAAA>", "Dust."),
        ("A [[Beasts/Rat|rat]], [[Beasts#Bat]], ![[a.png|300]]==gold==. ^a1", "A rat, Bat, gold."),
        ("Dust. %%one\n\ntwo%% <!-- three -->", "Dust."),
        ("It bites for `dice: 1d4`, 1--2 times.", "It bites for 1d4, 1–2 times."),
        ("> [!read-aloud]\n> Dust.\nAsh and soot.", "> Dust. Ash and soot."),
        ("```ad-quote\nDust.\n```", "> Dust."),
        ("::: {.read-aloud}\nDust.\n:::", "> Dust."),
        ("{{descriptive,wide\nDust.\n}}\n:\nAsh.\n\\page", "> Dust.\n\nAsh."),
        ("{{wide\n{{descriptive\nDust.\n}}\nAsh.\n}}", "> Dust.\n\nAsh."),
        ("<div class='descriptive'>\nDust.\n</div>", "> Dust."),
        ("A {{color:red red}} door.\n{{pageNumber 4}}\n{{footnote The Mill}}", "A red door."),
        ("| A | B |\n|--|--|\n| x | y | z |", "| A | B | |\n|---|---|---|\n| x | y | z |"),
    ],
)
def test_marks_go_and_words_stay(typed, read):
    assert hall(typed).text == read


@pytest.mark.parametrize(
    "typed",
    [
        "> [!danger]\n> A pit opens.",
        "> [!quote] For the GM\n> A pit opens.",
        "> [!note]+ Trap\n> > [!quote]\n> > A pit opens.",
        "> [!quote]\n> Dust.\n> > [!secret]\n> > A pit opens.",
        "> [!quote]\n> Dust.\n> [!gm]\n> A pit opens.",
        "> [!tip]\n> *A pit opens under the first who steps on the middle stone.*",
        "> **GM note:** A pit opens.",
        "```ad-warning\ntitle: Trap\nA pit opens.\n```",
        "{{note\n##### Trap\n> A pit opens.\n}}",
    ],
)
def test_what_is_for_the_gm_is_not_read_aloud(typed):
    lines = [line for line in hall(typed).text.split("\n") if "A pit opens" in line]
    assert [line.startswith(">") for line in lines] == [False]


@pytest.mark.parametrize(
    "typed",
    [
        r"A bog hag (AC 5, HD 3\+1, hp 14, \#AT 1, D 1d8) waits.",
        '```statblock\nlayout: OSE\nname: "Bog Hag"\nac: 5\nhit_dice: 3+1\nhp: 14\n'
        "traits:\n  - name: Reek\n    desc: It smells.\n```",
        "{{monster,frame\n## Bog Hag\n*Medium fey, chaotic*\n___\n**Armor Class** :: 5\n"
        "**Hit Dice** :: 3+1\n**Hit Points** :: 14\n___\n### Actions\n***Claw.*** 1d8\n}}",
        "___\n> ## Bog Hag\n>*Medium fey, chaotic*\n> ___\n> - **Armor Class** 5\n"
        "> - **Hit Dice** 3+1\n> - **Hit Points** 14\n> ### Actions\n> ***Claw.*** 1d8",
    ],
)
def test_a_monster_in_each_dialect(typed):
    room = hall(typed)
    (monster,) = [met.reading.monster for met in room.monsters]
    assert (monster.name.lower(), str(monster.hit_dice)) == ("bog hag", "3+1")
    assert ">" not in room.text


def test_front_matter_gives_only_a_title():
    read = read_adventure("---\ntitle: 'Mill'\ntags:\n  - osr\n---\n1. Door: Oak.\n\n2. Hall: Ash.")
    assert read.title == "Mill"
    assert "osr" not in read.notes


def test_a_links_address_goes_to_the_notes():
    read = read_adventure("1. Door: See [the map](https://example.com/map).\n\n2. Hall: Ash.")
    assert (read.rooms[0].text, read.notes) == ("See the map.", "Links: https://example.com/map")


def test_headings_with_attributes_or_underlines():
    read = read_adventure(
        "Mill\n====\n\n1\\. Door {#door .unnumbered}\n-----\n\nOak.\n\n## 2\\. Hall {#hall}\n\nAsh."
    )
    assert (read.title, [room.title for room in read.rooms]) == ("Mill", ["Door", "Hall"])


def test_any_marks_keep_every_word_and_line():
    marks = [*"\n\n\n  |\\*_>`[]{}:#", "\n\n", "\n---\n", "\n--- ---\n", "\n+--+--+\n", "\n|-|-|\n"]
    marks += ["\n```\n", "\n> [!tip] ", "\n}}\n", "\n{{note\n", "\n1-2 ", "\n3 ", "\n00 ", " d6 "]
    for seed in range(300):
        pick = random.Random(seed).choices
        words = [f"word{at}" for at in range(12)]
        text = "".join(f"{''.join(pick(marks, k=2))} {word}. " for word in words)
        assert len(markdown.plain(text)) == text.count("\n") + 1
        read = " ".join(line.text for line in lines_of(text)[0])
        assert set(re.findall(r"word\d+", read)) == set(words), text
        read_adventure(text)
