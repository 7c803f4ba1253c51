"""Marks stored monsters for `encounters/roster/upgrading.py`, which mends them after the last migration."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("encounters", "0006_plain_steps")]
    operations = [
        migrations.RunSQL(
            "CREATE TABLE IF NOT EXISTS encounters_unmended (mark integer)",
            "DROP TABLE IF EXISTS encounters_unmended",
        )
    ]
