from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("lobby", "0002_pausing"), ("matches", "0007_indexes_for_jobs")]

    operations = [
        migrations.AddField("seek", "clock_initial", models.IntegerField(null=True)),
        migrations.AddField("seek", "clock_increment", models.IntegerField(null=True)),
        migrations.AddField("seek", "clock_days", models.IntegerField(null=True)),
        migrations.RenameField("seek", "game", "game_text"),
        migrations.AddField(
            "seek",
            "game",
            models.ForeignKey("matches.match", models.SET_NULL, null=True, related_name="+"),
        ),
    ]
