from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("encounters", "0005_powers"),
    ]

    operations = [
        migrations.AddField(
            model_name="fight",
            name="plain_at",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="fight",
            name="plain_but_for",
            field=models.JSONField(default=list),
        ),
    ]
