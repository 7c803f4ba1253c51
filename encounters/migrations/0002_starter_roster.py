"""The starter monsters and their editors' group. It runs once, so no edit is ever undone."""

import json
from pathlib import Path
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def add_editors(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    group, _ = rows("auth.Group").get_or_create(name="Roster editors")
    # Django makes permissions only after the last migration, and keeps any that it finds.
    for model, noun in (("monster", "monster"), ("monsterattack", "attack")):
        kind, _ = rows("contenttypes.ContentType").get_or_create(
            app_label="encounters", model=model
        )
        for action in ("add", "change", "delete", "view"):
            permission, _ = rows("auth.Permission").get_or_create(
                content_type=kind,
                codename=f"{action}_{model}",
                defaults={"name": f"Can {action} {noun}"},
            )
            group.permissions.add(permission)


def add_monsters(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    monsters = apps.get_model("encounters.Monster").objects.using(schema_editor.connection.alias)
    for fields in json.loads(Path(__file__).with_suffix(".json").read_bytes()):
        attacks = fields.pop("attacks")
        monster = monsters.create(folded_name=fields["name"].casefold(), **fields)
        for attack in attacks:
            monster.attacks.create(**attack)


class Migration(migrations.Migration):
    dependencies = [
        ("encounters", "0001_initial"),
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]
    operations = [
        migrations.RunPython(add_editors, migrations.RunPython.noop),
        migrations.RunPython(add_monsters, migrations.RunPython.noop),
    ]
