from django.db import migrations, models

import engine.game


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0004_fill_clock_and_game"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="seek",
            name="clock",
        ),
        migrations.RemoveField(
            model_name="seek",
            name="game_text",
        ),
        migrations.AlterField(
            model_name="seek",
            name="fate",
            field=models.CharField(
                choices=[
                    ("open", "Open"),
                    ("paired", "Paired"),
                    ("declined", "Declined"),
                    ("ended", "Ended"),
                ],
                default="open",
                help_text="An open seek may have lapsed.",
                max_length=8,
            ),
        ),
        migrations.AlterField(
            model_name="seek",
            name="rules",
            field=models.CharField(
                choices=[
                    (engine.game.RuleSet["QUICK"], "Quick finish"),
                    (engine.game.RuleSet["ABAPA"], "Abapa (tournament)"),
                ],
                max_length=8,
            ),
        ),
    ]
