"""The password hasher, its least length, and the authentication backend with rate limits."""

import threading
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.hashers import Argon2PasswordHasher
from django.contrib.auth.password_validation import MinimumLengthValidator
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.core.rate_limits import RateLimit
from games.core.refusal import Refusal
from games.players import devices
from games.players.models import Player
from games.players.spelling import key_of

LOGINS = RateLimit(300, 10, _("logins"))
WRONG_FROM_HERE = RateLimit(10, 10, _("wrong passwords for one name"))
# Far higher, so that one prankster cannot lock a member out.
WRONG_FROM_ANYWHERE = RateLimit(100, 10, _("wrong passwords for one name"), per_address=False)
WRONG_ON_OWN_DEVICE = RateLimit(10, 10, _("wrong passwords for one name"), per_address=False)

_lock = threading.Lock()


class Hasher(Argon2PasswordHasher):
    """Argon2id at OWASP's minimum. It releases the GIL and hashes one password at a time, so a
    class that logs in at once uses only one core and does not delay moves."""

    time_cost, memory_cost, parallelism = 2, 19 * 1024, 1

    def encode(self, password: Any, salt: str) -> str:
        with _lock:
            return super().encode(password, salt)

    def verify(self, password: Any, encoded: str) -> bool:
        with _lock:
            return super().verify(password, encoded)


class LongEnough(MinimumLengthValidator):
    """Django 5.2 reworded this refusal, and its own catalogues still hold the old words."""

    def get_error_message(self) -> str:
        words = _("This password is too short. It must contain at least %(least)d characters.")
        return words % {"least": self.min_length}


class LimitedBackend(ModelBackend):
    """Every page that asks for a password comes through here, the admin's too."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **others: Any,
    ) -> Any:
        if request is None:
            return super().authenticate(request, username, password, **others)
        LOGINS.spend(request)
        limits, about = _limits_for(request, key_of(username or ""))
        try:
            for limit in limits:
                limit.check(request, about)
            player = super().authenticate(request, username, password, **others)
            if player is None:
                for limit in limits:
                    limit.spend(request, about)
        except Refusal as refusal:
            refusal.code = "wrong_passwords"  # Its page offers a new password.
            raise
        return player


def _limits_for(request: HttpRequest, name: str) -> tuple[list[RateLimit], str]:
    """The limits and their key. A browser that the account has used gets a count of its own."""
    member = Player.objects.filter(username=name).first()
    if member and (mark := devices.mark_for(request, member)):
        return [WRONG_ON_OWN_DEVICE], mark
    return [WRONG_FROM_HERE, WRONG_FROM_ANYWHERE], name
