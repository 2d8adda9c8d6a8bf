"""The opening explorer's counts."""

from django.db import models


class OpeningMove(models.Model):
    """The results of the games in which this pit was played in this position."""

    pk = models.CompositePrimaryKey("rules", "position", "pit")
    rules = models.CharField(max_length=8)
    position = models.CharField(max_length=48, help_text="As FEN.")
    pit = models.CharField(max_length=1)
    south = models.IntegerField(help_text="The games that South won.")
    draws = models.IntegerField()
    north = models.IntegerField()

    class Meta:
        db_table = "opening_moves"

    def __str__(self) -> str:
        return f"{self.pit} in {self.position}"
