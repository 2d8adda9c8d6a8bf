from typing import Any

from django.db import migrations, models


def forget_browsers(apps: Any, schema_editor: Any) -> None:
    """These once counted for 20 seconds, and would now count until the guest's next visit."""
    players = apps.get_model("players", "Player").objects.using(schema_editor.connection.alias)
    players.exclude(browser=None).update(browser=None)


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="StoredReply",
            fields=[
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("encrypted", models.TextField()),
                ("expires_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.RunPython(forget_browsers, migrations.RunPython.noop),
    ]
