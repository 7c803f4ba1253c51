"""Stored monsters gain their powers. Fights keep their own copies.

Those of unedited starter monsters are listed beside this file. Any other monster's must be read
from its text, which `encounters/roster/upgrading.py` does after the last migration.
"""

import json
import unicodedata
from pathlib import Path
from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def _by_name(filename: str) -> dict[str, Any]:
    listed = json.loads(Path(__file__).with_name(filename).read_bytes())
    return {monster["name"]: monster for monster in listed}


def _folded(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(c for c in letters if not unicodedata.combining(c) and c not in "'‘’`ʼ")


def _empower(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    starters, powered = _by_name("0002_starter_roster.json"), _by_name("0005_powers.json")
    unread = rows("encounters.Encounter").exists()
    for row in list(rows("encounters.Monster").prefetch_related("attacks").iterator(500)):
        starter = starters.get(row.name)
        attacks = [
            {key: getattr(attack, key) for key in ("routine", "count", "name", "damage", "effect")}
            for attack in sorted(row.attacks.all(), key=lambda attack: (attack.routine, attack.pk))
        ]
        unedited = starter and (starter["notes"], starter["attacks"]) == (row.notes, attacks)
        unread = unread or not unedited or bool(row.source)
        if unedited and row.name in powered:
            row.powers = powered[row.name]["powers"]
        if row.powers or row.folded_name != _folded(row.name):
            row.folded_name = _folded(row.name)
            row.save(update_fields=["folded_name", "powers"])
    for row in rows("encounters.Encounter").all():
        for monster in (group["monster"] for group in row.monsters):
            starter = powered.get(monster["name"])
            if (
                starter
                and starter["routines"] == monster.get("routines")
                and starters[monster["name"]]["notes"] == monster.get("notes")
            ):
                monster["powers"] = starter["powers"]
        row.save(update_fields=["monsters"])
    if unread:
        schema_editor.execute("CREATE TABLE IF NOT EXISTS encounters_unread (mark integer)")


class Migration(migrations.Migration):
    dependencies = [("encounters", "0004_small_steps")]

    operations = [
        migrations.AddField("monster", "powers", models.JSONField(blank=True, default=list)),
        migrations.RunPython(_empower, migrations.RunPython.noop),
    ]
