import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from readers import kit_files
from rules import kits, limits
from rules.effects import Spell
from rules.errors import Malformed
from rules.kits import Words
from rules.spells import STARTER
from tests.rules.kits.random_kits import random_kit

WORDS = st.sampled_from(["gp", "scroll", "potion", "book", "$", 'a "b" \\ c', "é😀", "#[x]='"])


@given(st.integers(0, 10_000), st.builds(Words, WORDS, WORDS, WORDS, WORDS), st.text(max_size=40))
def test_any_kit_goes_through_its_file_unchanged(seed, words, text):
    kit = replace(random_kit(seed), words=words)
    spells = (*STARTER, Spell("Odd", text=text.replace("\0", "")))

    assert kit_files.load(kit_files.dump(kit, spells)) == (kit, spells)


def test_the_longest_spells_fit_in_a_file():
    text = "😀" * limits.DESCRIPTION
    spells = [replace(STARTER[0], name=f"No. {n}", text=text) for n in range(kit_files.MOST_SPELLS)]

    assert len(kit_files.dump(kits.FANTASY, spells).encode()) < kit_files.FILE_BYTES * 0.9


@pytest.mark.parametrize(
    ("spells", "words"),
    [
        ('[{name = "Itch", levle = 2}]', "“Itch”: there is no field “levle”"),
        ('[{name = "Itch", level = 99}]', "“Itch”, level"),
        ('[{name = "Itch", healing = "lots"}]', "“Itch”, healing"),
        ('[{name = "Itch", condition = {name = "itchy", damage = []}}]', "condition, damage"),
        ('[{name = "Itch", text = "\\u0000"}]', "control character"),
        ('[{name = "Itch"}, {name = "itch"}]', "there twice"),
        (f'[{{name = "{"x" * limits.NAME}"}}]', "a name of at most"),
        (f"{{{'a.' * 30}a = 1}}", "too many dots"),
        ('"Itch"', "expected a list"),
    ],
)
def test_a_bad_spell_is_refused_by_name(spells, words):
    with pytest.raises(Malformed, match=words):
        kit_files.load(f"spells = {spells}\n{kit_files.dump(kits.SEARCHERS)}")
