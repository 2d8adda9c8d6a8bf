"""Ratings, and what each match did to them."""

from django.db import models

from games.matches.models import Match
from games.matches.terms import DAY, Millis
from games.players.models import Player
from games.ratings.glicko import Strength, after_idling, periods_until_provisional

PERIOD = 5 * DAY
"""This long without a match adds as much deviation as one of Glickman's rating periods."""


class Rating(models.Model):
    """A member's strength under one rule set, as their last match left it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    rules = models.CharField(max_length=8)
    rating = models.FloatField(default=Strength.rating)
    deviation = models.FloatField(default=Strength.deviation)
    volatility = models.FloatField(default=Strength.volatility)
    changed_at = models.BigIntegerField(default=0)
    provisional_from = models.BigIntegerField(default=0, help_text="Unless they play before.")
    public_matches = models.IntegerField(default=0)

    class Meta:
        db_table = "ratings"
        constraints = (models.UniqueConstraint(name="ratings_once", fields=["player", "rules"]),)
        indexes = (models.Index(name="ratings_best", fields=["rules", "-rating"]),)

    def __str__(self) -> str:
        return f"Rating of {self.player} in {self.rules}"

    def strength_at(self, moment: Millis) -> Strength:
        last = Strength(self.rating, self.deviation, self.volatility)
        return after_idling(last, (moment - self.changed_at) / PERIOD)

    def become(self, strength: Strength, moment: Millis) -> None:
        self.rating, self.deviation = strength.rating, strength.deviation
        self.volatility, self.changed_at = strength.volatility, moment
        lasts = int(PERIOD * periods_until_provisional(strength))
        self.provisional_from = moment + lasts if lasts else 0


class Change(models.Model):
    """What one match did to one of its players. Ids run in the order of the changes."""

    # With no constraint, rating a match never waits for a lock on its row.
    match = models.ForeignKey(
        Match, models.DO_NOTHING, related_name="+", db_constraint=False, db_index=False
    )
    side = models.CharField(max_length=5)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    rules = models.CharField(max_length=8)
    private = models.BooleanField()
    made_at = models.BigIntegerField()
    rating_before = models.FloatField()
    deviation_before = models.FloatField()
    rating_after = models.FloatField()
    deviation_after = models.FloatField()

    class Meta:
        db_table = "rating_changes"
        constraints = (models.UniqueConstraint(name="changes_once", fields=["match", "side"]),)
        indexes = (models.Index(name="changes_of_player", fields=["player", "rules", "id"]),)

    def __str__(self) -> str:
        return f"{self.points:+} in {self.match_id}"

    @property
    def before(self) -> Strength:
        return Strength(self.rating_before, self.deviation_before)

    @property
    def after(self) -> Strength:
        return Strength(self.rating_after, self.deviation_after)

    @property
    def points(self) -> int:
        return self.after.value - self.before.value
