"""A request that is sent again gets the first reply again, and changes nothing more.

A reply can be lost, and its cookies with it, so a repeat is recognised by what its sender had:

- A form's CSRF token, which is masked anew for every page. Pressing a button twice sends the same
  one, and pressing it on a fresh page is a new request.
- A CSRF cookie that the first reply replaced, as every login and logout does. A browser that still
  has it never got that reply, so the same fields are a repeat even from a fresh page.
- A program's `Idempotency-Key` header.
"""

import hashlib
import logging
from collections.abc import Callable

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils.translation import gettext_lazy as _

from games.core.api import explained
from games.core.full_disk import refusal_for
from games.core.locks import named_lock
from games.core.refusal import Refusal
from games.players import replies
from games.players.replies import Reply, Slot
from games.players.sessions import forget_browser

logger = logging.getLogger(__name__)

TOKEN_FIELD = "csrfmiddlewaretoken"
SHORTEST_KEY = 20
"""A key must be hard to guess: the reply that it unlocks may hold a new guest's token."""


class RepeatMiddleware:
    """Must come before the session and CSRF middleware, so that it sees the cookies they set."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            if request.method in ("POST", "DELETE") and (nonce := _nonce(request)):
                return self._once(request, nonce)
            if request.method == "GET" and _is_one_time_link(request):
                return _replay(request, _link_slot(request)) or self.get_response(request)
        except Refusal as refusal:
            return explained(request, refusal)
        except Error as problem:
            logger.warning("The database failed before a request: %r", problem)
            return explained(request, refusal_for(problem))
        return self.get_response(request)

    def _once(self, request: HttpRequest, nonce: str) -> HttpResponse:
        fingerprint = _fingerprint(request)
        by_nonce, by_cookie = Slot(nonce, fingerprint), Slot(_browser(request), fingerprint)
        with named_lock(by_cookie.id):
            if repeated := _replay(request, by_nonce) or _replay(request, by_cookie):
                return repeated
            response = self.get_response(request)
            if response.status_code >= 400 or response.streaming:
                return response
            # A script may send its cookie as the token of every form, and mean each one.
            is_unique = len(nonce) == CSRF_TOKEN_LENGTH or "Idempotency-Key" in request.headers
            slots = [by_nonce] if is_unique else []
            browsers = [_browser(request), _browser_after(request, response)]
            try:
                if browsers[0] != browsers[1]:
                    forget_browser(browsers[0])
                    slots += [by_cookie]
                    slots += [_link_slot(request)] if _is_one_time_link(request) else []
                replies.store(Reply.of(response, browsers), slots)
            except Error as problem:
                logger.warning("A reply could not be stored: %r", problem)
            return response


def _nonce(request: HttpRequest) -> str | None:
    key = request.headers.get("Idempotency-Key")
    if key is None:
        return request.POST.get(TOKEN_FIELD) if _browser(request) and _is_form(request) else None
    if len(key) < SHORTEST_KEY:
        message = _("An Idempotency-Key needs at least %(least)d random characters.")
        raise Refusal("invalid", message, 422, least=SHORTEST_KEY)
    return key


def _is_form(request: HttpRequest) -> bool:
    """The API reads its bodies itself, whatever type they claim."""
    return not request.path.startswith("/api/")


def _fingerprint(request: HttpRequest) -> tuple[object, ...]:
    """A form is compared by its fields, since a multipart body's boundary differs each time."""
    where = request.method, request.get_full_path(), request.headers.get("Authorization")
    if not _is_form(request):
        return where, hashlib.sha256(request.body).digest()
    files = hashlib.sha256()
    for file in (file for _name, uploads in request.FILES.lists() for file in uploads):
        files.update(file.read())
        file.seek(0)
    fields = [field for field in request.POST.lists() if field[0] != TOKEN_FIELD]
    return where, fields, files.digest()


def _is_one_time_link(request: HttpRequest) -> bool:
    return "key" in request.GET


def _link_slot(request: HttpRequest) -> Slot:
    """Reopening a one-time link just after using it repeats the redirect, instead of an error."""
    return Slot(_browser(request), request.path, request.GET["key"])


def _browser(request: HttpRequest) -> str:
    return request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")


def _browser_after(request: HttpRequest, response: HttpResponse) -> str:
    cookie = response.cookies.get(settings.CSRF_COOKIE_NAME)
    return cookie.value if cookie and _browser(request) else _browser(request)


def _replay(request: HttpRequest, slot: Slot) -> HttpResponse | None:
    """Replay only to the same browser, or another site could log a visitor in as someone else."""
    reply = slot.read()
    return reply.response() if reply and _browser(request) in reply.browsers else None
