"""The API of the opening explorer."""

from django.http import HttpRequest
from msgspec import Struct
from ninja import Router

from engine.game import RuleSet
from engine.notation.fen import write_fen
from games.core.api import Reply
from games.explorer.models import OpeningMove
from games.matches.judging import game_from

router = Router(tags=["review"])


class Played(Struct):
    pit: str
    games: int
    south: int
    draws: int
    north: int


class Explored(Struct):
    moves: list[Played]


@router.get("/explorer", response=Reply[Explored])
def explore(
    request: HttpRequest, rules: RuleSet = RuleSet.QUICK, fen: str | None = None
) -> Explored:
    """The moves played in a position in this site's public games, most played first."""
    position = write_fen(game_from(fen, rules).position)
    moves = [
        Played(move.pit, move.south + move.draws + move.north, move.south, move.draws, move.north)
        for move in OpeningMove.objects.filter(rules=rules, position=position)
    ]
    return Explored(sorted(moves, key=lambda move: (-move.games, move.pit)))
