"""How much one address may ask for. A class of 40 behind one address meets none of these."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import SlidingWindowCounterRateLimiter

from games.refusal import Refusal

_limiter = SlidingWindowCounterRateLimiter(MemoryStorage())


class RateLimit:
    def __init__(self, most: int, minutes: int, what: str | Promise, per_address: bool = True):
        self.most, self._per_address = most, per_address
        self._limit = parse(f"{most} per {minutes} minutes")
        self._terms = {"most": most, "minutes": minutes, "what": what}
        self._name = str(id(self))

    def check(self, request: HttpRequest, about: str = "") -> None:
        """Refuse if the limit is spent, without counting this request."""
        if settings.RATE_LIMITS and not _limiter.test(self._limit, *self._key(request, about)):
            raise self._refusal()

    def spend(self, request: HttpRequest, about: str = "") -> None:
        if settings.RATE_LIMITS and not _limiter.hit(self._limit, *self._key(request, about)):
            raise self._refusal()

    def _refusal(self) -> Refusal:
        message = _("The limit is %(most)d %(what)s in %(minutes)d minutes. Try again later.")
        return Refusal("rate_limited", message, 429, **self._terms)

    def _key(self, request: HttpRequest, about: str) -> tuple[str, str, str]:
        """Each thing that requests are `about`, such as a name, has a count of its own."""
        return self._name, request.META["REMOTE_ADDR"] if self._per_address else "", about
