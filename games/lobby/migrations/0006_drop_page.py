from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0005_drop_text_columns"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="seek",
            name="page",
        ),
        migrations.AlterField(
            model_name="seek",
            name="is_paused",
            field=models.BooleanField(default=False, help_text="Its waiting page has gone."),
        ),
    ]
