"""Goes through a game: who stood better, and what each move lost against the best one."""

from collections.abc import Callable
from time import monotonic

from engine.computer.results import Analysis, Line, Verdict
from engine.computer.searcher import Searcher, searcher_for
from engine.game import Game
from engine.position import SOUTH

LONGEST_LINE = 10
MOST_SECONDS_A_PLY = 0.1


def analyse(
    game: Game, seconds: float = 3.5, progress: Callable[[int, int], None] | None = None
) -> Analysis:
    """Judge every move in about `seconds` in all, however long the game is.

    `progress` is told the plies done and their total after each. It may raise, to give up, or
    call on `player` for a move that cannot wait.
    """
    deadline = monotonic() + seconds
    games = list(Game.new(game.rule_set, game.start).replay(game.moves))
    searcher = searcher_for(game.rule_set)
    searcher.forget()
    standing = _margin(games[0])
    verdicts: list[Verdict] = []
    # From the end backwards, so that the table already knows where the game was heading.
    for ply in reversed(range(game.ply)):
        share = min((deadline - monotonic()) / (ply + 1), MOST_SECONDS_A_PLY)
        standing, verdict = _judge(searcher, games[ply], game.moves[ply], share)
        verdicts.append(verdict)
        if progress is not None:
            progress(len(verdicts), game.ply)
    return Analysis(standing, tuple(reversed(verdicts)))


def _judge(searcher: Searcher, game: Game, pit: str, seconds: float) -> tuple[float, Verdict]:
    """South's margin before a move, and the verdict on it."""
    if pit not in game.legal():  # A stored game may have been played under older rules.
        return _margin(game), Verdict(pit, _margin(game.after(pit)), 0, pit, pit)
    with searcher.limited(seconds) if seconds > 0 else searcher.limited(nodes=0):
        lines = searcher.each_pit(game)
    played = next(line for line in lines if line.pit == pit)
    best = max(lines, key=lambda line: (line.result_for(game.turn), line.seeds, line is played))
    lost = _seeds_lost(game, best, played)
    if lost == 0:
        best = played
    sign = 1 if game.turn is SOUTH else -1
    verdict = Verdict(pit, round(sign * played.seeds, 1), lost, best.pit, best.moves[:LONGEST_LINE])
    return round(sign * best.seeds, 1), verdict


def _seeds_lost(game: Game, best: Line, played: Line) -> float:
    if played.winner is game.turn:  # A move that still wins by force is no mistake.
        return 0
    return round(max(0, best.seeds - played.seeds), 1)


def _margin(game: Game) -> float:
    south, north = game.stores if game.outcome is None else game.outcome.score
    return south - north
