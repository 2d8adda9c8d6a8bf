"""The eight levels and the human failings of each. Any process may import this."""

from functools import partial

from msgspec import Struct

from engine.rules import SEEDS

DEEPEST = 100


class Level(Struct, frozen=True):
    number: int
    name: str
    depth: int = DEEPEST
    """The plies that it looks ahead."""
    nodes: int | None = None
    """If set, it searches for the one best move, this far, and has none of the failings below."""
    knows_shape: bool = True
    """Whether it judges how the pits stand, or only counts captured seeds."""
    knows_endings: bool = False
    """Whether it has the endgame tables."""
    overlooks: float = 0
    """How often it forgets that the opponent will reply."""
    counts_to: int = SEEDS
    """It miscounts a pit with more seeds than this, half of the time."""
    greed: float = 0
    """How much more than a seed it will give for a seed that it can capture at once."""
    doubt: float = 0
    """By about how many seeds it misjudges a move."""


_novice = partial(Level, knows_shape=False)

LEVELS = {
    level.number: level
    for level in (
        _novice(1, "Seed", depth=1, counts_to=3, doubt=2),
        _novice(2, "Sprout", depth=2, overlooks=0.6, counts_to=6, greed=0.5, doubt=0.7),
        _novice(3, "Seedling", depth=2, overlooks=0.1, counts_to=9, greed=0.3, doubt=0.3),
        _novice(4, "Sapling", depth=4, overlooks=0.03, counts_to=12, greed=0.1, doubt=0.2),
        Level(5, "Palm", depth=3, counts_to=15, greed=0.2, doubt=1.2),
        Level(6, "Mahogany", depth=6, doubt=0.4),
        Level(7, "Odum", nodes=8_000),
        Level(8, "Baobab", nodes=15_000_000, knows_endings=True),
    )
}
