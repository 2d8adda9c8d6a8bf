"""The search as Python sees it: give it a `Game` and limits, and it deepens until they are met."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from threading import Timer

import numpy as np

from engine.board import PITS
from engine.computer.endgame import ceiling_of, floor_of, safest_pit, seeds_on_board
from engine.computer.evaluation import SEED, Table, Weights
from engine.computer.levels import DEEPEST
from engine.computer.memory import (
    MEMORY,
    NO_PIT,
    TABLE_SIZE,
    Memory,
    enter,
    is_about,
    key_of,
    leave,
)
from engine.computer.proof import can_force
from engine.computer.results import Line
from engine.computer.search import INFINITY, UNFINISHED, WON, search_root, value_of
from engine.computer.tables import Tables, tables
from engine.errors import IllegalError
from engine.game import ABAPA, Game, RuleSet
from engine.position import LETTERS, SOUTH, Position
from engine.rules import MOST_PLIES, SEEDS

NO_LIMIT = sys.maxsize
LAST_PLY_FOR_TABLES = MOST_PLIES // 2
"""The tables know nothing of the move limit, so they are put aside long before it."""
PLIES_FROM_TABLES = 12
"""A line that the tables have settled is written out this far."""


class Searcher:
    """It runs one search at a time, and only `stop` may be called from another thread."""

    def __init__(
        self,
        rule_set: RuleSet,
        weights: Weights,
        *,
        selective: bool = True,
        tables: Tables | None = None,
    ) -> None:
        self._tables = tables
        self._entries: Table | None = None
        self._exact_pits: set[int] = set()
        self.holder = np.zeros(1, MEMORY)
        self.memory: Memory = self.holder[0]
        self.memory["abapa"] = rule_set is ABAPA
        self.memory["selective"] = selective
        self.memory["win_bonus"] = WON
        self.memory["pit_bounds"] = -INFINITY, INFINITY
        self.learn(weights)

    @property
    def nodes(self) -> int:
        return int(self.memory["nodes"])

    def learn(self, weights: Weights) -> None:
        self.memory["input_weights"], self.memory["output_weights"] = weights
        self.forget()

    def forget(self) -> None:
        """Let no earlier search sway the next one: it goes exactly as a new searcher's would."""
        self.memory["generation"] += 1
        self.memory["killers"] = 0

    def open_tables(self, ply: int) -> None:
        """Let the searches from this ply of a game use the endgame tables, if they may."""
        self.memory["table_seeds"] = 0
        if self._tables is not None and ply <= LAST_PLY_FOR_TABLES:
            # The search has only their address, so they are held here until it has ended.
            self._entries = self._tables.if_ready()
            if self._entries is not None:
                self.memory["tables"] = self._entries.ctypes.data
                self.memory["table_seeds"] = self._tables.seeds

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
            if self._is_settled(game):
                return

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
                if not self._search(game, reach, _number(pit)):
                    return lines
                deeper.append(self._line(game, reach))
            lines = deeper
            if self._is_settled(game):
                break
        return lines

    def _search(self, game: Game, depth: int, only_pit: int = NO_PIT) -> bool:
        """Whether it finished. What it found is in the memory."""
        self.memory["only_pit"] = only_pit
        # Pruning finds the best pit sooner. The values that a review compares go without it.
        self.memory["prunes"] = self._tables is not None and only_pit == NO_PIT
        return search_root(self.holder, game.position.own, game.position.other, depth) != UNFINISHED

    def _key(self, position: Position, ply: int) -> int:
        return key_of(position.own, position.other, ply)

    def _set_root(self, game: Game) -> None:
        memory = self.memory
        memory["root_ply"], memory["first_ply"] = game.ply, game.ply - len(game.earlier)
        memory["best_pit"] = NO_PIT
        memory["path_filter"] = 0
        for slot, position in enumerate(game.earlier, memory["first_ply"]):
            enter(memory, self._key(position, game.ply + (position.turn is not game.turn)), slot)
        self.open_tables(game.ply)
        if self._is_in_tables(game):
            # Of pits that are worth the same, this one is sure to get somewhere.
            memory["best_pit"] = safest_pit(
                memory["tables"], game.position.own, game.position.other
            )
        self._bound_pits(game)

    def _is_in_tables(self, game: Game) -> bool:
        seeds = seeds_on_board(game.position.own, game.position.other)
        return bool(seeds <= self.memory["table_seeds"])

    def _bound_pits(self, game: Game) -> None:
        """Note what is certain of each pit. One that is sure to win or lose is not searched."""
        self._exact_pits.clear()
        key = self._key(game.position, game.ply)
        enter(self.memory, key, game.ply)
        for letter in game.legal():
            least, most = self._certain_margins(game.play(letter))
            if least == most:
                self._exact_pits.add(_number(letter))
            bounds = (least, least) if least > 0 else (most, most) if most < 0 else (least, most)
            self.memory["pit_bounds"][_number(letter)] = [value_of(each, WON) for each in bounds]
        leave(self.memory, key)

    def _certain_margins(self, game: Game) -> tuple[int, int]:
        """The least and the most that the player who has just moved can get."""
        if game.outcome is not None:
            south, north = game.outcome.score
            margin = north - south if game.turn is SOUTH else south - north
            return margin, margin
        if not self._is_in_tables(game):
            return -SEEDS, SEEDS
        own, other, ply = game.position.own, game.position.other, game.ply

        def proven(player: int, floor: int) -> int:
            holds = not game.earlier or can_force(self.holder, own, other, ply, player % 2, floor)
            return floor if holds else -SEEDS

        least = proven(ply - 1, -ceiling_of(self.memory["tables"], own, other))
        return least, -proven(ply, floor_of(self.memory["tables"], own, other))

    def _is_settled(self, game: Game) -> bool:
        """Whether a deeper search could change nothing."""
        return all(self._is_known(_number(letter)) for letter in game.legal())

    def _is_known(self, pit: int) -> bool:
        least, most = self.memory["pit_bounds"][pit]
        return bool(least == most)

    def _line(self, game: Game, depth: int) -> Line:
        value, winner = int(self.memory["best_value"]), None
        if abs(value) > WON:
            winner = game.turn if value > 0 else game.turn.opponent
            value -= WON if value > 0 else -WON
        is_exact = self.memory["best_pit"] in self._exact_pits
        return Line(self._moves(game, depth), value / SEED, winner, depth, is_exact)

    def _moves(self, game: Game, depth: int) -> str:
        """The best pit, and then the best replies for as long as they are remembered or known."""
        start, pit = game.ply, self.memory["best_pit"]
        if self._is_known(pit):
            depth = max(depth, PLIES_FROM_TABLES)
        while True:
            game = game.play(LETTERS[pit if game.turn is SOUTH else PITS + pit])
            key = self._key(game.position, game.ply)
            entry = self.memory["table"][key % TABLE_SIZE]
            if game.outcome is not None or game.ply - start >= depth:
                return game.moves[start:]
            if is_about(self.memory, entry, key):
                pit = entry["pit"]
            elif self._is_in_tables(game):
                pit = safest_pit(self.memory["tables"], game.position.own, game.position.other)
            else:
                return game.moves[start:]


def _number(letter: str) -> int:
    return LETTERS.index(letter) % PITS


@cache
def searcher_for(
    rule_set: RuleSet, *, knows_shape: bool = True, knows_endings: bool = True
) -> Searcher:
    """This process's own searcher: with the shipped weights or none, and the tables or none."""
    if not knows_shape:
        return Searcher(rule_set, Weights.blank(), selective=False)
    has_tables = knows_endings and rule_set is ABAPA
    return Searcher(rule_set, Weights.load(rule_set), tables=tables if has_tables else None)
