from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("matches", "0004_unlisting")]

    operations = [
        migrations.AddField(
            "match",
            "active_at",
            models.BigIntegerField(default=0, help_text="moved_at, rounded down."),
        ),
        migrations.AddField("match", "awaits_computer", models.BooleanField(default=False)),
        migrations.AddField(
            "match",
            "ended_at",
            models.BigIntegerField(null=True, help_text="Not known for all that 0.1.0 stored."),
        ),
        migrations.AddField(
            "match",
            "settled",
            models.BooleanField(default=False, help_text="Its players' ratings have changed."),
        ),
        migrations.AlterField("match", "rematch", models.CharField(max_length=12, null=True)),
    ]
