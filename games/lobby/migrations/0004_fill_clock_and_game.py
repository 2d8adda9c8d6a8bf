import json
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def fill(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    seeks: Any = apps.get_model("lobby", "Seek").objects.using(editor.connection.alias)
    matches = apps.get_model("matches", "Match").objects.using(editor.connection.alias)
    for seek in seeks.all():
        for part, value in (json.loads(seek.clock) or {}).items():
            setattr(seek, f"clock_{part}", value)
        seek.game = matches.filter(id=seek.game_text).first()
        seek.save()


class Migration(migrations.Migration):
    dependencies = [("lobby", "0003_clock_and_game_columns")]

    operations = [migrations.RunPython(fill)]
