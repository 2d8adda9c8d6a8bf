"""Short codes, which stand for a page and are easy to read out or to type."""

import secrets
import unicodedata
from contextlib import suppress
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from games.core.links import link_to
from games.core.models import CODE_LENGTH, ShortCode
from games.core.rate_limits import RateLimit
from games.core.refusal import Refusal

# No two look alike on a whiteboard, and without vowels they spell no word. 64 million codes.
CHARACTERS = "34679CDFHJKMNPQRTWXY"
LASTS = timedelta(minutes=10)
WRONG_CODES = RateLimit(300, 10, _("wrong codes"))


class Code(Struct):
    code: str
    expires_in: int
    """Seconds."""
    url: str
    """Where to type it."""

    @staticmethod
    def of(request: HttpRequest, path: str) -> "Code":
        return Code(
            code_for(path), int(LASTS.total_seconds()), link_to(request, reverse("enter_code"))
        )


def code_for(path: str) -> str:
    """Asking again renews the same code, which may already stand on a whiteboard."""
    now = timezone.now()
    ShortCode.objects.filter(expires_at__lte=now).delete()
    renewal = {"expires_at": now + LASTS}
    while True:
        fresh = "".join(secrets.choice(CHARACTERS) for _place in range(CODE_LENGTH))
        # Another page may hold the code that was drawn.
        with suppress(IntegrityError), transaction.atomic():
            row, _is_new = ShortCode.objects.update_or_create(
                path=path, defaults=renewal, create_defaults={"code": fresh, **renewal}
            )
            return row.code


def path_behind(request: HttpRequest, typed: str) -> str:
    # Check the limit first, or a right guess would still succeed after it was reached.
    WRONG_CODES.check(request)
    code = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed[:100]))).upper()
    if row := ShortCode.objects.filter(code=code, expires_at__gt=timezone.now()).first():
        return row.path
    WRONG_CODES.spend(request)
    message = _("That code is wrong or has expired. Check it, or ask for a new one.")
    raise Refusal("unknown_code", message, 404)
