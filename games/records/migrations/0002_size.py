"""Measures the stored imports, and moves those dated in the future down to the start of today."""

import time
from typing import Any

from django.db import migrations, models
from django.db.models.functions import Cast, Length

DAY = 24 * 60 * 60 * 1000


def update_imports(apps: Any, schema_editor: Any) -> None:
    tags, comments = (Length(Cast(name, models.TextField())) for name in ("tags", "comments"))
    apps.get_model("records", "Notes").objects.update(size=tags + comments)
    now = time.time_ns() // 1_000_000
    today = now - now % DAY
    ahead = apps.get_model("matches", "Match").objects.filter(origin="import", started_at__gt=now)
    ahead.update(started_at=today, moved_at=today)


class Migration(migrations.Migration):
    dependencies = [("records", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="notes",
            name="size",
            field=models.IntegerField(
                help_text="The game's bytes, for its owner's quota.", null=True
            ),
        ),
        migrations.RunPython(update_imports, migrations.RunPython.noop),
    ]
