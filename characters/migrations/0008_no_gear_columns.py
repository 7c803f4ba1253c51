from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("characters", "0007_item_places"), ("encounters", "0008_one_item")]

    operations = [
        migrations.RemoveField("character", "armour"),
        migrations.RemoveField("character", "armour_bonus"),
        migrations.RemoveField("character", "shield"),
        migrations.RemoveField("character", "shield_bonus"),
        migrations.RemoveField("character", "weapons"),
        migrations.RemoveField("item", "weapon_kind"),
        migrations.DeleteModel("Worn"),
    ]
