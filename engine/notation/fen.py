"""A position as text: twelve pits in sowing order, South's store, North's store, the turn."""

from engine.errors import FenFlaw, MalformedFenError
from engine.position import NORTH, SOUTH, START, Position

_TURNS = {"S": SOUTH, "N": NORTH}


def write_fen(position: Position) -> str:
    return "-".join([*map(str, position.pits + position.stores), position.turn.name[0]])


def read_fen(text: str) -> Position:
    *counts, turn = text.strip().split("-")
    if len(counts) != 14:
        raise MalformedFenError(FenFlaw.SHAPE, START_FEN)
    for count in counts:
        if not (count.isascii() and count.isdecimal() and len(count) <= 2):
            raise MalformedFenError(FenFlaw.COUNT, count[:10])
    if turn.upper() not in _TURNS:
        raise MalformedFenError(FenFlaw.TURN, turn[:10])
    *pits, south, north = map(int, counts)
    return Position.of(pits, (south, north), _TURNS[turn.upper()])


START_FEN = write_fen(START)
