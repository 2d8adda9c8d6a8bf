"""What a relayed game has beside its match."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.matches.models import Match
from games.players.models import Player


class Relay(models.Model):
    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    revision = models.IntegerField(default=0, help_text="Each change to the commentary raises it.")
    shows_engine = models.BooleanField(default=False)
    commentator = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", verbose_name=_("commentator")
    )
    appointment = models.IntegerField(default=0, help_text="The number of the newest link.")
    link_expires_at = models.BigIntegerField(default=0, help_text="0 once it is used or revoked.")

    class Meta:
        verbose_name = _("relay")
        verbose_name_plural = _("relays")

    def __str__(self) -> str:
        return f"{self.match.south_name} – {self.match.north_name} {self.match.event}"


class Annotation(models.Model):
    """The marks on one position, and the engine's view of it.

    A position is named by the moves that lead to it, here and in a remark. So a correction hides
    what was said of a board that never was, and entering the same moves again brings it back.
    """

    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    moves = models.TextField()
    marks = models.CharField(max_length=12, default="", help_text="The pits' letters.")
    lead = models.FloatField(null=True, help_text="South's expected margin, in seeds.")
    winner = models.CharField(max_length=5, default="", help_text="If the engine sees to the end.")
    claimed_until = models.BigIntegerField(default=0, help_text="By the process that searches it.")

    def __str__(self) -> str:
        return f"Ply {len(self.moves)} of {self.match_id}"


class Remark(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    moves = models.TextField()
    author = models.ForeignKey(Player, models.CASCADE, related_name="+", verbose_name=_("author"))
    text = models.TextField(_("text"))
    said_at = models.DateTimeField(_("said at"), auto_now_add=True)
    is_hidden = models.BooleanField(_("hidden"), default=False)
    ref = models.CharField(max_length=32, default="", help_text="Its sender's name for it.")

    class Meta:
        verbose_name = _("remark")
        verbose_name_plural = _("remarks")

    def __str__(self) -> str:
        return self.text
