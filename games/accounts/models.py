"""Transfers in progress, stored so that a job can finish one that a crash interrupted."""

from django.db import models
from django.utils import timezone

from games.players.models import Player


class Transfer(models.Model):
    """One player's matches are being moved to another."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    heir = models.ForeignKey(Player, models.CASCADE, related_name="+")
    is_leaving = models.BooleanField(default=False, help_text="The player is then deleted.")
    begun_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"From {self.player} to {self.heir}"
