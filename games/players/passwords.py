"""Checking passwords: not too often, and without crowding out live play."""

import threading
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.hashers import Argon2PasswordHasher
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.players.spelling import key_of
from games.rate_limits import RateLimit

LOGINS = RateLimit(300, 10, _("logins"))
WRONG_FROM_HERE = RateLimit(10, 10, _("wrong passwords for one name"))
# Far higher, so that one prankster cannot lock a member out.
WRONG_FROM_ANYWHERE = RateLimit(100, 10, _("wrong passwords for one name"), per_address=False)

_turn = threading.Lock()


class Hasher(Argon2PasswordHasher):
    """Argon2id at OWASP's minimum. It runs outside the interpreter's lock, and for one password
    at a time, so a class that logs in at once takes one core and leaves moves the others."""

    time_cost, memory_cost, parallelism = 2, 19 * 1024, 1

    def encode(self, password: Any, salt: str) -> str:
        with _turn:
            return super().encode(password, salt)

    def verify(self, password: Any, encoded: str) -> bool:
        with _turn:
            return super().verify(password, encoded)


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
        name = key_of(username or "")
        LOGINS.spend(request)
        WRONG_FROM_HERE.check(request, name)
        WRONG_FROM_ANYWHERE.check(request, name)
        player = super().authenticate(request, username, password, **others)
        if player is None:
            WRONG_FROM_HERE.spend(request, name)
            WRONG_FROM_ANYWHERE.spend(request, name)
        return player
