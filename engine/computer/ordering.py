"""Which pit to try next. Alpha-beta is quick only when the best move tends to come first."""

from engine import rules
from engine.board import PITS, Row, seeds_in
from engine.computer.compiler import inlined
from engine.computer.evaluation import evaluate
from engine.computer.memory import NO_PIT, TABLE_DEPTH, Memory, expect, key_of

# A rank is a merit with the pit as its last digit, so the highest rank names its own pit.
_DIGIT = 8
_SPENT = -(1 << 40)

_EVALUATING_DEPTH = 3


@inlined
def _rank_by_value(memory: Memory, own: Row, other: Row, depth: int, ply: int, tried: int) -> None:
    """Far from the horizon it pays to evaluate every move before searching any."""
    for pit in range(PITS):
        rank = _SPENT
        if seeds_in(own, pit) > 0 and pit != tried:
            mine, theirs = rules.play(own, other, pit, memory["abapa"])
            if depth > TABLE_DEPTH:
                expect(memory, key_of(theirs, mine, ply + 1))
            merit = -evaluate(memory["input_weights"], memory["output_weights"], theirs, mine)
            rank = merit * _DIGIT + pit
        memory["ranks"][ply, pit] = rank


@inlined
def rank_at_a_glance(memory: Memory, own: Row, other: Row, ply: int) -> None:
    """Likely captures, then the pit that refuted the last line, then from right to left."""
    killer = memory["killers"][ply]
    for pit in range(PITS):
        seeds = seeds_in(own, pit)
        target = pit + seeds - PITS
        threatened = seeds_in(other, min(max(target, 0), PITS - 1))
        captures = (target >= 0) & (target < PITS) & (threatened >= 1) & (threatened <= 2)
        merit = 2 * captures + (pit == killer)
        memory["ranks"][ply, pit] = merit * _DIGIT + pit if seeds > 0 else _SPENT


@inlined
def next_pit(memory: Memory, ply: int) -> int:
    """Take the highest of the ranked pits, or NO_PIT when all have been tried."""
    highest = _SPENT
    for pit in range(PITS):
        highest = max(highest, memory["ranks"][ply, pit])
    if highest == _SPENT:
        return NO_PIT
    memory["ranks"][ply, highest % _DIGIT] = _SPENT
    return highest % _DIGIT


@inlined
def pit_to_try(
    memory: Memory, own: Row, other: Row, depth: int, ply: int, turn: int, favourite: int
) -> int:
    """The favourite goes first. It is often enough, so the rest are ranked only after it."""
    if turn == 0 and favourite != NO_PIT:
        return favourite
    if turn == (favourite != NO_PIT):
        if depth >= _EVALUATING_DEPTH:
            _rank_by_value(memory, own, other, depth, ply, favourite)
        else:
            rank_at_a_glance(memory, own, other, ply)
            if favourite != NO_PIT:
                memory["ranks"][ply, favourite] = _SPENT
    return next_pit(memory, ply)
