"""The commands, flags and printed keys that the user docs of any release show.

Add to these lists. Take from them only with an upgrade step in CHANGELOG.md.
"""

import json
from io import StringIO

import pytest
from django.core.management import call_command, get_commands, load_command_class

COMMAND_LINES = [
    "play",
    "play --lan",
    "play --port 8000 --workers 2",
    "check --deploy",
    "demo",
    "demo --adventure --kit fantasy",
    "signin morgan",
    "statline a.txt",
    "statline --ac ascending a.txt b.txt",
    "statline --ac descending a.txt",
    "forecast --party a.txt --monsters b.txt",
    "forecast --party a.txt --monsters b.txt --ruleset original --fights 10 --seed 1",
    "import_monsters a.csv",
    "import_monsters a.csv --ac ascending --skip-bad --only-new",
    "import_monsters a.csv --ac descending",
    "export_monsters a.csv",
    "export_campaign Keep a.json",
    "import_campaign a.json",
    "import_campaign a.json --gm morgan",
    "backup a.zip",
    "restore a.zip",
    "restore a.zip --campaign Keep",
    "adventure a.pdf",
    "kit",
    "kit fantasy",
]
MONSTER_KEYS = set(
    "name count ac_descending ac_ascending hd hd_bonus hp attacks damage powers warnings".split()
)
ORCS = "3 orcs (AC 6, HD 1, hp 4, #AT 1, D 1-6)"


def printed(*arguments):
    out = StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=StringIO())
    return out.getvalue()


@pytest.fixture
def orcs(tmp_path):
    (tmp_path / "orcs.txt").write_text(ORCS)
    return tmp_path / "orcs.txt"


@pytest.mark.parametrize("line", COMMAND_LINES)
def test_a_documented_command_line_is_understood(line):
    name, *arguments = line.split()
    parser = load_command_class(get_commands()[name], name).create_parser("searchers", name)

    _, unknown = parser.parse_known_args(arguments)

    assert unknown == []
    assert parser.format_help()


def test_statline_prints_its_keys(orcs):
    monster = json.loads(printed("statline", orcs))

    assert monster.keys() >= MONSTER_KEYS | {"file"}
    assert (monster["count"], monster["ac_ascending"], monster["damage"]) == (3, 14, [[1, 6]])


def test_forecast_prints_its_keys(orcs):
    odds = json.loads(printed("forecast", "--party", orcs, "--monsters", orcs, "--fights", 30))

    assert odds.keys() >= set(
        "win any_down mean_rounds mean_kills mean_xp fights unfinished ignored".split()
    )


def test_adventure_prints_its_keys(tmp_path):
    (tmp_path / "keep.txt").write_text(f"1. HALL: {ORCS} sleep here.\n\n2. CELL: A bare room.")

    module = json.loads(printed("adventure", tmp_path / "keep.txt"))

    hall = module["rooms"][0]
    assert module.keys() >= {"title", "notes", "warnings", "rooms", "tables"}
    assert hall.keys() >= set("section key title text warnings monsters treasure".split())
    assert hall["monsters"][0].keys() >= MONSTER_KEYS | {"stats"}
    assert hall["monsters"][0]["stats"] == "here"


@pytest.mark.parametrize("key", ["searchers", "fantasy", "cyberpunk", "space"])
def test_kit_lists_a_kit_and_prints_it(key):
    assert key in printed("kit")
    assert "format = " in printed("kit", key)


def test_export_monsters_writes_its_json_keys(db, tmp_path):
    printed("export_monsters", tmp_path / "roster.json")

    monster = json.loads((tmp_path / "roster.json").read_bytes())[0]
    assert monster.keys() >= MONSTER_KEYS | set(
        "routines hp_dice movement fearless notes source".split()
    )
