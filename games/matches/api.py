"""The API of a stored match's positions, and of any position."""

from django.http import HttpRequest
from msgspec import Struct
from msgspec.structs import asdict
from ninja import Query, Router

from engine.errors import Bar
from engine.game import Game, Move, RuleSet
from engine.outcome import Outcome
from engine.position import Side
from engine.rules import MOST_PLIES
from games.core.api import Reply
from games.matches.judging import game_from, played
from games.matches.models import Match

router = Router(tags=["review"])


class Snapshot(Struct):
    pits: tuple[int, ...]
    stores: tuple[int, int]
    last: Move | None

    @staticmethod
    def of(game: Game) -> "Snapshot":
        return Snapshot(game.pits, game.stores, game.last)


class Positions(Struct):
    positions: list[Snapshot]


class Board(Snapshot):
    turn: Side
    legal: str
    lands: list[int]
    ends: dict[str, tuple[int, int]]
    barred: dict[str, Bar]
    result: Outcome | None


@router.get("/games/{id}/positions", response=Reply[Positions])
def positions(request: HttpRequest, id: str) -> Positions:
    """The start, and the position after each ply."""
    match = Match.find(id)
    games = match.opening.replay(match.moves)
    return Positions([Snapshot.of(game) for game in games])


@router.get("/board", response=Reply[Board])
def board(
    request: HttpRequest,
    rules: RuleSet = RuleSet.QUICK,
    fen: str | None = None,
    moves: str = Query("", max_length=MOST_PLIES),  # type: ignore[type-arg]
) -> Board:
    """Where some moves lead from a position, and what may be played there. Nothing is stored."""
    game = game_from(fen, rules)
    for pit in moves:
        game = played(game, pit)
    choices = asdict(game.choices())
    return Board(game.pits, game.stores, game.last, game.turn, result=game.outcome, **choices)
