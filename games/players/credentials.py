"""Who is asking: a program with a token, a browser with a cookie, or somebody new."""

from collections.abc import Mapping
from importlib import import_module

from django.conf import settings
from django.contrib.auth import get_user
from django.db import transaction
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils.translation import gettext_lazy as _
from ninja.utils import check_csrf

from games.players.models import Player, Token, digest_of
from games.players.names import day_name
from games.players.sessions import start_guest_session
from games.rate_limits import RateLimit
from games.refusal import Refusal
from games.sql import insert

NEW_GUESTS = RateLimit(300, 10, _("new guests"))
_BY_TOKEN = """SELECT players_player.* FROM players_player
               JOIN players_token ON player_id = players_player.id WHERE digest = %s"""


def viewer(request: HttpRequest) -> Player | None:
    """For a request that changes nothing."""
    if "Authorization" in request.headers:
        return _bearer(request.headers["Authorization"])
    return request.user if isinstance(request.user, Player) else None


def known_actor(request: HttpRequest) -> Player | None:
    """For a request that changes something: a cookie counts only with the CSRF check passed."""
    player = viewer(request)
    if "Authorization" in request.headers:
        return player
    origin = request.headers.get("Origin")
    from_elsewhere = origin is not None and not _is_this_site(origin, request.get_host())
    if from_elsewhere or (player and not _passes_csrf(request)):
        message = _("This request did not come from this site's own pages. Reload and try again.")
        raise Refusal("forbidden", message, 403)
    return player


def new_guest(request: HttpRequest) -> tuple[Player, str | None]:
    """A browser is given a session, and a program a token."""
    NEW_GUESTS.spend(request)
    if _passes_csrf(request):
        return start_guest_session(request), None
    guest = Player(name=day_name())
    with transaction.atomic(savepoint=False):
        insert(guest)
        return guest, Token.issue(guest)


def actor(request: HttpRequest) -> tuple[Player, str | None]:
    """Whoever acts, and their token if they are a guest made for this request."""
    player = known_actor(request)
    return (player, None) if player else new_guest(request)


def behind_socket(headers: Mapping[str, str]) -> Player | None:
    if "authorization" in headers:
        return _bearer(headers["authorization"])
    # Any site's page may open a socket to this one, and the browser sends the cookie along.
    if not _is_this_site(headers.get("origin", ""), headers.get("host", "")):
        return None
    key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    player = get_user(request)
    return player if isinstance(player, Player) else None


def _bearer(authorization: str) -> Player:
    scheme, _space, secret = authorization.partition(" ")
    if scheme.lower() == "bearer":
        for player in Player.objects.raw(_BY_TOKEN, [digest_of(secret.strip())]):
            return player
    raise Refusal("bad_token", _("That token is not valid. Send it as “Bearer TOKEN”."), 401)


def _is_this_site(origin: str, host: str) -> bool:
    if settings.PUBLIC_URL and origin == settings.PUBLIC_URL:
        return True
    allowed = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return allowed and origin.lower().partition("://")[2] == host.lower()


def _passes_csrf(request: HttpRequest) -> bool:
    return settings.CSRF_COOKIE_NAME in request.COOKIES and check_csrf(request) is None
