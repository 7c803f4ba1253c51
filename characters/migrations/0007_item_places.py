import django.db.models.deletion
from django.db import migrations, models
from django.db.models import Q

CASCADE = django.db.models.deletion.CASCADE
HOLDERS = [(key, key.title()) for key in ("worn", "pack", "pile", "stash", "floor")]


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0004_seats_and_evenings"), ("characters", "0006_purses")]

    operations = [
        migrations.CreateModel(
            "Floor",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("campaign", models.ForeignKey("campaigns.campaign", CASCADE, related_name="+")),
            ],
        ),
        migrations.RemoveConstraint("item", "one_holder"),
        migrations.AlterField("item", "holder", models.CharField(choices=HOLDERS, max_length=10)),
        migrations.AddField(
            "item",
            "wearer",
            models.ForeignKey("characters.character", CASCADE, null=True, related_name="worn"),
        ),
        migrations.AddField("item", "position", models.PositiveSmallIntegerField(default=0)),
        migrations.AddField(
            "item",
            "floor",
            models.ForeignKey("characters.floor", CASCADE, null=True, related_name="items"),
        ),
        migrations.AddField(
            "item", "kit_key", models.CharField(blank=True, default="", max_length=100)
        ),
        migrations.AddField(
            "item", "ware_key", models.CharField(blank=True, default="", max_length=100)
        ),
        migrations.AddField("item", "bonus", models.SmallIntegerField(default=0)),
        migrations.AddConstraint(
            "item",
            models.CheckConstraint(
                condition=Q(holder="pack", character__isnull=False, wearer=None, floor=None)
                | Q(holder="worn", character=None, wearer__isnull=False, floor=None)
                | Q(holder="floor", character=None, wearer=None, floor__isnull=False)
                | Q(holder__in=["pile", "stash"], character=None, wearer=None, floor=None),
                name="one_place",
            ),
        ),
    ]
