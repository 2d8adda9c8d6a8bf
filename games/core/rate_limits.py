"""How much one address may ask for. A class of 40 behind one address meets none of these.

With Redis the processes of a site share their counts, so never ask from the event loop.
"""

import hashlib
import logging
import math
import time

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter
from redis import RedisError

from games.core.refusal import Refusal

logger = logging.getLogger(__name__)

Asker = HttpRequest | str
"""A request, or the address that a socket came from."""

_local = FixedWindowRateLimiter(MemoryStorage())
_shared = (
    FixedWindowRateLimiter(RedisStorage(settings.REDIS_URL, socket_timeout=0.25))
    if settings.REDIS_URL
    else _local
)


class RateLimit:
    """A limit for each address. Passing `about`, such as a name, keeps a count for each value."""

    def __init__(self, most: int, minutes: int, what: str | Promise, per_address: bool = True):
        self.most, self._per_address = most, per_address
        self._limit = RateLimitItemPerMinute(most, minutes)
        self._what = what
        self._terms = {"most": most, "minutes": minutes, "what": what}

    def check(self, asker: Asker, about: str = "", cost: int = 1) -> None:
        """Refuse if the limit is spent, without counting this request."""
        self._enforce(asker, about, cost, counts=False)

    def spend(self, asker: Asker, about: str = "", cost: int = 1) -> None:
        self._enforce(asker, about, cost, counts=True)

    def _enforce(self, asker: Asker, about: str, cost: int, counts: bool) -> None:
        if not settings.RATE_LIMITS:
            return
        key = self._key(asker, about)
        try:
            self._enforce_with(_shared, key, cost, counts)
        except RedisError as problem:
            logger.warning("Redis is away, so this process counts for itself: %r", problem)
            self._enforce_with(_local, key, cost, counts)

    def _enforce_with(
        self, limiter: FixedWindowRateLimiter, key: str, cost: int, counts: bool
    ) -> None:
        # A hit counts even when it is refused, so one large request could use up the rest.
        fits = limiter.test(self._limit, key, cost=cost)
        if fits and (not counts or limiter.hit(self._limit, key, cost=cost)):
            return
        seconds = limiter.get_window_stats(self._limit, key).reset_time - time.time()
        message = _(
            "The limit is %(most)d %(what)s in %(minutes)d minutes. Try again in %(wait)d min."
        )
        wait = max(1, math.ceil(seconds / 60))
        raise Refusal("rate_limited", message, 429, wait=wait, **self._terms)

    def _key(self, asker: Asker, about: str) -> str:
        """The key is the same in every process and language. It is hashed, so Redis holds no
        names."""
        address = asker if isinstance(asker, str) else asker.META["REMOTE_ADDR"]
        with translation.override(None):
            parts = str(self._what), address if self._per_address else "", about
        return hashlib.sha256(ascii(parts).encode()).hexdigest()
