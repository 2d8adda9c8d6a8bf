"""A game: its rule set, the moves so far, what may be played next, and how it ended."""

from collections.abc import Iterator
from enum import StrEnum
from functools import cache
from typing import Self

from msgspec import Struct

from engine import rules
from engine.board import PITS, Row, is_empty, packed, seeds_in, seeds_in_store
from engine.errors import Bar, IllegalMoveError, MalformedError
from engine.notation.fen import read_fen
from engine.outcome import Outcome, Reason
from engine.position import LETTERS, NORTH, SOUTH, START, Position, Side


class RuleSet(StrEnum):
    QUICK = "quick"
    ABAPA = "abapa"


QUICK, ABAPA = RuleSet

_INDEXES = {letter: index for index, letter in enumerate(LETTERS)}
_FIRST_PIT = {SOUTH: 0, NORTH: PITS}
_SHORTEST_REPETITION = 2 * PITS
"""In plies. A move adds to the next pit, which must be played in its turn, and so on all round."""
_REASONS = {
    rules.MAJORITY: Reason.MAJORITY,
    rules.FEW_SEEDS: Reason.FEW_SEEDS,
    rules.NO_MOVE: Reason.NO_MOVE,
}


class Move(Struct, frozen=True, gc=False):
    """What a move did, in pit indexes, for a board to act out."""

    pit: int
    path: tuple[int, ...]
    captured: tuple[int, ...]


class Choices(Struct, frozen=True, gc=False):
    """What each pit of the side to move would do."""

    legal: str
    lands: list[int]
    """The index of the pit where the last seed of each legal pit falls."""
    ends: dict[str, tuple[int, int]]
    """The legal pits that would end the game, with the final score."""
    barred: dict[str, Bar]


NO_CHOICES = Choices("", [], {}, {})


class Game(Struct, frozen=True, gc=False, array_like=True):
    """A value: `play` returns the next game and leaves this one as it is."""

    rule_set: RuleSet
    start: Position
    moves: str
    position: Position
    earlier: frozenset[Position]
    """The positions that could come again: those since the last capture."""
    last: Move | None
    outcome: Outcome | None

    @classmethod
    def new(cls, rule_set: RuleSet = QUICK, start: Position = START) -> Self:
        outcome = _judge(start, rule_set is ABAPA, frozenset(), 0)
        return cls(rule_set, start, "", start, frozenset(), None, outcome)

    @classmethod
    def from_fen(cls, fen: str, rule_set: RuleSet = QUICK) -> Self:
        return cls.new(rule_set, read_fen(fen))

    @property
    def ply(self) -> int:
        return len(self.moves)

    @property
    def turn(self) -> Side:
        return self.position.turn

    @property
    def pits(self) -> tuple[int, ...]:
        return self.position.pits

    @property
    def stores(self) -> tuple[int, int]:
        return self.position.stores

    def play(self, letter: str) -> "Game":
        """Raises MalformedError for what is no pit, and IllegalMoveError for a barred one."""
        index = _INDEXES.get(letter)
        if index is None:
            raise MalformedError(f"{letter[:10]!r} is not a pit: pits are A to F and a to f")
        if self.outcome is not None:
            raise IllegalMoveError(letter, Bar.GAME_OVER)
        pit = index - _FIRST_PIT[self.position.turn]
        if not 0 <= pit < PITS:
            raise IllegalMoveError(letter, Bar.OPPONENTS)
        if seeds_in(self.position.own, pit) == 0:
            raise IllegalMoveError(letter, Bar.EMPTY)
        game = self._sown(index)
        if is_empty(game.position.own) and (bar := self._bar_on_starving()):
            raise IllegalMoveError(letter, bar)
        return game

    def play_all(self, moves: str) -> "Game":
        game = self
        for letter in moves:
            game = game.play(letter)
        return game

    def replay(self, moves: str) -> Iterator["Game"]:
        """This game, then the game after each of some stored moves.

        They were judged when they were played, and no later version of the rules refuses them.
        """
        game = self
        yield game
        for letter in moves:
            game = game._sown(_INDEXES[letter])
            yield game

    def after(self, moves: str) -> "Game":
        """Where `replay` ends, reached without building a game for every ply."""
        if not moves:
            return self
        position, earlier = self.position, set(self.earlier)
        for following, captured in self._steps(moves[:-1]):
            if captured:
                earlier.clear()
            else:
                earlier.add(position)
            position = following
        played = self.moves + moves[:-1]
        game = Game(self.rule_set, self.start, played, position, frozenset(earlier), None, None)
        return game._sown(_INDEXES[moves[-1]])

    def captures(self, moves: str) -> list[int]:
        """The seeds that each of some stored moves takes, from here on."""
        return [captured for _position, captured in self._steps(moves)]

    def _steps(self, moves: str) -> Iterator[tuple[Position, int]]:
        position, abapa = self.position, self.rule_set is ABAPA
        for letter in moves:
            own, other = rules.play(position.own, position.other, _INDEXES[letter] % PITS, abapa)
            captured = seeds_in_store(own) - seeds_in_store(position.own)
            position = Position(other, own, position.turn.opponent)
            yield position, captured

    def taken_back(self, plies: int) -> "Game":
        return Game.new(self.rule_set, self.start).after(self.moves[: self.ply - plies])

    def legal(self) -> str:
        """The letters that may be played. `choices` says more of each, and costs more."""
        if self.outcome is not None:
            return ""
        own, other, first = self.position.own, self.position.other, _FIRST_PIT[self.position.turn]
        abapa = self.rule_set is ABAPA
        return "".join(
            [LETTERS[first + p] for p in range(PITS) if rules.is_legal(own, other, p, abapa)]
        )

    def choices(self) -> Choices:
        if self.outcome is not None:
            return NO_CHOICES
        pits, first = self.position.pits, _FIRST_PIT[self.position.turn]
        is_calm = self._is_calm(pits[first : first + PITS])
        legal, lands, ends, barred = "", [], {}, {}
        for index in range(first, first + PITS):
            letter, seeds = LETTERS[index], pits[index]
            if seeds == 0:
                barred[letter] = Bar.EMPTY
                continue
            last, capturable = _landing(index, seeds)
            # Every state lists the choices, so a move is played out only if that could matter.
            if not is_calm or pits[last] in capturable:
                result = self._result_of(index - first)
                if isinstance(result, Bar):
                    barred[letter] = result
                    continue
                if result is not None:
                    ends[letter] = result.score
            legal += letter
            lands.append(last)
        return Choices(legal, lands, ends, barred)

    def _is_calm(self, own_pits: tuple[int, ...]) -> bool:
        """Whether only a capture could starve a player or end the game on this move."""
        return (
            own_pits.count(0) < PITS - 1
            and not is_empty(self.position.other)
            and len(self.earlier) + 1 < _SHORTEST_REPETITION
            and len(self.moves) + 1 < rules.MOST_PLIES
        )

    def _result_of(self, pit: int) -> Bar | Outcome | None:
        """Why a pit with seeds is barred, or how it ends the game, or None if play goes on."""
        before, abapa = self.position, self.rule_set is ABAPA
        own, other = rules.play(before.own, before.other, pit, abapa)
        if is_empty(other) and (bar := self._bar_on_starving()):
            return bar
        position = Position(other, own, before.turn.opponent)
        return _judge(position, abapa, self.earlier, len(self.moves) + 1)

    def _bar_on_starving(self) -> Bar | None:
        own, other = self.position.own, self.position.other
        if rules.may_starve(own, other, self.rule_set is ABAPA):
            return None
        return Bar.MUST_FEED if is_empty(other) else Bar.STARVES

    def _sown(self, index: int) -> "Game":
        before, abapa, pit = self.position, self.rule_set is ABAPA, index % PITS
        own, other = rules.play(before.own, before.other, pit, abapa)
        position = Position(other, own, before.turn.opponent)
        path = _path(index, seeds_in(before.own, pit))
        if seeds_in_store(own) == seeds_in_store(before.own):
            last, earlier = Move(index, path, ()), self.earlier | {before}
        else:
            last, earlier = Move(index, path, _captured(position, path)), frozenset()
        moves = self.moves + LETTERS[index]
        outcome = _judge(position, abapa, earlier, len(moves))
        return Game(self.rule_set, self.start, moves, position, earlier, last, outcome)


