import pytest

from adventures.importing.readings import record_of
from readers.modules import read_adventure
from rules.exploring import places
from rules.exploring.places import Start

KEY = "1. Gate: A wide arch.\n\n2. Yard: A muddy room.\n\n3. Hall: A long room.\n\n"


@pytest.mark.parametrize(
    ("headings", "kind"),
    [
        ("## The Village of Ash\n\nA quiet place.\n\n### Keyed Locations", "town"),
        ("## The Wilderness\n\n### Encounter Key", "wilds"),
        ("## The Wilderness\n\n### The Old Mill\n\n#### Key", "dungeon"),
        ("## The Village of Ash\n\nA quiet place.\n\n## Room Key", "dungeon"),
        ("## Room Key", "dungeon"),
    ],
)
def test_the_nearest_heading_that_says_anything_gives_the_kind(headings, kind):
    [section] = record_of(read_adventure(f"# City of Thieves\n\n{headings}\n\n{KEY}")).sections
    assert places.kind_of(section.title, section.kind) == kind


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        ("Town Key", "Town"),
        ("Key to the Old Mill", "The Old Mill"),
        ("Level 2 Key", "Level 2"),
        ("Ashby Map Key", "Ashby"),
        ("Ashby: Key", "Ashby"),
        ("Encounter Key", "Encounter Key"),
        ("Key to the Map", "Key to the Map"),
        ("Tomb of the Silver Key", "Tomb of the Silver Key"),
    ],
)
def test_a_place_is_named_without_the_printers_words(heading, name):
    [section] = record_of(read_adventure(f"# Thieves\n\n## {heading}\n\n{KEY}")).sections
    assert section.title == name


def test_two_places_do_not_come_to_share_a_name():
    text = f"# Thieves\n\n## Caves\n\n{KEY}## Caves Key\n\n{KEY}"
    assert [s.title for s in record_of(read_adventure(text)).sections] == ["Caves", "Caves Key"]


def entries(printed):
    return [entry.partition(" ")[::2] for entry in printed.split("; ")]


@pytest.mark.parametrize(
    ("kind", "printed", "starts"),
    [
        (
            "wilds",
            "1 Ford; 2 Old mill (map 3); M1 Door; M2 Loft; 3 Wolves",
            {1: Start("Old mill", "dungeon"), 4: Start("3. Wolves (Vale)", "wilds")},
        ),
        (
            "wilds",
            "1 Cave; A1 Mouth; A2 Pit; 2 Cave (map 2); B1 Mouth; B2 Pool; 3",
            {
                0: Start("Cave", "dungeon"),
                3: Start("2. Cave (Vale)", "dungeon"),
                6: Start("3 (Vale)", "wilds"),
            },
        ),
        ("wilds", "1 Ford; 2 Hill village; 2a Inn; 2b Smith", {1: Start("Hill village", "town")}),
        ("wilds", "1 Ford; 2 Camp; 2a Tent; 2b Fire", {}),
        ("wilds", "A1 Ford; A2 Cave; B1 Wolves", {}),
        ("town", "1 Inn; 2 Guild hall; G1 Door; G2 Loft", {}),
        ("town", "1 Inn; 2 Sewers; S1 Grate; S2 Nest", {1: Start("Sewers", "dungeon")}),
        ("dungeon", "1 Gate; 2 Fungus forest; F1 Path; F2 Pool", {}),
    ],
)
def test_an_entry_with_a_key_of_its_own_is_a_place(kind, printed, starts):
    assert places.runs_within("Vale", kind, entries(printed)) == starts


def test_a_lair_with_no_table_rolls_on_the_nearest_lairs():
    patrol = "There is a 2 in 6 chance each hour to meet 1d6 rats (AC 7, HD 1, D 1-3).\n\n"
    text = f"# Hills\n\n## Rat lair\n\n{patrol}{KEY}## Old crypt\n\n{KEY}## The village\n\n{KEY}"
    assert [section.wandering for section in record_of(read_adventure(text)).sections] == [
        0,
        0,
        None,
    ]
