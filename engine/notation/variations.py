"""A game's variations as they are written between parentheses. No rule is applied."""

from collections import defaultdict

from engine.notation.pits import PIT_OF_SQUARE
from engine.notation.tokens import Token, text_of
from engine.tree import MOST_MOVES


class Variation:
    """It replaces the move before it, in the game or in the variation around it."""

    def __init__(self, parent: "Variation | None", parents_plies: int) -> None:
        self.parent = parent
        self.fork = max(parents_plies - 1, 0)
        """How many of its parent's moves it follows."""
        self.runs: list[str] = []
        self.plies = 0
        self.comments: defaultdict[int, list[str]] = defaultdict(list)
        """By its own plies. One before its first move is about that move."""
        self.unread = ""
        """Its first word that is no move."""


class Variations:
    """One flat list, in the order in which they open, so that no depth is too deep."""

    def __init__(self) -> None:
        self.kept: list[Variation] = []
        self.count = self.depth = 0
        self._open: list[Variation] = []

    @property
    def plies(self) -> int:
        return sum(variation.plies for variation in self.kept)

    def open(self, plies_of_game: int) -> None:
        self.count += 1
        self.depth += 1
        if self.count <= MOST_MOVES:
            parent = self._open[-1] if self._open else None
            self._open.append(Variation(parent, parent.plies if parent else plies_of_game))
            self.kept.append(self._open[-1])

    def take(self, kind: str, token: Token) -> None:
        """Move numbers and results say nothing that the moves do not."""
        variation = self._current()
        if kind == "close" or token["mark"] == ")":
            if variation and token["mark"] and not variation.plies:  # Numbered pits, as in "(5)".
                variation.unread = variation.unread or token["count"]
            self.depth -= 1
            del self._open[self.depth :]
        elif variation and kind not in ("number", "result"):
            if pits := token["pits"] or PIT_OF_SQUARE.get(token["square"]):
                variation.runs.append(pits)
                variation.plies += len(pits)
            else:
                variation.unread = variation.unread or text_of(token)

    def take_comment(self, said: str) -> None:
        if variation := self._current():
            variation.comments[max(variation.plies, 1)].append(said)

    def _current(self) -> Variation | None:
        return self._open[-1] if len(self._open) == self.depth else None
