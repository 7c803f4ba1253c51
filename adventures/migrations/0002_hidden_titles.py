import json
from typing import Any

from django.db import migrations, models


def number_rooms(apps: Any, schema_editor: Any) -> None:
    """Numbers the rooms already entered in the log's order, with any that it lacks last."""
    KeyedRoom = apps.get_model("adventures", "KeyedRoom")
    LogEntry = apps.get_model("campaigns", "LogEntry")
    for adventure in apps.get_model("adventures", "Adventure").objects.defer("notes"):
        lines = LogEntry.objects.filter(campaign=adventure.campaign_id, events__contains="entered")
        order: dict[str, int] = {}
        for stored in lines.order_by("pk").values_list("events", flat=True):
            for event in json.loads(stored):
                if event["type"] == "entered":
                    order.setdefault(event["room"], len(order))
        rooms = KeyedRoom.objects.filter(section__adventure=adventure, visited=True).order_by("pk")
        named = rooms.values_list("pk", "encounter__name")
        in_order = sorted(named, key=lambda room: order.get(room[1], len(order)))
        for number, (pk, _) in enumerate(in_order, 1):
            KeyedRoom.objects.filter(pk=pk).update(number=number)


class Migration(migrations.Migration):
    dependencies = [("adventures", "0001_initial")]

    operations = [
        migrations.RemoveField(model_name="adventure", name="open_titles"),
        migrations.AddField(
            model_name="keyedroom", name="number", field=models.PositiveIntegerField(default=0)
        ),
        migrations.AddField(
            model_name="keyedroom",
            name="shown_title",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.RunPython(number_rooms, migrations.RunPython.noop),
    ]
