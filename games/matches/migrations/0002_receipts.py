from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="offer_version",
            field=models.IntegerField(help_text="The version that changed the offer.", null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="receipts",
            field=models.TextField(
                help_text="The latest actions that were applied, as player:ref, with spaces.",
                null=True,
            ),
        ),
    ]
