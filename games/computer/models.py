"""The analysis of a finished match, from the moment that it is asked for."""

from django.db import models

from games.matches.models import Match

UNDONE = models.Q(findings__isnull=True)


class StoredAnalysis(models.Model):
    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    asked_at = models.BigIntegerField()
    claimed_until = models.BigIntegerField(default=0, help_text="Renewed by whoever is doing it.")
    progress = models.FloatField(default=0)
    findings = models.TextField(null=True, help_text="The engine's `Analysis`, as JSON.")

    class Meta:
        db_table = "analyses"
        indexes = [models.Index(name="analyses_undone", fields=["asked_at"], condition=UNDONE)]

    def __str__(self) -> str:
        return self.match_id
