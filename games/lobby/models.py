"""A wish for a match, and a wish to be left alone."""

from enum import StrEnum

import msgspec
from django.db import models
from django.db.models import Q

from engine.game import RuleSet
from games.matches.models import ID_LENGTH, now
from games.matches.terms import MINUTE, RULE_SET_NAMES, SECOND, TimeControl, control_name
from games.players.models import Player

LONGEST_SILENCE = 15 * SECOND
CHALLENGE_LASTS = 3 * MINUTE


class Fate(StrEnum):
    OPEN = "open"
    PAIRED = "paired"
    DECLINED = "declined"
    ENDED = "ended"


class Seek(models.Model):
    """Open to anyone, or else a challenge, which is open to one member."""

    number = models.BigAutoField(primary_key=True, help_text="What others accept it by.")
    key = models.CharField(max_length=32, unique=True, help_text="Told to its owner alone.")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    challenged = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    rules = models.CharField(max_length=8)
    clock = models.CharField(max_length=40, help_text="As JSON, so equal clocks are equal text.")
    rated = models.BooleanField()
    rating = models.IntegerField(help_text="Its owner's, when it was made.")
    is_provisional = models.BooleanField()
    made_at = models.BigIntegerField()
    heard_at = models.BigIntegerField()
    fate = models.CharField(max_length=8, default=Fate.OPEN.value, help_text="Or it has lapsed.")
    game = models.CharField(max_length=ID_LENGTH, default="", help_text="The match that it made.")

    class Meta:
        indexes = (models.Index(fields=["fate", "heard_at"], name="seeks_waiting"),)

    def __str__(self) -> str:
        return f"Seek {self.number}"

    @classmethod
    def waiting(cls) -> models.QuerySet["Seek"]:
        """Those whose `status` is open."""
        moment = now()
        return cls.objects.filter(
            Q(challenged=None) | Q(made_at__gt=moment - CHALLENGE_LASTS),
            fate=Fate.OPEN,
            heard_at__gt=moment - LONGEST_SILENCE,
        )

    @property
    def status(self) -> Fate:
        is_silent = now() >= self.heard_at + LONGEST_SILENCE
        is_expired = self.challenged_id is not None and now() >= self.made_at + CHALLENGE_LASTS
        has_lapsed = self.fate == Fate.OPEN and (is_silent or is_expired)
        return Fate.ENDED if has_lapsed else Fate(self.fate)

    @property
    def control(self) -> TimeControl | None:
        control: TimeControl | None = msgspec.json.decode(self.clock, type=TimeControl | None)
        return control

    @property
    def clock_name(self) -> str:
        return control_name(self.control)

    @property
    def rules_name(self) -> str:
        return str(RULE_SET_NAMES[RuleSet(self.rules)])


class Block(models.Model):
    """The lobby keeps these two apart, whichever of them asks."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["player", "blocked"], name="one_block"),)

    def __str__(self) -> str:
        return f"Block of {self.blocked} by {self.player}"
