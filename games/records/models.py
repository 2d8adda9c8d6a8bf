"""What an imported match's record said beyond its moves and its result."""

from django.db import models

from engine.tree import Tree
from games.matches.models import Match


class Notes(models.Model):
    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="notes")
    tags = models.JSONField(help_text="Its Date is as far as known, like 2008.09.??")
    comments = models.JSONField(help_text="By the ply that each follows.")
    variations = models.JSONField(null=True, help_text="A tree. Null if 0.1.0 dropped them.")
    digest = models.CharField(max_length=64, help_text="The same for the same game, however typed.")
    size = models.IntegerField(null=True, help_text="The game's bytes, for its owner's quota.")

    class Meta:
        verbose_name_plural = "notes"
        indexes = [models.Index(fields=["digest"], name="notes_by_digest")]

    def __str__(self) -> str:
        return f"Notes on {self.pk}"

    @property
    def tree(self) -> Tree:
        return Tree(**self.variations or {})

    @staticmethod
    def of(match: Match) -> "Notes | None":
        return getattr(match, "notes", None)
