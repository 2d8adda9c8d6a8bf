from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0002_stored_replies"),
    ]

    operations = [
        migrations.AddField(
            model_name="handoff",
            name="login_ends_at",
            field=models.DateTimeField(help_text="If a temporary login made it.", null=True),
        ),
    ]
