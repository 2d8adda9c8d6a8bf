"""A position as text: twelve pits in sowing order, South's store, North's store, the turn."""

from engine.errors import MalformedError
from engine.position import NORTH, SOUTH, START, Position

_TURNS = {"S": SOUTH, "N": NORTH}


def write_fen(position: Position) -> str:
    return "-".join([*map(str, position.pits + position.stores), position.turn.name[0]])


def read_fen(text: str) -> Position:
    *counts, turn = text.strip().split("-")
    if len(counts) != 14:
        raise MalformedError(
            f"a position is 12 pits, 2 stores and S or N, joined by dashes, like {START_FEN}"
        )
    for count in counts:
        if not (count.isascii() and count.isdecimal() and len(count) <= 2):
            raise MalformedError(f"{count[:10]!r} is not a number of seeds")
    if turn.upper() not in _TURNS:
        raise MalformedError(f"the side to move is S or N, not {turn[:10]!r}")
    *pits, south, north = map(int, counts)
    return Position.of(pits, (south, north), _TURNS[turn.upper()])


START_FEN = write_fen(START)
