"""The API of the best game to watch."""

from django.http import HttpRequest
from msgspec import Struct
from ninja import Router

from games.core.api import Reply
from games.players.credentials import viewer
from games.watch import programme

router = Router(tags=["watch"])


class Best(Struct):
    game: str | None


@router.get("/watch", response=Reply[Best])
def best_game(request: HttpRequest, current: str = "") -> Best:
    """The best live game. The `current` one is kept until it ends or a better kind begins."""
    return Best(programme.best_for(viewer(request), current))
