"""The computer's move at each level, a hint, and the value of each pit.

Importing this compiles the search, or loads it from the cache. Call it from one thread at a time.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from engine.board import PITS, packed
from engine.computer.levels import LEVELS, Level
from engine.computer.results import Line
from engine.computer.searcher import Searcher, searcher_for
from engine.computer.story import captured_by
from engine.errors import IllegalError
from engine.game import Game
from engine.position import SOUTH, Position

NODES_A_SECOND = 11_000_000
"""Hints and values count nodes and read no clock. Their `seconds` are those of this speed."""
DEEPEST_VALUE = 60

_WIN_SEEDS = 100
"""What a win that it has seen is worth to a level that weighs its moves in seeds."""


def choose(game: Game, level: int, seconds: float = 1.0, random: Random | None = None) -> str:
    """The pit that a level plays. Unless time runs out, the same seed gives the same pit."""
    legal = game.legal()
    if not legal:
        raise IllegalError("the game is over")
    if level not in LEVELS:
        raise IllegalError(f"levels go from 1 to {len(LEVELS)}")
    if len(legal) == 1:
        return legal
    skill = LEVELS[level]
    if skill.nodes is None:
        return _as_a_person_would(game, skill, seconds, random or Random())
    searcher = searcher_for(game.rule_set, knows_endings=skill.knows_endings)
    searcher.forget()
    with searcher.limited(seconds, skill.nodes):
        return searcher.best(game).pit


def hint(game: Game, seconds: float = 0.2) -> Line:
    """The best pit, and the play that should follow. Raises IllegalError if the game is over."""
    with _afresh(game, seconds) as searcher:
        return searcher.best(game)


def pit_values(game: Game, seconds: float = 0.2) -> dict[str, Line]:
    """What each legal pit is worth to the player to move. Empty if the game is over."""
    with _afresh(game, seconds) as searcher:
        return {line.pit: line for line in searcher.each_pit(game, DEEPEST_VALUE)}


@contextmanager
def _afresh(game: Game, seconds: float) -> Iterator[Searcher]:
    """A search whose answer depends on nothing but the game and the budget."""
    searcher = searcher_for(game.rule_set)
    searcher.forget()
    with searcher.limited(nodes=int(seconds * NODES_A_SECOND)):
        yield searcher


def _as_a_person_would(game: Game, skill: Level, seconds: float, random: Random) -> str:
    seen = _miscounted(game, skill.counts_to, random)
    depth = 1 if random.random() < skill.overlooks else skill.depth
    searcher = searcher_for(game.rule_set, knows_shape=skill.knows_shape, knows_endings=False)
    searcher.forget()
    with searcher.limited(seconds):
        lines = searcher.each_pit(seen, depth)

    def appeal(line: Line) -> float:
        worth = _WIN_SEEDS * line.result_for(game.turn) + line.seeds
        temptation = skill.greed * captured_by(seen, line.pit)
        return worth + temptation + random.gauss(0, skill.doubt)

    return max(lines, key=appeal).pit


def _miscounted(game: Game, counts_to: int, random: Random) -> Game:
    """The game as it looks to someone who may miss a seed in each big pit."""
    pits = bytes(seeds - (seeds > counts_to and random.random() < 0.5) for seeds in game.pits)
    if tuple(pits) == game.pits:
        return game
    south, north = packed(pits[:PITS], game.stores[0]), packed(pits[PITS:], game.stores[1])
    own, other = (south, north) if game.turn is SOUTH else (north, south)
    seen = Game.new(game.rule_set, Position(own, other, game.turn))
    return seen if seen.legal() == game.legal() else game
