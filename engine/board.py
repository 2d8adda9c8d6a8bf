"""How a position is held: one integer for each player, a byte to a pit and one for the store.

Every shift and mask of the engine is in this file. Like `rules.py`, it is plain functions over
integers, so that a compiler such as Numba can take both as they stand.
"""

Row = int
"""One player's six pits, numbered 0 to 5 in sowing order, and their store."""

PITS = 6
_STORE = 8 * PITS
_ALL_PITS = (1 << _STORE) - 1
_ONE_EACH = _ALL_PITS // 255


def _one_seed_in_first(pits: int) -> Row:
    return _ONE_EACH >> 8 * (PITS - max(0, min(PITS, pits)))


# What each row gains from one seed in every place before the nth, counting round the board from
# the mover's first pit. The count may come round to the mover's row a second time.
_OWN_GAIN = tuple(_one_seed_in_first(n) + _one_seed_in_first(n - 2 * PITS) for n in range(3 * PITS))
_OTHER_GAIN = tuple(_one_seed_in_first(n - PITS) for n in range(3 * PITS))


def seeds_in(row: Row, pit: int) -> int:
    return row >> 8 * pit & 255


def seeds_in_row(row: Row) -> int:
    # The digits of a number in base 256 add up to its remainder by 255.
    return (row & _ALL_PITS) % 255


def seeds_in_store(row: Row) -> int:
    return row >> _STORE


def is_empty(row: Row) -> bool:
    return row & _ALL_PITS == 0


def emptied(row: Row, pit: int) -> Row:
    return row & ~(255 << 8 * pit)


def stored(row: Row, seeds: int) -> Row:
    return row + (seeds << _STORE)


def scattered(own: Row, other: Row, after: int, laps: int, rest: int) -> tuple[Row, Row]:
    """Both rows with `laps` more seeds in every pit, and one more in the `rest` pits `after`."""
    everywhere = laps * _ONE_EACH
    end = after + 1 + rest
    return (
        own + everywhere + _OWN_GAIN[end] - _OWN_GAIN[after + 1],
        other + everywhere + _OTHER_GAIN[end],
    )


def packed(pits: bytes, store: int) -> Row:
    return stored(int.from_bytes(pits, "little"), store)


def unpacked(south: Row, north: Row) -> bytes:
    """The seeds in each of the twelve pits, South's first."""
    return (south & _ALL_PITS | (north & _ALL_PITS) << _STORE).to_bytes(2 * PITS, "little")
