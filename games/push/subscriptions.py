"""Making, finding and keeping subscriptions."""

from collections.abc import Callable, Iterable, Iterator
from functools import wraps

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from games.core.json_lines import json_lines
from games.core.locks import lock_until_commit
from games.core.rate_limits import RateLimit
from games.core.refusal import Refusal
from games.matches.models import now
from games.players.credentials import known_actor, session_player, token_digest
from games.players.models import Player, Session
from games.players.sessions import SessionStore, end_of
from games.push import keys, origins
from games.push.models import Subscription

MOST_FOR_A_PLAYER = 10
NEW_SUBSCRIPTIONS = RateLimit(300, 10, _("requests for notifications"))

View = Callable[..., HttpResponseBase]


def may_subscribe(request: HttpRequest) -> bool:
    """A temporary login is on a shared computer, where notices would reach the next person."""
    is_lasting = session_player(request) is not None and end_of(request.session) is None
    return is_lasting and bool(settings.PUSH_ORIGINS)


def subscribe(request: HttpRequest, endpoint: str, p256dh: str, auth: str) -> None:
    """A page sends its subscription at each visit, so one that is known costs no write."""
    player = known_actor(request)
    if not origins.is_allowed(endpoint):
        raise Refusal("invalid", _("This site sends no notifications through that service."), 422)
    if not keys.are_a_browsers(p256dh, auth):
        raise Refusal("invalid", _("Those are not the keys of a push subscription."), 422)
    if player is None:
        raise Refusal("no_player", _("Start or join a game before asking for notifications."), 401)
    same = Subscription.objects.filter(endpoint=endpoint)
    owner = {"player": player, **_credential(request)}
    details = {"p256dh": p256dh, "auth": auth, "language": get_language()}
    if same.filter(**owner, **details).exists():
        return
    NEW_SUBSCRIPTIONS.spend(request)
    with transaction.atomic():
        lock_until_commit("push")
        if not same.filter(**owner).update(**details):
            same.delete()
            Subscription.objects.create(endpoint=endpoint, made_at=now(), **owner, **details)
        newest_first = Subscription.objects.filter(player=player).order_by("-pk")
        for oldest in newest_first[MOST_FOR_A_PLAYER:]:
            oldest.delete()


def _credential(request: HttpRequest) -> dict[str, str | None]:
    authorization = request.headers.get("Authorization", "")
    if authorization.lower().startswith("bearer "):
        return {"token_id": token_digest(authorization)}
    if end_of(request.session):
        message = _("A login that ends with the browser gets no notifications.")
        raise Refusal("temporary_login", message, 403)
    return {"session_id": request.session.session_key}


def of_browser(request: HttpRequest) -> QuerySet[Subscription]:
    return Subscription.objects.filter(session=request.session.session_key or "")


def in_force() -> QuerySet[Subscription]:
    has_credential = Q(session__expire_date__gt=timezone.now()) | Q(token__player__isnull=False)
    return Subscription.objects.filter(has_credential, player__is_active=True)


def of_players(players: Iterable[int]) -> list[Subscription]:
    """Logging in again can make a session temporary, and a host can withdraw an origin."""
    return [
        one
        for one in in_force().filter(player__in=players).select_related("session")
        if origins.is_allowed(one.endpoint) and not (one.session and _is_temporary(one.session))
    ]


def _is_temporary(session: Session) -> bool:
    return end_of(SessionStore().decode(session.session_data)) is not None


def keeps_subscriptions(view: View) -> View:
    """For a view that gives the same player a new session, as setting a password does."""

    @wraps(view)
    def keeping(request: HttpRequest, **arguments: object) -> HttpResponseBase:
        held = list(of_browser(request)) if request.method == "POST" else []
        response = view(request, **arguments)
        if held and may_subscribe(request):
            if request.session.session_key is None:
                request.session.save()
            for one in held:
                one.session_id = request.session.session_key
            own = [one for one in held if one.player_id == request.user.pk]
            Subscription.objects.bulk_create(own, ignore_conflicts=True)
        return response

    return keeping


def subscriptions_file(player: Player) -> Iterator[bytes]:
    return json_lines(Subscription.objects.filter(player=player), "endpoint", "language", "made_at")
