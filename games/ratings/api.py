"""The API of the ratings in a match."""

from django.http import HttpRequest
from msgspec import Struct
from ninja import Router

from engine.position import Side
from games.core.api import Reply
from games.matches.models import Match
from games.ratings.models import Change
from games.ratings.standing import rating_of

router = Router(tags=["ratings"])


class Stake(Struct):
    rating: int
    provisional: bool
    change: int | None = None


class Stakes(Struct):
    south: Stake | None = None
    north: Stake | None = None


@router.get("/games/{id}/ratings", response=Reply[Stakes])
def match_ratings(request: HttpRequest, id: str) -> Stakes:
    """Each player's rating going into a rated match and, a moment after its end, the change."""
    match = Match.find(id)
    if not match.rated:
        return Stakes()
    stakes = {}
    for side in Side:
        if (player := match.player(side)) and player.is_member:
            strength = rating_of(player, match.rules)
            stakes[side.value] = Stake(strength.value, strength.is_provisional)
    # Read last, so that a match which was rated meanwhile does not show its outcome as its stake.
    for change in Change.objects.filter(match=match):
        before = change.before
        stakes[change.side] = Stake(before.value, before.is_provisional, change.points)
    return Stakes(**stakes)
