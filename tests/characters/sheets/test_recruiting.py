"""Making characters: on the form, at random, from a stat line, and claiming one."""

import pytest

from characters.models import Character
from rules import limits, rulesets
from tests.factories import CharacterFactory
from tests.visitor import form_values, soup, text, toast

HUMPHREY = "Humphrey the bald (AC 15 MV 6/20′ HD 3 hp 14 #AT 1 D 1d10 with a voulge)"


def create(visitor, **changes):
    return visitor.post(
        "new-character", **visitor.form("new-character") | {"name": "Ida"} | changes
    )


def test_a_name_is_enough_and_a_player_lands_on_their_own_new_sheet(player, rolls):
    rolls(5)

    response = create(player)

    ida = player.seat.characters.get()
    assert response["HX-Redirect"] == player.url("sheet", ida)
    assert "Ida (AC 13 MV 9/30′ HD 1 hp 5 #AT 1 D 1d8 with a sword)" in player.reads("sheet", ida)
    assert not ida.entries.exists()


def test_a_gm_stays_put_and_the_character_is_on_offer(gm, player):
    assert toast(create(gm, hp="7")) == "Ida joins with 7 hp."
    assert "Play Ida" in player.reads("party")


def test_a_higher_level_rolls_all_its_dice_and_opens_the_ledger(gm, rolls):
    rolls(1, 2, 3, 4, 5)

    create(gm, level="5", armour="plate", shield="on")

    ida = Character.objects.get()
    assert "Ida (AC 18 MV 2/5′ HD 5 hp 15 #AT 2" in gm.reads("sheet", ida)
    assert "Starts at level 5 +20,000 20,000" in gm.reads("character-ledger", ida)


def test_a_player_starts_at_level_1_with_no_more_than_one_die_shows(player):
    assert "from 1 to 8" in text(create(player, hp="9"))

    create(player, hp="8", level="9", bonus1="3")

    assert Character.objects.get().sheet.numbers.endswith("HD 1 hp 8 #AT 1 D 1d8 with a sword")


@pytest.mark.parametrize(
    ("setting", "hp"), [({"typed_dice": False}, 2), ({"switches": {"full_first_hp": True}}, 8)]
)
def test_the_tables_settings_take_the_hit_die_out_of_a_players_hands(player, rolls, setting, hp):
    vars(player.campaign).update(setting)
    player.campaign.save()
    rolls(2)

    create(player, hp="7")

    assert Character.objects.get().max_hp == hp


@pytest.mark.parametrize(
    ("bad_input", "words"),
    [
        ({"name": "  "}, "required"),
        ({"name": "x" * (limits.NAME + 1)}, f"at most {limits.NAME}"),
        ({"name": "I\0da"}, "Null characters"),
        ({"hp": "abc"}, "“abc” is not a whole number"),
        ({"hp": "0"}, "from 1 to 10,000"),
        ({"level": "101"}, "from 1 to 100"),
        ({"armour": "mithril"}, "Pick again"),
        ({"kind1": "laser"}, "valid choice"),
        ({"weapon1": "", "weapon2": ""}, "at least one weapon"),
        ({"weapon3": "dagger", "shield": "on"}, "place of the third weapon"),
    ],
)
def test_bad_input_is_explained_and_keeps_what_was_typed(gm, bad_input, words):
    response = create(gm, description="Fears geese.", **bad_input)

    assert response.status_code == 422
    assert words in text(response)
    assert form_values(soup(response).form)["description"] == ["Fears geese."]
    assert not Character.objects.exists()


def test_a_form_sent_twice_makes_one_character(player):
    form = player.form("new-character") | {"name": "Ida"}

    first, second = (player.do("new-character", **form) for _ in range(2))

    assert Character.objects.count() == 1
    assert first["HX-Redirect"] == second["HX-Redirect"]


def test_a_full_campaign_says_so(gm, humphrey, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS", 1)

    assert "at most 1 characters" in text(create(gm))
    assert "at most 1 characters" in gm.refused("random-character")


@pytest.mark.parametrize("key", rulesets.RULESETS)
def test_one_click_makes_a_whole_character_in_every_ruleset(player, rolls, key):
    player.campaign.ruleset_key = key
    player.campaign.save()
    rolls(6)

    player.do("random-character")

    made = player.seat.characters.get()
    assert (made.level, made.hp) == (1, 6)
    assert "Dwarven miner who hums when afraid." in player.reads("sheet", made)


def test_a_stat_line_comes_back_as_it_was_pasted(gm):
    gm.do("stat-line-character", line=HUMPHREY)

    made = Character.objects.get()
    assert HUMPHREY in gm.reads("sheet", made)
    assert (made.sheet.armour, made.xp) == ("chainmail", 6000)


def test_a_descending_line_is_read_as_such_in_an_ascending_campaign(gm):
    gm.do("stat-line-character", line="Osric (AC 4, HD 2, hp 9, #AT 1, D 1-8 by mace)")

    assert Character.objects.get().sheet.armour_text == "chainmail and shield"


def test_a_line_that_no_gear_gives_says_where_the_sheet_differs(gm):
    said = gm.refused("stat-line-character", line="Brak (AC 20, HD 2, hp 9, D 2d8 with a maul)")

    assert not Character.objects.exists()
    assert "No armour gives AC 20. The nearest is plate and a shield: 18." in said
    assert "No plain weapon deals 2d8. The nearest is 1d10." in said


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("", "needs an AC or HD"),
        ("a brave fellow", "needs an AC or HD"),
        (f"{HUMPHREY}\n{HUMPHREY}", "That is 2 stat lines"),
    ],
)
def test_anything_but_one_stat_line_is_refused(gm, line, words):
    assert words in gm.refused("stat-line-character", line=line)
    assert not Character.objects.exists()


@pytest.mark.parametrize(
    "line", ["AC 5", "HD ½", "Titan (AC -20, HD 100+50, D none)", "x" * 200 + " (AC 5, HD 1)"]
)
def test_an_odd_line_still_makes_a_sheet_that_opens(gm, line):
    warned = gm.post("stat-line-character", line=line)
    gm.do("stat-line-character", **form_values(soup(warned).form))

    made = Character.objects.get()
    assert made.hp >= 1
    assert 0 < len(made.name) <= limits.NAME
    assert made.sheet.stat_line in gm.reads("sheet", made)


def test_the_first_to_claim_a_character_gets_it(campaign, player, fellow):
    ida = CharacterFactory(campaign=campaign, name="Ida")

    player.do("claim", ida)

    assert fellow.refused("claim", ida) == "Ida is not on offer any more. Pick or make another."
    assert player.seat.characters.get() == ida


def test_the_gm_hands_a_character_over_or_keeps_it_back(gm, player, fellow, humphrey):
    gm.do("assign", humphrey, player=fellow.seat.pk)
    assert [visitor.get("sheet", humphrey).status_code for visitor in (player, fellow)] == [
        403,
        200,
    ]

    gm.do("assign", humphrey, player="gm")
    assert "not on offer" in player.refused("claim", humphrey)

    gm.do("assign", humphrey, player="offered")
    player.do("claim", humphrey)
