"""The API of the caller's own name."""

from django.http import HttpRequest
from msgspec import Struct
from ninja import Router

from games.api import Body, replies
from games.players.credentials import actor
from games.players.names import clean_name, rename

router = Router(tags=["players"])


class NewName(Body):
    name: str


class Me(Struct):
    name: str
    token: str | None


@router.post("/me", **replies(Me))
def set_name(request: HttpRequest, body: NewName) -> Me:
    """Change your name, in your unfinished matches too."""
    name = clean_name(body.name)
    player, token = actor(request)
    rename(player, name)
    return Me(player.name, token)
