"""The link that moves a seat, which also records whose the seat was."""

from django.db import models

from games.matches.models import Match
from games.players.models import Player


class SeatLink(models.Model):
    """It works while its holder has the seat. Once they have not, it lets them take it back.

    So the transition that moves the seat also spends the link, and no crash can part the two.
    """

    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    side = models.CharField(max_length=5)
    holder = models.ForeignKey(Player, models.CASCADE, related_name="+")
    held_since = models.BigIntegerField(help_text="They get the chat back from this moment on.")
    expires_at = models.BigIntegerField(help_text="It is part of the key, which is not stored.")

    def __str__(self) -> str:
        return f"Link to {self.side}'s seat in {self.match_id}"
