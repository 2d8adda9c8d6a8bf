"""Sessions, which last a year and are renewed by use.

A temporary one, for a shared computer, ends with the browser. Since browsers can restore their
cookies, it also ends on the server at a fixed time.
"""

import time
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, cast

from django.conf import settings
from django.contrib.auth import SESSION_KEY, get_user, login, logout
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import SessionBase, UpdateError
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token
from django.utils import timezone
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext_lazy as _

from games.core.rate_limits import RateLimit
from games.players import devices
from games.players.models import Handoff, Player, Session, digest_of
from games.players.names import day_name

RECOVERIES = RateLimit(300, 10, _("lost sessions"))
TEMPORARY_HOURS = 6
NOTICE_KEPT_FOR = timedelta(days=14)
FRESH_SECONDS = 120
_ENDS_AT, _LOGGED_IN_AT = "ends_at", "logged_in_at"


class SessionStore(db.SessionStore):
    """Stores the player with each session, so that all of a player's sessions can be ended."""

    is_only_renewed = False

    @classmethod
    def get_model_class(cls) -> type[Session]:
        return Session

    def _validate_session_key(self, key: str | None) -> bool:
        """A cookie can contain a NUL, which PostgreSQL rejects in a query."""
        return key is not None and len(key) >= 8 and key.isalnum()

    def create_model_instance(self, data: dict[str, Any]) -> Any:
        session: Any = super().create_model_instance(data)
        session.player_id = data.get(SESSION_KEY)
        return session

    def save(self, must_create: bool = False) -> None:
        """A renewal can wait for another day, so a page is not refused when it cannot be saved."""
        try:
            super().save(must_create)
        except UpdateError as problem:
            # Django reports any failure of the database as a session that has been deleted.
            if not (self.is_only_renewed and isinstance(problem.__context__, OperationalError)):
                raise

    def get_expire_at_browser_close(self) -> bool:
        return _ENDS_AT in self

    def get_expiry_date(self, **options: Any) -> datetime:
        return end_of(self) or super().get_expiry_date(**options)


def end_of(session: SessionBase | dict[str, Any]) -> datetime | None:
    """When a temporary login ends, or None for a lasting one."""
    return datetime.fromisoformat(session[_ENDS_AT]) if _ENDS_AT in session else None


def log_in(request: HttpRequest, player: Player, ends_at: datetime | None) -> None:
    if request.user.pk != player.pk:
        _end_handoff(request)
    login(request, player)
    request.session[_LOGGED_IN_AT] = time.time()
    if ends_at:
        request.session[_ENDS_AT] = ends_at.isoformat()
    else:
        request.session.pop(_ENDS_AT, None)


def has_just_logged_in(request: HttpRequest) -> bool:
    return bool(time.time() - request.session.get(_LOGGED_IN_AT, 0) < FRESH_SECONDS)


def log_out(request: HttpRequest) -> None:
    _end_handoff(request)
    logout(request)
    # The old secret would find the last guest again.
    rotate_token(request)


def _end_handoff(request: HttpRequest) -> None:
    """The link may still be in another tab, or on the clipboard."""
    if isinstance(request.user, Player):
        Handoff.objects.filter(player=request.user.pk).delete()


def keys_elsewhere(request: HttpRequest, player: Player) -> list[str]:
    """The player's sessions in other browsers."""
    sessions = Session.objects.filter(player=player, expire_date__gt=timezone.now())
    return list(sessions.exclude(pk=request.session.session_key).values_list("pk", flat=True))


def tell_of_sign_up(ended_keys: list[str]) -> None:
    """Replace each ended session with an anonymous one, whose pages explain the logout."""
    data = SessionStore().encode({"signed_up_elsewhere": True})
    until = timezone.now() + NOTICE_KEPT_FOR
    notices = [Session(session_key=key, session_data=data, expire_date=until) for key in ended_keys]
    Session.objects.bulk_create(notices, ignore_conflicts=True)


def start_guest_session(request: HttpRequest) -> Player:
    """Only for a request that passed the CSRF check, whose secret tells browsers apart."""
    browser = digest_of(request.META["CSRF_COOKIE"])
    guest, _is_new = Player.objects.get_or_create(browser=browser, defaults={"name": day_name()})
    _log_guest_in(request, guest)
    return guest


def forget_browser(csrf_secret: str) -> None:
    """Stop that CSRF secret from identifying a guest, in case the cookie was copied."""
    Player.objects.filter(browser=digest_of(csrf_secret)).update(browser=None)


def _log_guest_in(request: HttpRequest, guest: Player) -> None:
    secret = request.META["CSRF_COOKIE"]
    login(request, guest)
    # Logging in changes the secret, which would break the forms in this browser's other tabs.
    request.META["CSRF_COOKIE"] = secret


def _user_of(request: HttpRequest) -> Player | AnonymousUser:
    """If a new guest's session cookie never arrived, find the guest by their CSRF cookie."""
    user = get_user(request)
    if user.is_authenticated or settings.CSRF_COOKIE_NAME not in request.COOKIES:
        return user
    guest = Player.objects.filter(browser=digest_of(request.META["CSRF_COOKIE"])).first()
    if guest is None:
        return user
    RECOVERIES.spend(request)
    with suppress(OperationalError):  # On a full disk, the same cookie finds them next time.
        _log_guest_in(request, guest)
    return guest


def _renew(request: HttpRequest, today: str) -> None:
    session = cast(SessionStore, request.session)
    # If the database takes no writes, a later request renews the session.
    with suppress(OperationalError):
        if "renewed" in session:  # The browser has brought its session back.
            forget_browser(request.META.get("CSRF_COOKIE", ""))
        session.is_only_renewed = not session.modified
        session["renewed"] = today


class PlayerMiddleware(AuthenticationMiddleware):
    """Sets `request.user`, and keeps their session alive."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        request.user = SimpleLazyObject(lambda: _user_of(request))  # type: ignore[assignment]

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Saving a session renews it for a year. Once a day is enough."""
        session, today = request.session, timezone.now().date().isoformat()
        in_use = response.status_code < 500 and session.accessed and SESSION_KEY in session
        if in_use and session.get("renewed") != today:
            _renew(request, today)
        # A login, a new password and the daily renewal all change the session.
        user = request.user if in_use and session.modified else None
        if isinstance(user, Player) and user.is_member:
            devices.remember(request, response, user)
        return response
