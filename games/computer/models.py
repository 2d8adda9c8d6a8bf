"""The analysis of a finished match, from the moment that it is asked for."""

from django.db import models
from msgspec import json
from msgspec.structs import replace

from engine.computer.results import Analysis, Grade
from games.matches.models import Match

UNDONE = models.Q(findings__isnull=True)
FIRST_MISTAKE_SEEDS = 2
"""What 0.1.0 called a mistake. It stored no grades."""


class StoredAnalysis(models.Model):
    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    asked_at = models.BigIntegerField()
    claimed_until = models.BigIntegerField(default=0, help_text="Renewed by whoever is doing it.")
    progress = models.FloatField(default=0)
    findings = models.TextField(null=True, help_text="The engine's `Analysis`, as JSON.")
    chart = models.TextField(null=True, help_text="An ungraded one, shown until then.")

    class Meta:
        db_table = "analyses"
        indexes = [models.Index(name="analyses_undone", fields=["asked_at"], condition=UNDONE)]

    def __str__(self) -> str:
        return self.match_id

    def analysis(self) -> Analysis | None:
        if self.findings is None:
            return None
        found = json.decode(self.findings, type=Analysis)
        if found.edition > 0:
            return found
        verdicts = [
            replace(one, grade=Grade.MISTAKE) if one.lost >= FIRST_MISTAKE_SEEDS else one
            for one in found.verdicts
        ]
        return replace(found, verdicts=tuple(verdicts))

    def sketch(self) -> Analysis | None:
        return None if self.chart is None else json.decode(self.chart, type=Analysis)
