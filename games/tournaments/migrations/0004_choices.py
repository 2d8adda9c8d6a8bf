from django.db import migrations, models

import engine.game


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0003_stored_become_private"),
    ]

    operations = [
        migrations.AlterField(
            model_name="entry",
            name="state",
            field=models.CharField(
                choices=[
                    ("active", "Active"),
                    ("absent", "Absent"),
                    ("withdrawn", "Withdrawn"),
                    ("removed", "Removed"),
                ],
                default="active",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="chat_mode",
            field=models.CharField(
                choices=[("on", "On"), ("phrases", "Phrases"), ("off", "Off")],
                default="phrases",
                max_length=8,
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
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
            model_name="tournament",
            name="status",
            field=models.CharField(
                choices=[
                    ("waiting", "Waiting"),
                    ("playing", "Playing"),
                    ("finished", "Finished"),
                    ("aborted", "Aborted"),
                ],
                default="waiting",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="system",
            field=models.CharField(
                choices=[("swiss", "Swiss"), ("round_robin", "Round robin")], max_length=12
            ),
        ),
    ]
