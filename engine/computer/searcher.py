"""The search as Python sees it: give it a `Game` and limits, and it deepens until they are met."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from threading import Timer

import numpy as np

from engine.board import PITS
from engine.computer.evaluation import SEED, Weights
from engine.computer.levels import DEEPEST
from engine.computer.memory import MEMORY, NO_PIT, TABLE_SIZE, Memory, enter, key_of
from engine.computer.results import Line
from engine.computer.search import UNFINISHED, WON, search_root
from engine.errors import IllegalError
from engine.game import ABAPA, Game, RuleSet
from engine.position import LETTERS, SOUTH, Position

NO_LIMIT = sys.maxsize
_SALT_STEP = 0x1F3D5B79A7C5E3


class Searcher:
    """It runs one search at a time, and only `stop` may be called from another thread."""

    def __init__(self, rule_set: RuleSet, weights: Weights, *, selective: bool = True) -> None:
        self.holder = np.zeros(1, MEMORY)
        self.memory: Memory = self.holder[0]
        self.memory["abapa"] = rule_set is ABAPA
        self.memory["selective"] = selective
        self.memory["win_bonus"] = WON
        self.learn(weights)

    @property
    def nodes(self) -> int:
        return int(self.memory["nodes"])

    def learn(self, weights: Weights) -> None:
        self.memory["pit_weights"], self.memory["row_weights"] = weights
        self.forget()

    def forget(self) -> None:
        """Let no earlier search sway the next one."""
        self.memory["salt"] = (int(self.memory["salt"]) + _SALT_STEP) % NO_LIMIT
        self.memory["killers"] = 0

    def stop(self) -> None:
        self.memory["node_limit"] = 0

    @contextmanager
    def limited(self, seconds: float | None = None, nodes: int = NO_LIMIT) -> Iterator[None]:
        """Every search runs inside this. Past a limit, each still looks one ply ahead."""
        self.memory["nodes"], self.memory["node_limit"] = 0, nodes
        if seconds is None:
            yield
            return
        timer = Timer(seconds, self.stop)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()

    def deepen(self, game: Game, depth: int = DEEPEST) -> Iterator[Line]:
        """The best line at each depth in turn."""
        if game.outcome is not None:
            raise IllegalError("the game is over")
        self._set_root(game)
        for reach in range(1, depth + 1):
            before = self.memory["best_pit"]
            if not self._search(game, reach):
                # A pit that has already beaten the last choice at the new depth is worth having.
                if self.memory["best_pit"] != before:
                    yield self._line(game, reach - 1)
                return
            yield self._line(game, reach)

    def best(self, game: Game, depth: int = DEEPEST) -> Line:
        """The deepest line, or the first that wins, so that a won game is not dragged out."""
        for line in self.deepen(game, depth):
            if line.winner is game.turn:
                break
        return line

    def each_pit(self, game: Game, depth: int = DEEPEST) -> list[Line]:
        """A line for every legal pit, all from the same depth so that they can be compared."""
        self._set_root(game)
        lines: list[Line] = []
        for reach in range(1, depth + 1):
            deeper = []
            for pit in game.legal():
                if not self._search(game, reach, LETTERS.index(pit) % PITS):
                    return lines
                deeper.append(self._line(game, reach))
            lines = deeper
        return lines

    def _search(self, game: Game, depth: int, only_pit: int = NO_PIT) -> bool:
        """Whether it finished. What it found is in the memory."""
        self.memory["only_pit"] = only_pit
        return search_root(self.holder, game.position.own, game.position.other, depth) != UNFINISHED

    def _key(self, position: Position, ply: int) -> int:
        return key_of(position.own, position.other, ply, self.memory["salt"])

    def _set_root(self, game: Game) -> None:
        memory = self.memory
        memory["root_ply"], memory["first_ply"] = game.ply, game.ply - len(game.earlier)
        memory["best_pit"] = NO_PIT
        memory["path_filter"] = 0
        for slot, position in enumerate(game.earlier, memory["first_ply"]):
            enter(memory, self._key(position, game.ply + (position.turn is not game.turn)), slot)

    def _line(self, game: Game, depth: int) -> Line:
        value, winner = int(self.memory["best_value"]), None
        if abs(value) > WON:
            winner = game.turn if value > 0 else game.turn.opponent
            value -= WON if value > 0 else -WON
        return Line(self._moves(game, depth), value / SEED, winner, depth)

    def _moves(self, game: Game, depth: int) -> str:
        """The best pit, and then the best replies for as long as the table remembers them."""
        start, pit = game.ply, self.memory["best_pit"]
        while True:
            game = game.play(LETTERS[pit if game.turn is SOUTH else PITS + pit])
            key = self._key(game.position, game.ply)
            entry = self.memory["table"][key % TABLE_SIZE]
            if game.outcome is not None or game.ply - start >= depth or entry["key"] != key:
                return game.moves[start:]
            pit = entry["pit"]


@cache
def searcher_for(rule_set: RuleSet, *, knows_shape: bool = True) -> Searcher:
    """This process's own searcher, with the shipped weights or with none."""
    if knows_shape:
        return Searcher(rule_set, Weights.load(rule_set))
    return Searcher(rule_set, Weights.blank(), selective=False)
