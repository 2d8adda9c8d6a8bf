"""What the computer finds, as plain values. Any process may import this: it loads no Numba."""

from msgspec import Struct

from engine.position import Side

MISTAKE_SEEDS = 2.0
"""A move that loses this much is worth pointing out."""


class Line(Struct, frozen=True):
    """A pit and the best play that follows it."""

    moves: str
    seeds: float
    """The final margin that the player of the first move can expect."""
    winner: Side | None
    """Who wins, if the search saw to the end of the game."""
    depth: int
    is_exact: bool = False
    """Whether `seeds` is proven to be the final margin if both play their best after the pit."""

    @property
    def pit(self) -> str:
        return self.moves[0]

    def result_for(self, side: Side) -> int:
        """1 if the line wins by force, -1 if it loses, and otherwise 0."""
        return 0 if self.winner is None else 1 if self.winner is side else -1


class Verdict(Struct, frozen=True):
    """One ply of an analysed game."""

    played: str
    standing: float
    """South's expected margin after the move, in seeds."""
    lost: float
    """The seeds that the move gave up, never below 0."""
    best: str
    """The best pit. It is the one played when nothing was lost."""
    line: str
    """The best play from before the move, beginning with `best`."""

    @property
    def is_mistake(self) -> bool:
        return self.lost >= MISTAKE_SEEDS


class Analysis(Struct, frozen=True):
    standing: float
    """South's expected margin before the first move, in seeds."""
    verdicts: tuple[Verdict, ...]
    """One for each ply."""
