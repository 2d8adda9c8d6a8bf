"""Players, and the secrets that stand for them."""

import hashlib
import secrets

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone

from games.sql import insert

LONGEST_NAME = 30
LONGEST_PATH = 200


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Player(AbstractBaseUser):
    """A guest is a player with no password."""

    name = models.CharField(max_length=LONGEST_NAME, db_index=True)
    username = models.CharField(max_length=4 * LONGEST_NAME, unique=True, null=True)
    created_at = models.DateTimeField(default=timezone.now)
    # The browser that made this guest, so that a double click makes only one.
    browser = models.CharField(max_length=64, unique=True, null=True)

    USERNAME_FIELD = "username"
    objects = BaseUserManager["Player"]()

    def __str__(self) -> str:
        return self.name


class Handoff(models.Model):
    """A link that carries a player to another browser, once. Only its secret's digest is kept."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    path = models.CharField(max_length=LONGEST_PATH, help_text="The page that it leads to.")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Handoff of {self.player}"


class Token(models.Model):
    """What a program sends in place of a cookie. Only its digest is kept."""

    digest = models.CharField(max_length=64, primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Token of {self.player}"

    @classmethod
    def issue(cls, player: Player) -> str:
        secret = secrets.token_urlsafe(32)
        insert(cls(digest=digest_of(secret), player=player))
        return secret
