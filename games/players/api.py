"""The API of the caller's own name and token."""

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from msgspec import Struct
from ninja import Router

from games.core.api import Body, Reply
from games.core.refusal import Refusal
from games.players.credentials import actor, bad_token, known_actor, token_digest, viewer
from games.players.models import Player, Token
from games.players.names import choose_name, require_may_bear, require_may_rename
from games.players.spelling import clean_name

router = Router(tags=["players"])


class NewName(Body):
    name: str


class Me(Struct):
    name: str
    member: bool
    token: str | None


class Revoked(Struct):
    revoked: bool


@router.get("/me", response=Reply[Me])
def get_name(request: HttpRequest) -> Me:
    """Who your token or your cookie stands for."""
    player = viewer(request)
    if player is None:
        raise bad_token()
    return Me(player.name, player.is_member, None)


@router.post("/me", response=Reply[Me])
def set_name(request: HttpRequest, body: NewName) -> Me:
    """Change your name, in your unfinished matches too."""
    name = clean_name(body.name)
    require_may_bear(known_actor(request), name)  # Refuse before creating a guest.
    player, token = _actor_unless_closed(request)
    require_may_rename(player, name)
    choose_name(player, name)
    return Me(player.name, player.is_member, token)


@router.post("/me/guest", response=Reply[Me])
def become_guest(request: HttpRequest) -> Me:
    """Become a guest, as a spectator must to chat. Whoever has credentials stays who they are."""
    player, token = _actor_unless_closed(request)
    return Me(player.name, player.is_member, token)


@router.delete("/me/token", response=Reply[Revoked])
def revoke_token(request: HttpRequest) -> Revoked:
    """Revoke the token that this request is sent with, and close its sockets."""
    digest = token_digest(request.headers.get("Authorization", ""))
    deleted, _by_model = Token.objects.filter(digest=digest).delete()
    if not deleted:
        raise bad_token()
    return Revoked(True)


def _actor_unless_closed(request: HttpRequest) -> tuple[Player, str | None]:
    """A closed account's browser still has its session, and must not become a new guest."""
    id = request.session.get(SESSION_KEY)
    if id and Player.objects.filter(pk=id, is_active=False).exists():
        raise Refusal("closed", _("This site's host has closed your account."), 403)
    return actor(request)
