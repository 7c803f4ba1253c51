"""Rooms that were entered under an earlier release get their numbers, and lose no line."""

import json
from importlib import import_module
from pathlib import Path

from django.apps import apps

from adventures.importing import adventure_file
from tests.searchers.storage import tour

FROZEN = Path(__file__).parents[2] / "frozen" / "002"


def numbers(campaign):
    return dict(campaign.adventures.get().rooms.filter(visited=True).values_list("key", "number"))


def test_the_file_and_the_database_number_rooms_as_the_log_has_them(importer):
    file = json.loads((FROZEN / "campaign.json").read_bytes())
    for room in file["more"]["rooms"]:
        room["visited"] |= room["key"] in ("2", "7")
    file["log"][0]["events"] = [{"type": "entered", "room": "7. Dipping Room"}]

    gm = tour.load(importer, json.dumps(file).encode())

    assert numbers(gm.campaign) == {"7": 1, "1": 2, "2": 3}
    assert "The party enters 1. The Broken Door" in gm.reads("log")

    gm.campaign.adventures.get().rooms.update(number=0)
    import_module("adventures.migrations.0002_hidden_titles").number_rooms(apps, None)

    assert numbers(gm.campaign) == {"7": 1, "1": 2, "2": 3}


def test_an_adventure_file_with_the_old_setting_opens():
    file = json.loads((FROZEN / "adventure.json").read_bytes())
    file["adventure"]["open_titles"] = False

    assert len(adventure_file.parse(json.dumps(file).encode()).rooms) == 12