def paths_of(letters: str, pits: tuple[int, ...]) -> list[tuple[int, ...]]:
    """For each of these pits, the index of the pit where each of its seeds would fall."""
    return [_path(index := _INDEXES[letter], pits[index]) for letter in letters]


@cache
def _path(index: int, seeds: int) -> tuple[int, ...]:
    return tuple(rules.landing(index, seed) for seed in range(1, seeds + 1))


@cache
def _landing(index: int, seeds: int) -> tuple[int, frozenset[int]]:
    """The pit where the last seed falls, and the seeds that it could hold for that to capture."""
    pit, last = index % PITS, rules.landing(index, seeds)

    def captures(held: int) -> bool:
        own, other = _row_with(pit, seeds), _row_with(last % PITS, held)
        return seeds_in_store(rules.play(own, other, pit, abapa=False)[0]) > 0

    return last, frozenset(filter(captures, range(rules.SEEDS)))


def _row_with(pit: int, seeds: int) -> Row:
    return packed(bytes([0] * pit + [seeds]), store=0)


def _captured(after: Position, path: tuple[int, ...]) -> tuple[int, ...]:
    """A pit that was sown and now stands empty was captured."""
    pits = after.pits
    return tuple(index for index in sorted(set(path), reverse=True) if pits[index] == 0)


def _judge(
    position: Position, abapa: bool, earlier: frozenset[Position], ply: int
) -> Outcome | None:
    standing = rules.standing(position.own, position.other, abapa)
    if standing != rules.IN_PLAY:
        reason = _REASONS[standing]
    elif position in earlier:
        reason = Reason.REPETITION
    elif ply >= rules.MOST_PLIES:
        reason = Reason.MOVE_LIMIT
    else:
        return None
    south, north = (rules.score(row, standing == rules.MAJORITY, abapa) for row in position.rows)
    winner = SOUTH if south > north else NORTH if north > south else None
    return Outcome(winner, reason, (south, north))
