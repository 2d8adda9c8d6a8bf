"""A browser's hold on its player: a session that lasts a year and is renewed by use."""

from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY, get_user, login
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends import db
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext_lazy as _

from games.players.models import Player, Session, digest_of
from games.players.names import day_name
from games.rate_limits import RateLimit

RECOVERIES = RateLimit(300, 10, _("lost sessions"))


class SessionStore(db.SessionStore):
    """Notes whose each session is, so that all of a player's can be ended."""

    @classmethod
    def get_model_class(cls) -> type[Session]:
        return Session

    def _validate_session_key(self, key: str | None) -> bool:
        """A cookie can carry a NUL, which PostgreSQL will not even look for."""
        return key is not None and len(key) >= 8 and key.isalnum()

    def create_model_instance(self, data: dict[str, Any]) -> Any:
        session: Any = super().create_model_instance(data)
        session.player_id = data.get(SESSION_KEY)
        return session


def start_guest_session(request: HttpRequest) -> Player:
    """Only for a request that passed the CSRF check, whose secret tells browsers apart."""
    browser = digest_of(request.META["CSRF_COOKIE"])
    guest, _is_new = Player.objects.get_or_create(browser=browser, defaults={"name": day_name()})
    _log_guest_in(request, guest)
    return guest


def forget_browser(csrf_secret: str) -> None:
    """From now on that secret finds no guest, so a copy of the cookie is worth nothing."""
    Player.objects.filter(browser=digest_of(csrf_secret)).update(browser=None)


def _log_guest_in(request: HttpRequest, guest: Player) -> None:
    secret = request.META["CSRF_COOKIE"]
    login(request, guest)
    # Logging in changes the secret, which would break the forms in this browser's other tabs.
    request.META["CSRF_COOKIE"] = secret


def _user_of(request: HttpRequest) -> Player | AnonymousUser:
    """A new guest whose session was lost with its reply is found by the cookie that made them."""
    user = get_user(request)
    if user.is_authenticated or settings.CSRF_COOKIE_NAME not in request.COOKIES:
        return user
    guest = Player.objects.filter(browser=digest_of(request.META["CSRF_COOKIE"])).first()
    if guest is None:
        return user
    RECOVERIES.spend(request)
    _log_guest_in(request, guest)
    return guest


class PlayerMiddleware(AuthenticationMiddleware):
    """Sets `request.user`, and keeps their session alive."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        request.user = SimpleLazyObject(lambda: _user_of(request))  # type: ignore[assignment]

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Saving a session starts its year again. Once a day is enough."""
        session, today = request.session, timezone.now().date().isoformat()
        in_use = response.status_code < 500 and session.accessed and SESSION_KEY in session
        if in_use and session.get("renewed") != today:
            if "renewed" in session:  # The browser has brought its session back.
                forget_browser(request.META.get("CSRF_COOKIE", ""))
            session["renewed"] = today
        return response
