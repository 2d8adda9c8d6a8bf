"""The computer's decisions about time and draws. These are pure functions, and none searches."""

from engine.computer.results import Line
from engine.game import Game
from engine.position import SOUTH, Side
from games.live.match import LiveMatch
from games.matches.terms import SECOND, Millis

LONGEST_THOUGHT = 1 * SECOND
LONGEST_WAIT = 60 * SECOND
MOVES_TO_PLAN_FOR = 40
EARLIEST_DRAW = 30
"""The first ply at which the computer may accept a draw."""


def time_to_think(match: LiveMatch, now: Millis, crowding: float) -> Millis:
    """`crowding` is the number of tasks waiting for each worker. A busy server thinks for less."""
    time = LONGEST_THOUGHT
    if match.clock is not None and match.deadline is not None:
        left, increment = match.deadline - now, (match.clock.control.increment or 0) * SECOND
        time = min(time, left // MOVES_TO_PLAN_FOR + increment // 2, left // 4)
    return max(0, int(time / (1 + crowding)))


def time_to_wait(match: LiveMatch, now: Millis) -> Millis:
    """How long to wait for a worker's move before playing the fallback, so as not to lose on
    time."""
    if match.deadline is None:
        return LONGEST_WAIT
    return max(0, min(LONGEST_WAIT, (match.deadline - now) // 2))


def fallback_pit(game: Game) -> str:
    """The pit that leaves the computer furthest ahead after the best reply."""

    def lead(after: Game) -> int:
        south, north = after.outcome.score if after.outcome else after.stores
        return south - north if game.turn is SOUTH else north - south

    def worst_case(pit: str) -> int:
        after = game.play(pit)
        return min((lead(after.play(reply)) for reply in after.legal()), default=lead(after))

    return max(game.legal(), key=worst_case)


def welcomes_a_draw(game: Game, side: Side, best: Line) -> bool:
    """It accepts a draw only if it expects no better. `best` is the line of the side to move."""
    margin = best.seeds if game.turn is side else -best.seeds
    return best.winner is not side and margin <= 0
