"""Pits that are written as numbers or as squares, turned into letters."""

from collections.abc import Sequence

from engine.board import PITS
from engine.errors import IllegalMoveError
from engine.game import Game
from engine.notation.record import AmbiguousRecordError, Flaw, MalformedRecordError
from engine.position import LETTERS, NORTH

_SQUARES = [f"{file}1" for file in "abcdef"] + [f"{file}2" for file in "fedcba"]
PIT_OF_SQUARE = dict(zip(_SQUARES, LETTERS, strict=True))
"""PlayStrategy names the pits like a chessboard, as South sees it."""


def lettered(numbers: Sequence[int], opening: Game) -> str:
    """People count each row or the whole board, from 1 or from 0. Only one way may be legal."""
    readings = [
        _legal_start(numbers, opening, first, span) for span in (PITS, 2 * PITS) for first in (1, 0)
    ]
    legal = list(dict.fromkeys(moves for moves in readings if len(moves) == len(numbers)))
    if len(legal) > 1:
        raise AmbiguousRecordError(legal)
    if not legal:
        furthest = max(map(len, readings))
        raise MalformedRecordError(Flaw.NO_SUCH_NUMBERING, furthest + 1, str(numbers[furthest]))
    return legal[0]


def _legal_start(numbers: Sequence[int], game: Game, first: int, span: int) -> str:
    """Moves after the end count as legal, since over the board people play on."""
    letters, turn = [], game.turn
    for number in numbers:
        if not first <= number < first + span:
            break
        letter = LETTERS[number - first + (PITS if span == PITS and turn is NORTH else 0)]
        try:
            game = game if game.outcome else game.play(letter)
        except IllegalMoveError:
            break
        letters.append(letter)
        turn = turn.opponent
    return "".join(letters)
