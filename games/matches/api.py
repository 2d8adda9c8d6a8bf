"""The API of a stored match's positions, and of any position."""

from functools import reduce

from django.http import HttpRequest
from msgspec import Struct
from msgspec.structs import asdict
from ninja import Query, Router

from engine.errors import Bar
from engine.game import Game, Move, RuleSet
from engine.outcome import Outcome
from engine.position import NORTH, SOUTH, Side
from engine.rules import MOST_PLIES
from games.core.api import Reply
from games.matches.judging import game_from, played
from games.matches.models import Match
from games.matches.terms import DAY, SECOND, Millis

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
    clocks: list[tuple[Millis, Millis]] | None


class Board(Snapshot):
    turn: Side
    legal: str
    lands: list[int]
    ends: dict[str, tuple[int, int]]
    barred: dict[str, Bar]
    result: Outcome | None
    gains: list[int]

    @staticmethod
    def after(start: Game, moves: str) -> "Board":
        game = reduce(played, moves, start)
        known = {"result": game.outcome, "gains": start.captures(moves), **asdict(game.choices())}
        return Board(game.pits, game.stores, game.last, game.turn, **known)


def _clocks(match: Match) -> list[tuple[Millis, Millis]] | None:
    """Worked out from each move's time, so what was spent on a move taken back does not show."""
    if (control := match.control) is None:
        return None
    left = dict.fromkeys(
        Side, control.days * DAY if control.days else (control.initial or 0) * SECOND
    )
    clocks, mover = [(left[SOUTH], left[NORTH])], match.opening.turn
    for ply, time in enumerate(map(int, match.times.split())):
        # No clock runs until both sides have moved, and a clock in days starts afresh at each move.
        if ply >= 2 and not control.days:
            left[mover] = max(0, left[mover] - time) + (control.increment or 0) * SECOND
        clocks.append((left[SOUTH], left[NORTH]))
        mover = mover.opponent
    return clocks


@router.get("/games/{id}/positions", response=Reply[Positions])
def positions(request: HttpRequest, id: str) -> Positions:
    """The start, and the position and the clocks after each ply."""
    match = Match.find(id)
    games = match.opening.replay(match.moves)
    return Positions([Snapshot.of(game) for game in games], _clocks(match))


@router.get("/board", response=Reply[Board])
def board(
    request: HttpRequest,
    rules: RuleSet = RuleSet.QUICK,
    fen: str | None = None,
    moves: str = Query("", max_length=MOST_PLIES),  # type: ignore[type-arg]
) -> Board:
    """Where some moves lead from a position, and what may be played there. Nothing is stored."""
    return Board.after(game_from(fen, rules), moves)
