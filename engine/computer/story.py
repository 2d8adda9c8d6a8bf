"""The story of an analysed game, as facts: what each error allowed or missed, and which mattered.

Any process may import this. `games/computer/sentences.py` puts the facts into words.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from engine.computer.results import Cause, CauseKind, Line, Verdict
from engine.game import Game
from engine.position import LETTERS

LONGEST_CAUSE = 10
"""In plies. Nobody checks a longer line on the board."""
LEAST_GAIN = 2
"""The seeds by which two lines must differ for a capture to be the cause."""
LEAST_SHARE = 1 / 5
"""A capture that is a smaller part than this of the seeds that were lost does not explain them."""
MOST_TURNING_POINTS = 3
DISCOUNT_A_PLY = 0.04
"""An error is less of a turning point the longer its cause takes to show, and least with none."""


def captured_by(game: Game, pit: str) -> int:
    return sum(game.play(pit).stores) - sum(game.stores)


def biggest_capture(game: Game) -> int:
    return max((captured_by(game, pit) for pit in game.legal()), default=0)


def cause_of(game: Game, best: Line, played: Line) -> Cause | None:
    """The shortest line that shows why `played` is worse than `best`, if there is one."""
    better, worse = _played_out(game, best), _played_out(game, played)
    causes = [*_captures(better, worse, best.seeds - played.seeds), *_endings(better, worse)]
    return min(causes, key=lambda cause: len(cause.moves), default=None)


def turning_points(verdicts: Sequence[Verdict]) -> list[int]:
    """The indexes of the errors that mattered most, in order. Slips count only if none is worse."""

    def weight(index: int) -> float:
        cause = verdicts[index].cause
        plies = len(cause.moves) if cause else LONGEST_CAUSE + 3
        return verdicts[index].chance_lost * (1 - DISCOUNT_A_PLY * plies)

    errors = [index for index, verdict in enumerate(verdicts) if verdict.grade]
    errors = [index for index in errors if verdicts[index].is_mistake] or errors
    return sorted(sorted(errors, key=weight, reverse=True)[:MOST_TURNING_POINTS])


def _played_out(game: Game, line: Line) -> list[Game]:
    """The game before the line and after each move, far enough to see a capture answered."""
    return list(game.replay(line.moves[: LONGEST_CAUSE + 2]))


def _endings(better: list[Game], worse: list[Game]) -> Iterator[Cause]:
    side = better[0].turn
    for kind, games in (CauseKind.ENDING, worse), (CauseKind.MISSED_WIN, better):
        outcome, plies = games[-1].outcome, len(games) - 1
        is_a_win = outcome is not None and outcome.winner is side
        if outcome and plies <= LONGEST_CAUSE and is_a_win == (kind is CauseKind.MISSED_WIN):
            yield _cause(kind, games, plies)


def _captures(better: list[Game], worse: list[Game], lost: float) -> Iterator[Cause]:
    """The captures that one line has and the other lacks, and that are not simply paid back."""
    least = max(LEAST_GAIN, LEAST_SHARE * lost)
    for plies in range(1, LONGEST_CAUSE + 1):
        is_own = plies % 2 == 1
        games, others = (better, worse) if is_own else (worse, better)
        if plies >= len(games) or not (taken := _takings(games))[plies - 1]:
            continue
        # The captor's moves, up to this one and then one more.
        so_far, soon = slice(1 - plies % 2, plies, 2), slice(1 - plies % 2, plies + 2, 2)
        is_extra = all(sum(taken[span]) > sum(_takings(others)[span]) for span in (so_far, soon))
        if is_extra and _net(better, plies + 1) - _net(worse, plies + 1) >= least:
            otherwise = biggest_capture(better[1]) if plies == 2 else None
            if otherwise is not None and otherwise >= taken[1]:
                otherwise = None
            yield _cause(CauseKind.MISSED if is_own else CauseKind.ALLOWED, games, plies, otherwise)


def _takings(games: list[Game]) -> list[int]:
    """The seeds that each move of a line captures."""
    return [sum(after.stores) - sum(before.stores) for before, after in pairwise(games)]


def _net(games: list[Game], plies: int) -> int:
    """What the first player of a line has gained on the other after so many plies."""
    taken = _takings(games)[:plies]
    return sum(taken[::2]) - sum(taken[1::2])


def _cause(kind: CauseKind, games: list[Game], plies: int, otherwise: int | None = None) -> Cause:
    end = games[plies]
    assert end.last
    pits = "".join(LETTERS[index] for index in sorted(end.last.captured))
    score = end.outcome.score if end.outcome else None
    moves = end.moves[games[0].ply :]
    return Cause(kind, moves, _takings(games)[plies - 1], pits, score, otherwise)
