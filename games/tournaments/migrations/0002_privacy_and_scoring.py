from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="pairing",
            name="attended_ply",
            field=models.IntegerField(
                help_text="The last ply at which the roll call found its player at the board.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="chat_mode",
            field=models.CharField(default="phrases", max_length=8),
        ),
        migrations.AddField(
            model_name="tournament",
            name="entries_open",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="first_move_seconds",
            field=models.IntegerField(help_text="Null for the usual time.", null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="legacy_scoring",
            field=models.BooleanField(
                default=False,
                help_text="It ended under 0.1.0: every bye scores, and everyone is ranked.",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="private",
            field=models.BooleanField(default=True, help_text="Its matches are in no public list."),
        ),
    ]
