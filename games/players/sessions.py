"""A browser's hold on its player: a session that lasts a year and is renewed by use."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.contrib.auth import SESSION_KEY, login
from django.contrib.sessions.backends import db
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.players.models import Player, Session, digest_of
from games.players.names import day_name

DOUBLE_CLICK = timedelta(seconds=20)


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
    secret = request.META["CSRF_COOKIE"]
    browser = digest_of(secret)
    with transaction.atomic():
        long_ago = timezone.now() - DOUBLE_CLICK
        Player.objects.filter(browser=browser, created_at__lt=long_ago).update(browser=None)
        guest, _ = Player.objects.get_or_create(browser=browser, defaults={"name": day_name()})
    login(request, guest)
    # Logging in changes the secret, which would break the forms in this browser's other tabs.
    request.META["CSRF_COOKIE"] = secret
    return guest


class RenewalMiddleware:
    """Saving a session starts its year again. Once a day is enough."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        session, today = request.session, timezone.now().date().isoformat()
        in_use = response.status_code < 500 and session.accessed and SESSION_KEY in session
        if in_use and session.get("renewed") != today:
            session["renewed"] = today
        return response
