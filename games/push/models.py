"""The browsers that have asked for notices, and what each has been sent."""

from django.db import models

from games.matches.models import ID_LENGTH
from games.players.models import Player, Session, Token

LONGEST_ENDPOINT = 2000


class Subscription(models.Model):
    """It lasts only as long as the session or the token that made it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    # With constraints, a logout could fail because a subscription arrived in the same instant.
    session = models.ForeignKey(
        Session, models.CASCADE, null=True, related_name="+", db_constraint=False
    )
    token = models.ForeignKey(
        Token, models.CASCADE, null=True, related_name="+", db_constraint=False
    )
    endpoint = models.CharField(max_length=LONGEST_ENDPOINT, unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    language = models.CharField(max_length=16)
    made_at = models.BigIntegerField()

    def __str__(self) -> str:
        return f"Subscription of {self.player}"


class Claim(models.Model):
    """The last notice on a subject that some process has undertaken to send to a subscription."""

    subscription = models.ForeignKey(
        Subscription, models.CASCADE, related_name="+", db_index=False, db_constraint=False
    )
    subject = models.CharField(max_length=ID_LENGTH, db_index=True)
    number = models.BigIntegerField()
    made_at = models.BigIntegerField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["subscription", "subject"], name="one_claim"),
        )

    def __str__(self) -> str:
        return f"Notice {self.number} about {self.subject}"
