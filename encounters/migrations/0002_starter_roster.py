"""The starter monsters and their editors' group. It runs once, so no edit is ever undone."""

from itertools import groupby
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from encounters import starter


def add_editors(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    group, _ = rows("auth.Group").get_or_create(name=starter.EDITORS)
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
    for stats in starter.monsters("classics.txt"):
        monster = monsters.create(
            name=stats.name,
            folded_name=stats.name.casefold(),
            ac_descending=stats.ac_descending,
            ac_ascending=stats.ac_ascending,
            hd=stats.hit_dice.count,
            hd_bonus=stats.hit_dice.bonus,
            movement=stats.movement,
            fearless=stats.fearless,
            notes=stats.notes,
        )
        for number, routine in enumerate(stats.routines, start=1):
            for blow, alike in groupby(routine):
                monster.attacks.create(
                    routine=number,
                    count=len(list(alike)),
                    name=blow.name,
                    damage=str(blow.damage or ""),
                    effect=blow.effect,
                )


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
