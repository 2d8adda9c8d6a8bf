from typing import Any

from django.db import migrations, models


def add_the_computer(apps: Any, schema_editor: Any) -> None:
    """Each level is a member, so that nobody takes its name, and closed, so that nobody logs in.

    0.1.0 stored them under these ids, which no sequence gives out.
    """
    players = apps.get_model("players", "Player").objects.using(schema_editor.connection.alias)
    for level in range(1, 9):
        name = {"name": f"Computer level {level}", "username": f"computerlevel{level}"}
        players.get_or_create(pk=-level, defaults={**name, "password": "!", "is_active": False})
        players.filter(pk=-level).update(computer_level=level)


class Migration(migrations.Migration):
    dependencies = [("players", "0003_temporary_handoffs")]

    operations = [
        migrations.AddField(
            "player", "computer_level", models.SmallIntegerField(null=True, unique=True)
        ),
        migrations.RunPython(add_the_computer, migrations.RunPython.noop),
    ]
