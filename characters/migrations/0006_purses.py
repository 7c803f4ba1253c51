"""Heaps of coins join their holder's purse: each gets its coin's worth, and like joins like."""

import re
from decimal import Decimal
from typing import Any

from django.db import migrations

COINS = {"cp": Decimal("0.01"), "sp": Decimal("0.1"), "ep": Decimal("0.5"), "gp": 1, "pp": 5}
NAME = re.compile(
    r"[csegp]\.? ?p\.?(?:['’]?s)?|(?:copper|silver|electrum|gold|platinum)s?(?: (?:piece|coin)s?)?"
)


def coin_named(name: str, value: Decimal) -> str:
    """The coin that a heap is made of, or "". A "gold coin" worth 20 gp is a curio, not money."""
    name = " ".join(name.casefold().split())
    if name in ("coin", "coins"):
        return next((coin for coin, worth in COINS.items() if worth == value), "")
    coin = f"{name[0]}p" if NAME.fullmatch(name) else ""
    return coin if coin and value in (0, COINS[coin]) else ""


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
