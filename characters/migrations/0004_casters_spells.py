"""More spells, and who may cast each. What an owner changed, added or deleted stays so."""

import json
from pathlib import Path

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def add_spells(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    rows = apps.get_model("characters", "Spell").objects.using(schema_editor.connection.alias)
    for spell in json.loads(Path(__file__).with_suffix(".json").read_bytes()):
        named = rows.filter(name__iexact=spell["name"], campaign=None)
        if "new" in spell and not named.exists():
            rows.create(name=spell["name"], **spell["new"], **spell["workings"])
        named.update(lists=spell["lists"])
        # A spell that was made to work differently would not suit our condition.
        unedited = named.filter(**spell["workings"])
        if spell["condition"]:
            unedited.update(condition=spell["condition"])
        unedited.update(kind=spell["kind"])


class Migration(migrations.Migration):
    dependencies = [("characters", "0003_classes")]
    operations = [migrations.RunPython(add_spells, migrations.RunPython.noop)]
