"""Who is asking: a program with a token, a browser with a cookie, or somebody new."""

from collections.abc import Mapping
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth import get_user
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from ninja.utils import check_csrf

from games.core.rate_limits import RateLimit
from games.core.refusal import Refusal
from games.core.statements import Blank, composed_once
from games.players.models import Player, Session, Token, digest_of
from games.players.names import day_name
from games.players.sessions import SessionStore, start_guest_session

NEW_GUESTS = RateLimit(300, 10, _("new guests"))


class Credential(NamedTuple):
    """The token or session that authenticated a socket."""

    player: int
    is_token: bool
    key: str
    """The primary key of the token or of the session."""


def session_player(request: HttpRequest) -> Player | None:
    """Ignores tokens, so that a leaked token cannot take the account over."""
    return request.user if isinstance(request.user, Player) else None


def viewer(request: HttpRequest) -> Player | None:
    """The player behind a request that changes nothing."""
    if authorization := _our_authorization(request.headers):
        return _bearer(authorization)
    return session_player(request)


def known_actor(request: HttpRequest) -> Player | None:
    """The player behind a request that changes something. A cookie must pass the CSRF check."""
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
    name = day_name()
    with transaction.atomic(savepoint=False):
        guest = Player.objects.create(name=name)
        return guest, Token.issue(guest)


def actor(request: HttpRequest) -> tuple[Player, str | None]:
    """As `known_actor`, but a stranger becomes a guest. Also returns a new guest's token."""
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
    """The credentials that have expired or been revoked."""
    dead: set[Credential] = set()
    sessions = Session.objects.filter(expire_date__gt=timezone.now())
    for is_token, rows in ((True, Token.objects.all()), (False, sessions)):
        held = {one.key: one for one in credentials if one.is_token is is_token}
        valid = rows.filter(pk__in=held, player__is_active=True)
        # Usually all are valid, and counting them is much cheaper than fetching them.
        if valid.count() < len(held):
            dead |= {held[key] for key in held.keys() - set(valid.values_list("pk", flat=True))}
    return dead


def token_digest(authorization: str) -> str:
    scheme, _space, secret = authorization.partition(" ")
    if scheme.lower() != "bearer":
        raise bad_token()
    return digest_of(secret.strip())


def bad_token() -> Refusal:
    return Refusal("bad_token", _("That token is not valid. Send it as “Bearer TOKEN”."), 401)


def _our_authorization(headers: Mapping[str, str]) -> str:
    """Ignores the schemes that a browser sends by itself, to a proxy in front of the site."""
    authorization = headers.get("authorization", "")
    is_for_proxy = authorization.lower().startswith(("basic ", "digest ", "negotiate ", "ntlm "))
    return "" if is_for_proxy else authorization


def _bearer(authorization: str) -> Player:
    for bearer in Player.objects.raw(*_with_token(token_digest(authorization))):
        return bearer
    raise bad_token()


@composed_once
def _with_token(digest: Blank) -> QuerySet[Player]:
    return Player.objects.filter(tokens=digest, is_active=True)


def _is_this_site(origin: str, host: str) -> bool:
    if settings.PUBLIC_URL and origin == settings.PUBLIC_URL:
        return True
    allowed = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return allowed and origin.lower().partition("://")[2] == host.lower()


def _passes_csrf(request: HttpRequest) -> bool:
    return settings.CSRF_COOKIE_NAME in request.COOKIES and check_csrf(request) is None
