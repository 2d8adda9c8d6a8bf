"""Who is asking: a program with a token, a browser with a cookie, or somebody new."""

from collections.abc import Mapping
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth import get_user
from django.db import transaction
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from ninja.utils import check_csrf

from games.core.rate_limits import RateLimit
from games.core.refusal import Refusal
from games.core.sql import insert
from games.players.models import Player, Session, Token, digest_of
from games.players.names import day_name
from games.players.sessions import SessionStore, start_guest_session

NEW_GUESTS = RateLimit(300, 10, _("new guests"))
_BY_TOKEN = """SELECT players_player.* FROM players_player
               JOIN players_token ON player_id = players_player.id
               WHERE digest = %s AND is_active"""


class Credential(NamedTuple):
    """What a socket was let in with."""

    player: int
    is_token: bool
    key: str
    """Of the token's row, or of the session's."""


def session_player(request: HttpRequest) -> Player | None:
    """By the session alone: a token that leaked must not be able to take the account over."""
    return request.user if isinstance(request.user, Player) else None


def viewer(request: HttpRequest) -> Player | None:
    """For a request that changes nothing."""
    if authorization := _our_authorization(request.headers):
        return _bearer(authorization)
    return session_player(request)


def known_actor(request: HttpRequest) -> Player | None:
    """For a request that changes something: a cookie counts only with the CSRF check passed."""
    player = viewer(request)
    if _our_authorization(request.headers):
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


def behind_socket(headers: Mapping[str, str]) -> tuple[Player, Credential] | None:
    if authorization := _our_authorization(headers):
        bearer = _bearer(authorization)
        return bearer, Credential(bearer.pk, True, token_digest(authorization))
    # Any site's page may open a socket to this one, and the browser sends the cookie along.
    if not _is_this_site(headers.get("origin", ""), headers.get("host", "")):
        return None
    key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME, "")
    request = HttpRequest()
    request.session = SessionStore(key)
    player = get_user(request)
    return (player, Credential(player.pk, False, key)) if isinstance(player, Player) else None


def lapsed(credentials: list[Credential]) -> set[Credential]:
    """Those that would not let anyone in now."""
    dead: set[Credential] = set()
    sessions = Session.objects.filter(expire_date__gt=timezone.now())
    for is_token, rows in ((True, Token.objects.all()), (False, sessions)):
        held = {one.key: one for one in credentials if one.is_token is is_token}
        sound = rows.filter(pk__in=held, player__is_active=True)
        # Nearly always all are sound, and a count is far cheaper than the rows.
        if sound.count() < len(held):
            dead |= {held[key] for key in held.keys() - set(sound.values_list("pk", flat=True))}
    return dead


def token_digest(authorization: str) -> str:
    scheme, _space, secret = authorization.partition(" ")
    if scheme.lower() != "bearer":
        raise bad_token()
    return digest_of(secret.strip())


def bad_token() -> Refusal:
    return Refusal("bad_token", _("That token is not valid. Send it as “Bearer TOKEN”."), 401)


def _our_authorization(headers: Mapping[str, str]) -> str:
    """A browser sends these schemes by itself, for a proxy in front of the site."""
    authorization = headers.get("authorization", "")
    is_a_proxys = authorization.lower().startswith(("basic ", "digest ", "negotiate ", "ntlm "))
    return "" if is_a_proxys else authorization


def _bearer(authorization: str) -> Player:
    for player in Player.objects.raw(_BY_TOKEN, [token_digest(authorization)]):
        return player
    raise bad_token()


def _is_this_site(origin: str, host: str) -> bool:
    if settings.PUBLIC_URL and origin == settings.PUBLIC_URL:
        return True
    allowed = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return allowed and origin.lower().partition("://")[2] == host.lower()


def _passes_csrf(request: HttpRequest) -> bool:
    return settings.CSRF_COOKIE_NAME in request.COOKIES and check_csrf(request) is None
