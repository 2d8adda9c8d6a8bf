"""The API of the caller's own name."""

from django.http import HttpRequest
from msgspec import Struct
from ninja import Router

from games.api import Body, replies
from games.players.credentials import known_actor, new_guest
from games.players.names import choose_name, require_may_bear
from games.players.spelling import clean_name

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
    known = known_actor(request)
    require_may_bear(known, name)
    player, token = (known, None) if known else new_guest(request)
    choose_name(player, name)
    return Me(player.name, token)
