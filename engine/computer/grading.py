"""From seeds to chances of winning, and from the chance that a move gives up to its grade.

Any process may import this. In each function, `game` is the position before the move.
"""

from collections.abc import Iterable
from math import tanh

from engine.computer.results import Grade, Line
from engine.game import ABAPA, QUICK, Game

SPREADS = {QUICK: (2.3, 0.13), ABAPA: (2.4, 0.1)}
"""The lead that wins 73% of the points: so many seeds, and so many more for each on the board.

`python -m engine.computer.calibration` fits these. Stored analyses are read with them too.
"""

SLIP, MISTAKE, BLUNDER = 0.08, 0.16, 0.3
"""The least chance of winning that a move of each grade gives up."""


def chance_at(game: Game, margin: float) -> float:
    """The chance of a player who can expect this margin. A lead is safer with less left to play."""
    base, per_seed = SPREADS[game.rule_set]
    return (1 + tanh(margin / (base + per_seed * sum(game.pits)) / 2)) / 2


def chance_of(game: Game, line: Line) -> float:
    """The chance of the player to move, if they follow this line."""
    if line.winner is None:
        return chance_at(game, line.seeds)
    return float(line.winner is game.turn)


def best_of(game: Game, lines: Iterable[Line]) -> Line:
    return max(lines, key=lambda line: (line.result_for(game.turn), line.seeds))


def chance_lost(game: Game, best: Line, other: Line) -> float:
    if other.winner is not None and other.winner is best.winner:
        return 0
    if best.seeds * other.seeds > 0:
        # The same player leads in both. That the search saw to the end of only one proves nothing.
        return max(0, chance_at(game, best.seeds) - chance_at(game, other.seeds))
    return max(0, chance_of(game, best) - chance_of(game, other))


def losses(game: Game, lines: dict[str, Line]) -> dict[str, float]:
    """The chance that each pit gives up against the best."""
    best = best_of(game, lines.values())
    return {pit: round(chance_lost(game, best, line), 3) for pit, line in lines.items()}


def grade_of(lost: float) -> Grade | None:
    if lost >= BLUNDER:
        return Grade.BLUNDER
    if lost >= MISTAKE:
        return Grade.MISTAKE
    return Grade.SLIP if lost >= SLIP else None


def accuracy(choices: Iterable[tuple[str, dict[str, float]]]) -> int | None:
    """From the pits that a player chose, each with its `losses`: 100 for the best, 0 for a blunder.

    A move counts only if some pit was an error, so forced moves and decided games flatter nobody.
    """
    marks = [max(0, 1 - lost[pit] / BLUNDER) for pit, lost in choices if max(lost.values()) >= SLIP]
    return round(100 * sum(marks) / len(marks)) if marks else None
