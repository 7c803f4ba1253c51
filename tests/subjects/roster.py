"""The shared roster, and a campaign's own monsters."""

from django.urls import reverse

from encounters.models import Monster
from tests.battle import GOBLINS
from tests.searchers.access.expected import ACTION, DJANGOS, EDITOR, FORM, GM, PAGE, standard_admin
from tests.searchers.storage.evening import DRAKE
from tests.visitor import soup

RULES = [
    ({GM}, PAGE, "roster"),
    ({GM}, FORM, "add-monster edit-monster"),
    ({GM}, ACTION, "delete-monster"),
    (
        {EDITOR},
        DJANGOS,
        """admin:encounters_monster_import admin:encounters_monster_export
        admin:encounters_monster_paste admin:encounters_monster_lineup""",
    ),
    ({EDITOR}, DJANGOS, standard_admin("encounters", "monster")),
]
WRITES = "add-monster edit-monster delete-monster"


def url_parameters(world):
    world.gm.do("add-monster", paste=GOBLINS)
    return {
        "monster_id": world.campaign.monsters.last().pk,
        "suffix": "json",
        "admin/encounters/": {"object_id": Monster.objects.filter(campaign=None).first().pk},
    }


def play(evening):
    gm, table = evening.gm, "encounters_monster"
    evening.once("add-monster", paste=DRAKE)
    monster = evening.newest(table)
    evening.once("edit-monster", monster, paste=DRAKE.replace("Drake", "Wyrm"))
    evening.once("delete-monster", monster)

    evening.adds(1, table, gm, reverse("admin:encounters_monster_paste"), paste=DRAKE)
    path, files = reverse("admin:encounters_monster_import"), {"file": ("a.txt", "Imp: AC 2, HD 1")}
    agreed = soup(gm.do(path, files=files)).select_one("[name=agreed]")["value"]
    evening.adds(1, table, gm, path, files=files, agreed=agreed)
