"""What the computer finds, as plain values. Any process may import this: it loads no Numba."""

from enum import StrEnum

from msgspec import Struct

from engine.position import Side

EDITION = 2
"""Raise this when a release judges games differently, and stored analyses will be redone."""
ANALYSIS_SECONDS = 5.75
"""The budget for a game of 80 plies. Verdicts depend on it too."""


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


class Grade(StrEnum):
    SLIP = "slip"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


class CauseKind(StrEnum):
    ALLOWED = "allowed"
    """The line begins with the move that was played, and ends with the opponent's capture."""
    MISSED = "missed"
    """The line begins with the best move, and ends with the player's own capture."""
    ENDING = "ending"
    """The line begins with the move that was played, and ends the game."""
    MISSED_WIN = "missed_win"
    """The line begins with the best move, and wins the game."""


class Cause(Struct, frozen=True):
    """Why a move was an error: a short line that anyone can play out on the board."""

    kind: CauseKind
    moves: str
    """From the position before the error."""
    captured: int
    """The seeds that the last of those moves captures."""
    pits: str
    """The pits that it captures them from."""
    score: tuple[int, int] | None = None
    """South's and North's, if it ends the game."""
    otherwise: int | None = None
    """For a capture allowed at once: the most that any reply to the best move captures."""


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
    chance: float | None = None
    """South's chance of winning after the move, with a draw as half a win."""
    chance_lost: float = 0
    """How much of their own chance the player gave up."""
    grade: Grade | None = None
    cause: Cause | None = None
    """None if the move has no grade, or if what was wrong with it lies too deep to show."""
    is_only_move: bool = False
    """Every other pit was a blunder, and this one was not simply the biggest capture."""
    lines: dict[str, Line] = {}
    """For each legal pit, what the verdict was drawn from."""

    @property
    def is_mistake(self) -> bool:
        return self.grade in (Grade.MISTAKE, Grade.BLUNDER)


class Analysis(Struct, frozen=True):
    standing: float
    """South's expected margin before the first move, in seeds."""
    verdicts: tuple[Verdict, ...]
    """One for each ply."""
    chance: float | None = None
    """South's chance of winning before the first move."""
    accuracy: dict[Side, int] = {}
    """From 0 to 100, for each player who had a choice that mattered."""
    edition: int = 0
