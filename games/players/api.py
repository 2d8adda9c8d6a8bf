"""The API of the caller's own name and token."""

from django.http import HttpRequest
from msgspec import Struct
from ninja import Router

from games.api import Body, replies
from games.players.credentials import actor, bad_token, known_actor, token_digest, viewer
from games.players.models import Token
from games.players.names import choose_name, require_may_bear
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


@router.get("/me", **replies(Me))
def get_name(request: HttpRequest) -> Me:
    """Who your token or your cookie stands for."""
    player = viewer(request)
    if player is None:
        raise bad_token()
    return Me(player.name, player.is_member, None)


@router.post("/me", **replies(Me))
def set_name(request: HttpRequest, body: NewName) -> Me:
    """Change your name, in your unfinished matches too."""
    name = clean_name(body.name)
    require_may_bear(known_actor(request), name)  # A refusal makes no guest.
    player, token = actor(request)
    choose_name(player, name)
    return Me(player.name, player.is_member, token)


@router.delete("/me/token", **replies(Revoked))
def revoke_token(request: HttpRequest) -> Revoked:
    """Revoke the token that this request is sent with, and close its sockets."""
    digest = token_digest(request.headers.get("Authorization", ""))
    deleted, _by_model = Token.objects.filter(digest=digest).delete()
    if not deleted:
        raise bad_token()
    return Revoked(True)
