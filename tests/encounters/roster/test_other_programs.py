"""Rosters as other programs write them."""

import json
import shutil
import subprocess

import pytest

from readers import rosters
from rules.monsters.stats import HitDice, Monster
from tests.encounters.roster.test_files import LINES, TABLE, as_xlsx, lines


def weapon(name, damage, count=1, pattern="transparent"):
    own = {"damage": damage, "counter": {"max": count}, "pattern": pattern}
    return {"name": name, "type": "weapon", "system": own}


ACTOR = {
    "name": "Moor cat",
    "system": {"hp": {"hd": "3d8+1"}, "ac": {"value": 6}, "aac": {"value": 13}},
    "items": [
        weapon("claw", "1d3", 2, "red"),
        weapon("bite", "1d6", 1, "red"),
        weapon("pounce", "2d6"),
        {"name": "Shy", "type": "ability", "system": {"description": "<p>Fears &amp; hides</p>"}},
    ],
}


@pytest.mark.parametrize(
    ("name", "data"),
    [("cat.json", json.dumps(ACTOR)), ("pack.db", f"{json.dumps(ACTOR)}\n" * 2)],
)
def test_a_foundry_actor_comes_with_its_routines_and_abilities(name, data):
    read = lines(name, data.encode())[0]

    assert read.startswith("Moor cat: AC 6 [13]; HD 3+1")
    assert "2 claws (1d3), bite (1d6) or pounce (2d6)" in read.replace("2 claw ", "2 claws ")
    assert "Shy: Fears & hides" in read


def nested(hit_dice):
    attacks = [{"count": 2, "name": "fists", "damage": "1d8"}]
    monster = {"name": "Brute", "armor_class": {"value": 5}, "hit_dice": hit_dice}
    return json.dumps([monster | {"attacks": attacks}]).encode()


@pytest.mark.parametrize(
    ("given", "hit_dice"),
    [
        ({"count": 4, "die": 8, "modifier": 1}, HitDice(4, 1)),
        ({"count": 1, "die": 8, "modifier": -1}, HitDice(1, -1)),
        ({"count": 0.5, "die": 8}, HitDice(0.5)),
    ],
)
def test_nested_hit_dice_are_read_by_their_parts(given, hit_dice):
    brute = rosters.read("a.json", nested(given)).rows[0].monster

    assert brute.hit_dice == hit_dice
    assert [str(blow.damage) for blow in brute.routines[0]] == ["1d8", "1d8"]


def test_an_unknown_nesting_is_named_and_never_guessed():
    assert "“hit_dice” is nested" in lines("a.json", nested({"low": 8, "high": 3}))[0]


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_workbooks_that_libreoffice_saved_give_the_same_monsters(tmp_path):
    orc = Monster("=Orc", 6, 14, HitDice(1, -1), notes="Two\nlines")
    (tmp_path / "typed.xlsx").write_bytes(as_xlsx(TABLE))
    (tmp_path / "export.xlsx").write_bytes(rosters.write("a.xlsx", [orc]))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["--convert-to", "xlsx", "--outdir", "saved", "typed.xlsx", "export.xlsx"]

    subprocess.run(["soffice", profile, "--headless", *convert], cwd=tmp_path, check=True)

    assert lines("a.xlsx", (tmp_path / "saved/typed.xlsx").read_bytes()) == LINES
    again = rosters.read("a.xlsx", (tmp_path / "saved/export.xlsx").read_bytes())
    assert [row.monster for row in again.rows] == [orc]
