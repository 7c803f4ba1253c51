"""More spells, and who may cast each. What an owner changed, added or deleted stays so."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from msgspec import to_builtins

from rules.effects import Spell
from rules.spells import FIRST_BATCH, SECOND_BATCH


def _workings(spell: Spell) -> dict[str, object]:
    return {
        "fighting": spell.fighting,
        "whole_room": spell.whole_room,
        "save_avoids": spell.save,
        "danger": spell.danger or "",
        "healing": str(spell.healing or ""),
        "puts_out": spell.puts_out,
    }


def add_spells(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    rows = apps.get_model("characters", "Spell").objects.using(schema_editor.connection.alias)
    for spell in FIRST_BATCH + SECOND_BATCH:
        named = rows.filter(name__iexact=spell.name, campaign=None)
        if spell in SECOND_BATCH and not named.exists():
            rows.create(name=spell.name, level=spell.level, text=spell.text, **_workings(spell))
        named.update(lists=list(spell.lists))
        # A spell that was made to work differently would not suit our condition.
        if spell.condition:
            named.filter(**_workings(spell)).update(condition=to_builtins(spell.condition))
        named.filter(**_workings(spell)).update(kind=spell.kind)


class Migration(migrations.Migration):
    dependencies = [("characters", "0003_classes")]
    operations = [migrations.RunPython(add_spells, migrations.RunPython.noop)]
