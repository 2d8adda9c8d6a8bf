from typing import Any

from django.db import migrations


def keep_the_queue(apps: Any, schema_editor: Any) -> None:
    """0.1.0 had a trigger note the matches to be rated, in a table of their own."""
    connection = schema_editor.connection
    if connection.vendor == "postgresql":
        schema_editor.execute("DROP FUNCTION IF EXISTS note_ending CASCADE")
    else:
        schema_editor.execute("DROP TRIGGER IF EXISTS note_ending")
    matches = apps.get_model("matches", "Match").objects.using(connection.alias)
    ended_at = 0
    for ending in (
        apps.get_model("ratings", "Ending").objects.using(connection.alias).order_by("id")
    ):
        if match := matches.filter(id=ending.match_id).first():
            ended_at = max(ended_at + 1, match.moved_at)
            matches.filter(id=match.id).update(ended_at=ended_at)
    # The rest have been rated already.
    matches.filter(rated=True, status="finished", ended_at=None).update(settled=True)


class Migration(migrations.Migration):
    dependencies = [("matches", "0005_columns_for_jobs"), ("ratings", "0001_initial")]

    operations = [
        migrations.RunPython(keep_the_queue, migrations.RunPython.noop),
        migrations.DeleteModel("Ending"),
    ]
