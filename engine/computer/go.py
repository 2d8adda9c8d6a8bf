"""UCI's `go` command: its limits, and the thread that thinks until one of them is reached.

This loads no Numba until a search begins, so that commands are answered while that compiles.
"""

from collections.abc import Callable
from threading import Event, Thread, Timer
from time import monotonic
from typing import TYPE_CHECKING, Self

from msgspec import Struct

from engine.computer.levels import DEEPEST
from engine.computer.results import Line
from engine.errors import MalformedError
from engine.game import Game
from engine.position import SOUTH, Side

if TYPE_CHECKING:
    from engine.computer.searcher import Searcher

USUAL_MILLIS = 3000
MOVES_TO_GO = 30
MOST_DIGITS = 12
SEED_SCORE = 100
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
            nodes=given.get("nodes", 10**MOST_DIGITS),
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
    """One search, which begins once the engine has loaded and ends by saying `bestmove`."""

    def __init__(
        self, loaded: Event, game: Game, limits: Limits, say: Callable[[str], None]
    ) -> None:
        self._loaded, self._game, self._limits, self._say = loaded, game, limits, say
        self._searcher: Searcher | None = None
        self._may_answer, self._is_stopped = Event(), False
        self._ponder_timer: Timer | None = None
        if not limits.waits:
            self._may_answer.set()
        self._thread = Thread(target=self._think, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        if self._ponder_timer is not None:
            self._ponder_timer.cancel()
        self._is_stopped = True
        self._may_answer.set()
        while self._thread.is_alive():  # A search that had not yet begun would miss one call.
            if self._searcher is not None:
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
        moves = self._search() if self._game.outcome is None else ""
        self._may_answer.wait()
        self._say(f"bestmove {' ponder '.join(moves[:2]) or '0000'}")

    def _search(self) -> str:
        while not self._loaded.wait(0.02):
            if self._is_stopped:
                self._say("info string the search is still being compiled, so this move is a guess")
                return self._game.legal()[0]

        from engine.computer.searcher import searcher_for

        searcher = self._searcher = searcher_for(self._game.rule_set)
        limits, started = self._limits, monotonic()
        with searcher.limited(None if limits.waits else limits.seconds, limits.nodes):
            for line in searcher.deepen(self._game, limits.depth):
                self._report(line, searcher.nodes, monotonic() - started)
        self._report(line, searcher.nodes, monotonic() - started)
        return line.moves

    def _report(self, line: Line, nodes: int, seconds: float) -> None:
        score = round(SEED_SCORE * line.seeds) + WIN_SCORE * line.result_for(self._game.turn)
        self._say(
            f"info depth {line.depth} score cp {score} time {seconds * 1000:.0f} "
            f"nodes {nodes} nps {nodes / max(seconds, 1e-6):.0f} pv {line.moves}"
        )
