"""What live play keeps beside the match itself."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.matches.models import Match
from games.players.models import Player


class Heartbeat(models.Model):
    """One row: the last moment at which some server was known to be serving."""

    at = models.BigIntegerField()

    def __str__(self) -> str:
        return f"Heartbeat at {self.at}"


class ChatLine(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="chat")
    author = models.ForeignKey(
        Player, models.CASCADE, null=True, related_name="chat", verbose_name=_("author")
    )
    seat = models.CharField(max_length=5, blank=True, help_text="Blank for a spectator.")
    text = models.TextField(_("text"))
    said_at = models.DateTimeField(_("said at"), auto_now_add=True)
    is_hidden = models.BooleanField(_("hidden"), default=False)
    receipt = models.TextField(null=True, editable=False, help_text="As author:ref.")

    class Meta:
        verbose_name = _("chat line")
        verbose_name_plural = _("chat lines")
        constraints = (
            models.UniqueConstraint(
                fields=["match", "receipt"],
                condition=models.Q(receipt__isnull=False),
                name="chat_line_said_once",
            ),
        )

    def __str__(self) -> str:
        return self.text
