from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="offer_version",
            field=models.IntegerField(default=0, help_text="The version that changed the offer."),
        ),
        migrations.AddField(
            model_name="match",
            name="receipts",
            field=models.TextField(default="", help_text="The latest actions, as player:ref."),
        ),
    ]
