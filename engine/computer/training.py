"""Learns the evaluation from nothing, by rounds of self-play and fitting.

python -m engine.computer.training abapa
"""

import argparse
from collections import deque
from pathlib import Path

import numpy as np
from numba import float32, float64, int64

from engine.board import PITS, seeds_in_row
from engine.computer.compiler import compiled
from engine.computer.evaluation import (
    PITS_SHAPE,
    PLACES,
    ROWS_SHAPE,
    SEED,
    WEIGHTS_FOLDER,
    Table,
    Weights,
    pattern,
    phase_of,
)
from engine.computer.searcher import Searcher
from engine.computer.selfplay import GAIN, OTHER, OWN, self_play
from engine.game import RuleSet

FIRST_RATE, LAST_RATE = 0.004, 0.0004
ROUNDS_REMEMBERED = 4
GRAIN = 4
"""Weights are rounded to this many hundredths of a seed, which makes their file smaller."""

_PITS, _ROWS = float32[:, :, :, :, ::1], float32[:, ::1]


@compiled(float64(int64[:, ::1], float64, _PITS, _PITS, _PITS, _ROWS))
def _fit(
    samples: Table, rate: float, exact: Table, any_phase: Table, alone: Table, rows: Table
) -> float:
    """One pass of gradient descent. Returns the mean squared error.

    A pit's weight is learned as three parts, so that a rare pattern borrows from its like: the
    same pattern in any phase, and the same pit with any neighbours.
    """
    squares = 0.0
    for n in range(len(samples)):
        own, other = samples[n, OWN], samples[n, OTHER]
        phase, split = phase_of(own, other), (seeds_in_row(own), seeds_in_row(other))
        error = samples[n, GAIN] - rows[split]
        for correcting in (False, True):
            for place in range(PLACES):
                row, facing = (own, other) if place < PITS else (other, own)
                seeds, before, after = pattern(row, facing, place % PITS)
                if correcting:
                    exact[phase, place, seeds, before, after] += rate * error
                    any_phase[0, place, seeds, before, after] += rate * error
                    alone[phase, place, seeds, 0, 0] += rate * error
                else:
                    error -= exact[phase, place, seeds, before, after]
                    error -= any_phase[0, place, seeds, before, after]
                    error -= alone[phase, place, seeds, 0, 0]
        rows[split] += rate * error
        squares += error * error
    return squares / len(samples)


def train(rule_set: RuleSet, rounds: int, positions: int, depth: int, seed: int) -> Weights:
    random = np.random.default_rng(seed)
    exact = np.zeros(PITS_SHAPE, np.float32)
    any_phase = np.zeros((1, *PITS_SHAPE[1:]), np.float32)
    alone = np.zeros((*PITS_SHAPE[:3], 1, 1), np.float32)
    rows = np.zeros(ROWS_SHAPE, np.float32)
    weights = Weights.blank()
    searcher = Searcher(rule_set, weights)
    recent: deque[Table] = deque(maxlen=ROUNDS_REMEMBERED)
    for done, rate in enumerate(np.geomspace(FIRST_RATE, LAST_RATE, rounds)):
        # While the weights are still rough, a shallow search teaches as much for less.
        reach = depth if done >= rounds // 2 else max(1, depth - 2)
        with searcher.limited():
            recent.append(self_play(searcher.holder, positions, reach, random))
        samples = np.concatenate(recent)
        samples = samples[random.permutation(len(samples))]
        error = _fit(samples, rate, exact, any_phase, alone, rows) ** 0.5 / SEED
        weights = Weights(_rounded(exact + any_phase + alone), _rounded(rows))
        searcher.learn(weights)
        print(f"round {done + 1} of {rounds}: off by {error:.2f} seeds", flush=True)
    return weights


def _rounded(table: Table) -> Table:
    return (GRAIN * np.rint(table / GRAIN)).astype(np.int16)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Learn the evaluation from self-play.")
    parser.add_argument("rules", type=RuleSet, choices=list(RuleSet))
    parser.add_argument("--rounds", type=int, default=50)
    parser.add_argument("--positions", type=int, default=500_000, help="in each round")
    parser.add_argument("--depth", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--folder", type=Path, default=WEIGHTS_FOLDER)
    options = parser.parse_args(arguments)
    if min(options.rounds, options.positions, options.depth) < 1:
        parser.error("rounds, positions and depth are at least 1")
    options.folder.mkdir(parents=True, exist_ok=True)
    weights = train(options.rules, options.rounds, options.positions, options.depth, options.seed)
    weights.save(options.rules, options.folder)


if __name__ == "__main__":
    main()
