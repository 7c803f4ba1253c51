"""Stored monsters gain the powers that their kept text tells of. Fights keep their own copies."""

from itertools import groupby
from typing import Any

import msgspec
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from msgspec.structs import replace

from encounters import starter
from encounters.models.roster import folded
from rules import statlines
from rules.dice import Dice
from rules.monsters import Attack, Group, HitDice, Monster


def _stats(row: Any) -> Monster:
    attacks = sorted(row.attacks.all(), key=lambda one: (one.routine, one.pk))
    routines = tuple(
        tuple(
            Attack(one.name, Dice.parse(one.damage) if one.damage else None, one.effect)
            for one in alike
            for _ in range(one.count)
        )
        for _, alike in groupby(attacks, key=lambda one: one.routine)
    )
    hit_dice = HitDice(row.hd, row.hd_bonus)
    return Monster(row.name, 0, 0, hit_dice, routines, notes=row.notes, source=row.source)


def _empower(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    shipped = {(one.name, one.notes, one.routines): one.powers for one in starter.monsters()}

    def empowered(monster: Monster) -> Monster:
        unchanged = shipped.get((monster.name, monster.notes, monster.routines))
        return replace(monster, powers=unchanged) if unchanged else statlines.with_powers(monster)

    for row in list(rows("encounters.Monster").prefetch_related("attacks").iterator(500)):
        before = _stats(row)
        after = empowered(before)
        if after.powers or row.folded_name != folded(row.name):
            row.folded_name, row.powers = folded(row.name), msgspec.to_builtins(after.powers)
            row.save(update_fields=["folded_name", "powers"])
        if after.routines != before.routines:
            _rewrite_attacks(row, after)
    for row in rows("encounters.Encounter").all():
        groups = msgspec.convert(row.monsters, list[Group])
        row.monsters = msgspec.to_builtins(
            [replace(g, monster=empowered(g.monster)) for g in groups]
        )
        row.save(update_fields=["monsters"])


def _rewrite_attacks(row: Any, monster: Monster) -> None:
    row.attacks.all().delete()
    for number, routine in enumerate(monster.routines, start=1):
        for blow, alike in groupby(routine):
            row.attacks.create(
                routine=number,
                count=len(list(alike)),
                name=blow.name,
                damage=str(blow.damage or ""),
                effect=blow.effect,
            )


class Migration(migrations.Migration):
    dependencies = [("encounters", "0004_small_steps")]

    operations = [
        migrations.AddField("monster", "powers", models.JSONField(blank=True, default=list)),
        migrations.RunPython(_empower, migrations.RunPython.noop),
    ]
