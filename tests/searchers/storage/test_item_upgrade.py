"""Two campaigns played with the second release, before gear and a room's loot were items.

Barrow has found gear that is worn, loot left in a room, and a running fight in which a potion was
drunk. Sprawl has the cyberpunk kit, and a fight that has just ended.
"""

import gzip
from pathlib import Path

from django.urls import reverse

from adventures.models import KeyedRoom
from characters.xp import ledger
from searchers.storage.campaign_file import read
from tests.searchers.storage import tour
from tests.searchers.storage.outside import Tab, value

PLAYED = Path(__file__).parents[2] / "frozen" / "loot"


def file_of(name):
    return gzip.decompress((PLAYED / f"{name}.json.gz").read_bytes())


def test_a_file_keeps_gear_worth_claims_loot_and_a_fights_undo(importer):
    gm = tour.load(importer, file_of("barrow"))
    campaign = gm.campaign
    humphrey, mara = campaign.characters.all()
    rooms = {room.key: room for room in KeyedRoom.objects.filter(encounter__campaign=campaign)}

    assert humphrey.sheet.full_line == (
        "Humphrey (AC 16 MV 6/20′ HD 3 hp 90 #AT 1 D 1d10+2 with a Grimfang). Wears: chainmail +1. "
        "Wields: sword (melee), silver dagger (small), Grimfang (two-handed, +2)."
    )
    assert (mara.sheet.guard, mara.sheet.armour_text) == (12, "no armour +2 and shield -1")
    assert [(item.name, item.value, item.earns_xp) for item in humphrey.gear] == [
        ("elven chain mail +1", 400, True),
        ("sword", 0, False),
        ("silver dagger", 0, False),
        ("Grimfang +2", 900, True),
    ]
    assert mara.items.get(name="Thorn").piece.kit_key == "weapon:small"
    left = "Left here: 140 sp · 12 gp · Scroll of sleep · 1 ring"
    assert left in gm.reads("adventure", room=rooms["4"].pk)
    assert not rooms["4"].encounter.unfound
    unfound = list(map(str, rooms["2"].encounter.unfound))
    assert unfound[1:] == ["each has 2d6 gp", "Scroll of light", "Healing potion (3d6) ×2"]

    ledger.reverse(campaign.awards.get(reason="Brought home: idol"))
    assert campaign.items.get(name="idol").earns_xp
    tour.turn(gm, "undo")
    assert humphrey.items.get(kind="potion").healing == "2d4+1"


def test_a_backup_upgrades_to_what_its_files_do_and_its_fights_go_on(empty):
    empty.command("restore", PLAYED / "backup.zip")
    with Tab(empty.start().url) as gm:
        gm.submit(reverse("signin"), username="gm", password="correct horse")
        for pk, name in ((1, "barrow"), (3, "sprawl")):
            held = gm.get(reverse("download-campaign", args=[pk]))
            made = gm.do(reverse("load-campaign"), files={"file": ("old.json", file_of(name))})
            loaded = gm.get(f"{made.headers['HX-Redirect']}campaign.json")
            assert read.parse(held.content) == read.parse(loaded.content)

        revision = value(empty, "SELECT revision FROM encounters_fight WHERE id = 1")
        gm.do(reverse("turn", args=[1, 1]), do="undo", revision=revision)
        gm.do(reverse("reopen", args=[3, 2]))

    potions = "SELECT healing FROM characters_item WHERE campaign_id = 1 AND kind = 'potion'"
    assert value(empty, potions) == "2d4+1"
    assert value(empty, "SELECT running FROM encounters_fight WHERE id = 2")
