from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("computer", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="storedanalysis",
            name="chart",
            field=models.TextField(help_text="An ungraded one, shown until then.", null=True),
        ),
    ]
