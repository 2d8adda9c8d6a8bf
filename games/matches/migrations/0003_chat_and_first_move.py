from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0002_receipts"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="chat_mode",
            field=models.CharField(
                help_text="Null leaves it to the site.", max_length=8, null=True
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="first_move_seconds",
            field=models.IntegerField(help_text="Null for the usual time.", null=True),
        ),
    ]
