"""Seeks, which include challenges, and blocks."""

from django.db import models
from django.db.models import Q

from engine.game import RuleSet
from games.live.heartbeat import judging_time
from games.matches.models import Match, Timed, clock_columns
from games.matches.terms import MINUTE, RULE_SET_NAMES, SECOND, control_name
from games.players.models import Player

LONGEST_SILENCE = 15 * SECOND
CHALLENGE_LASTS = 3 * MINUTE


class Fate(models.TextChoices):
    OPEN = "open"
    PAIRED = "paired"
    DECLINED = "declined"
    ENDED = "ended"


class Seek(Timed):
    """Open to anyone, or else a challenge, which is open to one member."""

    number = models.BigAutoField(primary_key=True, help_text="What others accept it by.")
    key = models.CharField(max_length=32, unique=True, help_text="Told to its owner alone.")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    challenged = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    rules = models.CharField(max_length=8, choices=RULE_SET_NAMES)
    rated = models.BooleanField()
    rating = models.IntegerField(help_text="Its owner's, when it was made.")
    is_provisional = models.BooleanField()
    made_at = models.BigIntegerField()
    heard_at = models.BigIntegerField()
    fate = models.CharField(
        max_length=8, choices=Fate, default=Fate.OPEN, help_text="An open seek may have lapsed."
    )
    game = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")
    is_paused = models.BooleanField(default=False, help_text="Its waiting page has gone.")

    class Meta:
        indexes = (models.Index(fields=["fate", "heard_at"], name="seeks_waiting"),)

    def __str__(self) -> str:
        return f"Seek {self.number}"

    @classmethod
    def waiting(cls) -> models.QuerySet["Seek"]:
        """Those that are open and have not lapsed, whether or not they are paused."""
        moment = judging_time()
        return cls.objects.filter(
            Q(challenged=None) | Q(made_at__gt=moment - CHALLENGE_LASTS),
            fate=Fate.OPEN,
            heard_at__gt=moment - LONGEST_SILENCE,
        )

    @property
    def same_terms(self) -> Q:
        terms = Q(challenged=self.challenged_id, rules=self.rules, rated=self.rated)
        return terms & Q(**clock_columns(self.control))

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
