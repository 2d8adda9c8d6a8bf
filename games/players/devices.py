"""Device cookies, as OWASP describes them: proof that a browser has been logged in to an account.

The cookie logs nobody in and names nobody. It holds a random id for the browser, and an HMAC, the
mark, for each account. Changing the password invalidates that account's marks.
"""

import secrets

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from games.players.models import Player

COOKIE = "device"
MOST_ACCOUNTS = 40
"""A class may share one computer. The account that was used longest ago is dropped first."""


def mark_for(request: HttpRequest, member: Player) -> str | None:
    """This browser's mark for the account, if it has ever been logged in to it."""
    device, *marks = _read(request)
    mark = _mark(device, member)
    return mark if mark in marks else None


def remember(request: HttpRequest, response: HttpResponse, member: Player) -> None:
    device, *marks = _read(request)
    latest_first = list(dict.fromkeys([_mark(device, member), *marks]))
    response.set_signed_cookie(
        COOKIE,
        ".".join([device, *latest_first[:MOST_ACCOUNTS]]),
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def _read(request: HttpRequest) -> list[str]:
    return (request.get_signed_cookie(COOKIE, None) or secrets.token_hex(8)).split(".")


def _mark(device: str, member: Player) -> str:
    return salted_hmac(__name__, f"{device} {member.password}", algorithm="sha256").hexdigest()[:12]
