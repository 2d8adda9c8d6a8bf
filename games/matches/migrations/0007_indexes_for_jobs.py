import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import engine.game
import games.matches.indexes


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0006_fill_columns"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="match",
            name="matches_live",
        ),
        migrations.AlterField(
            model_name="match",
            name="chat_mode",
            field=models.CharField(
                choices=[("on", "On"), ("phrases", "Phrases"), ("off", "Off")],
                max_length=8,
                null=True,
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="origin",
            field=models.CharField(
                choices=[
                    ("friend", "Friend"),
                    ("one_device", "One Device"),
                    ("seek", "Seek"),
                    ("tournament", "Tournament"),
                    ("computer", "Computer"),
                    ("import", "Import"),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="rematch",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="matches.match",
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="rules",
            field=models.CharField(
                choices=[
                    (engine.game.RuleSet["QUICK"], "Quick finish"),
                    (engine.game.RuleSet["ABAPA"], "Abapa (tournament)"),
                ],
                max_length=8,
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="status",
            field=models.CharField(
                choices=[
                    ("waiting", "Waiting"),
                    ("playing", "Playing"),
                    ("finished", "Finished"),
                    ("aborted", "Aborted"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(
                    ("private", False),
                    models.Q(("origin", games.matches.indexes.Word("one_device")), _negated=True),
                    ("status", games.matches.indexes.Word("playing")),
                ),
                fields=["active_at"],
                name="matches_active",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("awaits_computer", True)),
                fields=["id"],
                name="matches_for_computer",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(
                    ("ended_at__isnull", False), ("rated", True), ("settled", False)
                ),
                fields=["ended_at"],
                name="matches_unsettled",
            ),
        ),
        migrations.DeleteModel(
            name="Resumed",
        ),
    ]
