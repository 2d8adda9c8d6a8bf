"""UCI's `go` command: its limits, and the thread that thinks until one of them is reached."""

from collections.abc import Callable
from threading import Event, Thread, Timer
from time import monotonic
from typing import Self

from msgspec import Struct

from engine.computer.evaluation import SEED
from engine.computer.levels import DEEPEST
from engine.computer.results import Line
from engine.computer.searcher import NO_LIMIT, Searcher
from engine.errors import MalformedError
from engine.game import Game
from engine.position import SOUTH, Side

USUAL_MILLIS = 3000
MOVES_TO_GO = 30
MOST_DIGITS = 12
WIN_SCORE = 10_000
"""Added to the reported score of a game that is won by force."""
_FLAGS = {"infinite", "ponder"}
_NUMBERS = {"depth", "nodes", "movetime", "movestogo", "wtime", "btime", "winc", "binc"}


class Limits(Struct, frozen=True):
    depth: int
    nodes: int
    seconds: float | None
    waits: bool
    """Whether the answer is held back, and the clock not started, until `stop` or `ponderhit`."""

    @classmethod
    def read(cls, words: list[str], turn: Side) -> Self:
        given: dict[str, int] = {}
        rest = (word for word in words if word not in _FLAGS)
        for name in rest:
            if name not in _NUMBERS:
                raise MalformedError(f"go takes no {name[:20]!r}")
            number = next(rest, "")
            digits = number.removeprefix("-")  # A clock may have run out.
            if not (digits.isascii() and digits.isdecimal() and len(digits) <= MOST_DIGITS):
                raise MalformedError(f"{name} needs a number of up to {MOST_DIGITS} digits")
            given[name] = max(0, int(number))
        millis = _millis(given, "w" if turn is SOUTH else "b")
        return cls(
            depth=min(max(1, given.get("depth", DEEPEST)), DEEPEST),
            nodes=given.get("nodes", NO_LIMIT),
            seconds=None if millis is None else millis / 1000,
            waits=not _FLAGS.isdisjoint(words),
        )


def _millis(given: dict[str, int], colour: str) -> float | None:
    if "movetime" in given:
        return given["movetime"]
    if (left := given.get(f"{colour}time")) is not None:
        share = left / (given.get("movestogo") or MOVES_TO_GO) + given.get(f"{colour}inc", 0)
        return min(share, left / 2)
    return None if "depth" in given or "nodes" in given else USUAL_MILLIS


class Thinking:
    """One search, which begins at once and ends by saying `bestmove`."""

    def __init__(
        self, searcher: Searcher, game: Game, limits: Limits, say: Callable[[str], None]
    ) -> None:
        self._searcher, self._game, self._limits, self._say = searcher, game, limits, say
        self._may_answer = Event()
        self._ponder_timer: Timer | None = None
        if not limits.waits:
            self._may_answer.set()
        self._thread = Thread(target=self._think, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        if self._ponder_timer is not None:
            self._ponder_timer.cancel()
        self._may_answer.set()
        while self._thread.is_alive():  # A search that had not yet begun would miss one call.
            self._searcher.stop()
            self._thread.join(0.005)

    def finish(self) -> None:
        """Wait for the answer, unless it would never come."""
        if self._may_answer.is_set():
            self._thread.join()
        self.stop()

    def start_clock(self) -> None:
        if not self._may_answer.is_set():
            self._may_answer.set()
            self._ponder_timer = Timer(self._limits.seconds or 0, self.stop)
            self._ponder_timer.start()

    def _think(self) -> None:
        limits, moves, started = self._limits, "", monotonic()
        if self._game.outcome is None:
            with self._searcher.limited(None if limits.waits else limits.seconds, limits.nodes):
                for line in self._searcher.deepen(self._game, limits.depth):
                    self._report(line, monotonic() - started)
            self._report(line, monotonic() - started)
            moves = line.moves
        self._may_answer.wait()
        self._say(f"bestmove {' ponder '.join(moves[:2]) or '0000'}")

    def _report(self, line: Line, seconds: float) -> None:
        score = round(SEED * line.seeds) + WIN_SCORE * line.result_for(self._game.turn)
        nodes = self._searcher.nodes
        self._say(
            f"info depth {line.depth} score cp {score} time {seconds * 1000:.0f} "
            f"nodes {nodes} nps {nodes / max(seconds, 1e-6):.0f} pv {line.moves}"
        )
