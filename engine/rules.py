"""The rules of Oware: sowing, captures, legal pits and endings. This is their only copy.

Everything is seen from the player to move. Their row is `own` and the opponent's is `other`.
Places 0 to 5 are their own pits, and places 6 to 11 are the opponent's. `abapa` chooses the
tournament rules over "Quick finish". Repetition and the move limit need the moves so far, so
`game.py` judges those.
"""

from engine.board import (
    PITS,
    Row,
    emptied,
    is_empty,
    scattered,
    seeds_in,
    seeds_in_row,
    seeds_in_store,
    stored,
)

SEEDS = 48
LAP = 2 * PITS - 1  # every pit but the one that the seeds came from
MAJORITY_SEEDS = 25
FEWEST_SEEDS = 12
MOST_PLIES = 2000

# How a position stands.
IN_PLAY, MAJORITY, FEW_SEEDS, NO_MOVE = range(4)


def landing(pit: int, seed: int) -> int:
    """The place where the nth seed from a pit falls."""
    return (pit + 1 + (seed - 1) % LAP) % (2 * PITS)


def play(own: Row, other: Row, pit: int, abapa: bool) -> tuple[Row, Row]:
    """Sow the seeds of a pit one to a pit, skipping that pit on every lap, and then capture."""
    seeds = seeds_in(own, pit)
    own, other = scattered(own, other, pit, seeds // LAP, seeds % LAP)
    own = emptied(own, pit)
    last = landing(pit, seeds)
    if last < PITS:
        return own, other
    return capture(own, other, last - PITS, abapa)


def capture(own: Row, other: Row, pit: int, abapa: bool) -> tuple[Row, Row]:
    """Take the opponent's pit if it holds 2 or 3, and go on backwards while their pits do."""
    left, captured = other, 0
    while pit >= 0 and 2 <= seeds_in(left, pit) <= 3:
        captured += seeds_in(left, pit)
        left = emptied(left, pit)
        pit -= 1
    if captured == 0 or (abapa and is_empty(left)):  # In abapa, a grand slam takes nothing.
        return own, other
    return stored(own, captured), left


def starves(own: Row, other: Row, pit: int, abapa: bool) -> bool:
    """Whether playing a pit would leave the opponent with no seeds."""
    return is_empty(play(own, other, pit, abapa)[1])


def can_feed(own: Row, other: Row, abapa: bool) -> bool:
    """Whether some move leaves the opponent with seeds."""
    for pit in range(PITS):
        if seeds_in(own, pit) > 0 and not starves(own, other, pit, abapa):
            return True
    return False


def may_starve(own: Row, other: Row, abapa: bool) -> bool:
    """Starving the opponent is allowed only in Quick finish, and only when every move does."""
    return not abapa and not can_feed(own, other, abapa)


def is_legal(own: Row, other: Row, pit: int, abapa: bool) -> bool:
    return seeds_in(own, pit) > 0 and (
        not starves(own, other, pit, abapa) or may_starve(own, other, abapa)
    )


def standing(own: Row, other: Row, abapa: bool) -> int:
    """Why the game is over, or IN_PLAY. The first reason that holds is the one that counts."""
    mine, theirs = seeds_in_store(own), seeds_in_store(other)
    if mine >= MAJORITY_SEEDS or theirs >= MAJORITY_SEEDS:
        return MAJORITY
    if not abapa and SEEDS - mine - theirs < FEWEST_SEEDS:
        return FEW_SEEDS
    if is_empty(own) or (abapa and is_empty(other) and not can_feed(own, other, abapa)):
        return NO_MOVE
    return IN_PLAY


def score(row: Row, by_majority: bool, abapa: bool) -> int:
    """A player's store, and the sweep of their own row, which an abapa majority goes without."""
    if abapa and by_majority:
        return seeds_in_store(row)
    return seeds_in_store(row) + seeds_in_row(row)
