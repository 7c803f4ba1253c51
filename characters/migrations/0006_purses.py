"""Heaps of coins join their holder's purse: each gets its coin's worth, and like joins like."""

from typing import Any

from django.db import migrations

from rules.adventures import COINS
from rules.money import coin_named


def gather(apps: Any, schema_editor: Any) -> None:
    heaps = apps.get_model("characters", "Item").objects.using(schema_editor.connection.alias)
    kept: dict[Any, Any] = {}
    for heap in heaps.filter(kind="tiny").order_by("pk"):
        if coin := coin_named(heap.name, heap.value):
            key = heap.campaign_id, heap.holder, heap.character_id, coin, heap.earns_xp
            first = kept.setdefault(key, heap)
            if first is not heap:
                first.count += heap.count
                heap.delete()
            first.value = COINS[coin]
            first.save(update_fields=["count", "value"])


class Migration(migrations.Migration):
    dependencies = [("characters", "0005_town")]
    operations = [migrations.RunPython(gather, migrations.RunPython.noop)]
