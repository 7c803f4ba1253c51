import json
import re

import pytest
from django.core.management import CommandError, call_command

from encounters.forecasts import odds
from encounters.models import Encounter
from tests.battle import GOBLINS, Battle, everyone
from tests.visitor import soup, text


def prepare(gm, name, paste=GOBLINS, **fields):
    gm.do("new-encounter", name=name, paste=paste, **fields)
    return Encounter.objects.get(name=name)


def listed(gm):
    return [element.text for element in soup(gm.get("encounters")).select("main li b")]


@pytest.fixture
def room(gm, humphrey, mara):
    return prepare(gm, "Guard room", notes="They are asleep.")


def test_an_encounter_starts_in_one_click_and_is_marked_played(gm, room):
    gm.do("start-encounter", room)

    assert Battle(gm).shows("#party .name") == ["Humphrey", "Mara"]
    assert "Guard room played" in gm.reads("encounters")


def test_an_encounter_can_reinforce_the_running_fight(gm, room):
    battle = Battle.start(gm)
    assert "running already" in gm.refused("start-encounter", room)

    gm.do("start-encounter", room, reinforce="on")

    assert battle.shows("#monsters .name")[-1] == "Goblin 6"


def test_encounters_are_reordered_duplicated_and_deleted(gm, room):
    crypt = prepare(gm, "Crypt")

    gm.do("arrange-encounter", crypt, do="up")
    gm.do("arrange-encounter", room, do="duplicate")
    assert listed(gm) == ["Crypt", "Guard room", "Guard room (copy)"]

    gm.do("delete-encounter", room)
    assert "They are asleep." in gm.reads("encounter", Encounter.objects.last())


def test_saving_an_untouched_encounter_changes_nothing(gm, room):
    gm.do("edit-encounter", room, **gm.form("edit-encounter", room))

    assert Encounter.objects.get().monsters == room.monsters


def test_its_treasure_is_dropped_into_the_pile_once(gm, player, room):
    gm.do("add-treasure", room, kind="tiny", name="gold coins", count="1,200", value="1")
    assert "gold coins" not in player.reads("loot")

    gm.do("drop-treasure", room)

    assert "found already" in gm.refused("drop-treasure", room)
    assert "1,200 gold coins" in player.reads("loot")


@pytest.fixture
def patient(monkeypatch):
    monkeypatch.setattr(odds, "PATIENCE_SECONDS", 120)


def win(words):
    return int(re.search(r"(\d+)% to win", words)[1])


def test_the_forecast_gives_odds_margin_and_assumptions_and_is_kept(gm, room, patient):
    words = gm.reads("encounter-forecast", room)

    assert "someone goes down" in words
    assert "From 1,000 fights; give or take" in words
    assert "the party never flees" in words
    assert gm.reads("encounter-forecast", room) == words


def test_the_forecast_follows_the_partys_wounds(gm, humphrey, mara, patient):
    room = prepare(gm, "Den", "Ogre: AC 5, HD 4, hp 19, #AT 1, D 1-10, ML 12")
    fresh = win(gm.reads("encounter-forecast", room))

    gm.do("correct", humphrey, level=3, hp=1, max_hp=14)

    assert win(gm.reads("encounter-forecast", room)) < fresh - 10


def test_a_lineup_and_a_running_fight_have_forecasts_too(gm, humphrey, patient):
    assert "to win" in text(gm.do("lineup-forecast", paste=GOBLINS, who=everyone(gm.campaign)))
    battle = Battle.start(gm)
    before = battle.state

    assert "to win" in gm.reads("fight-forecast", battle.pk)
    assert battle.state == before


def test_with_no_party_the_forecast_says_so(gm, patient):
    assert "someone standing" in gm.reads("encounter-forecast", prepare(gm, "Den"))


@pytest.fixture
def forecast(tmp_path, capsys):
    def run(party, monsters, *flags):
        for name, lines in (("party", party), ("monsters", monsters)):
            (tmp_path / name).write_text(lines)
        files = "--party", tmp_path / "party", "--monsters", tmp_path / "monsters"
        call_command("forecast", *files, "--fights", "200", *flags)
        return json.loads(capsys.readouterr().out)

    return run


HERO = "Hero (AC 17 HD 9 hp 60 #AT 3 D 1d8)"


def test_the_command_prints_seeded_odds(forecast):
    played = forecast(HERO, "Rat: AC 9, HD 1, hp 1, #AT 1, D 1", "--seed", "7")

    assert (played["win"], played["any_down"], played["mean_kills"]) == (1, 0, 1)
    assert played == forecast(HERO, "Rat: AC 9, HD 1, hp 1, #AT 1, D 1", "--seed", "7")


@pytest.mark.parametrize(
    ("monsters", "flags", "words"),
    [("prose", (), "monsters"), (GOBLINS, ("--ruleset", "fifth"), "pretty-much")],
)
def test_the_command_fails_in_one_line(forecast, monsters, flags, words):
    with pytest.raises(CommandError, match=words):
        forecast(HERO, monsters, *flags)
