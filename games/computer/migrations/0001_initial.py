import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True
    dependencies = [("matches", "0002_lists_and_explorer")]
    operations = [
        migrations.CreateModel(
            name="StoredAnalysis",
            fields=[
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="matches.match",
                    ),
                ),
                ("asked_at", models.BigIntegerField()),
                (
                    "claimed_until",
                    models.BigIntegerField(default=0, help_text="Renewed by whoever is doing it."),
                ),
                ("progress", models.FloatField(default=0)),
                (
                    "findings",
                    models.TextField(help_text="The engine's `Analysis`, as JSON.", null=True),
                ),
            ],
            options={
                "db_table": "analyses",
                "indexes": [
                    models.Index(
                        condition=models.Q(("findings__isnull", True)),
                        fields=["asked_at"],
                        name="analyses_undone",
                    )
                ],
            },
        ),
    ]
