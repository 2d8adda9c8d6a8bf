"""Learns the evaluation from nothing, by rounds of self-play and fitting.

python -m engine.computer.training abapa
"""

import argparse
from collections import deque
from pathlib import Path

import numpy as np
from numba import float32, float64, int64

from engine.computer.compiler import compiled, inlined
from engine.computer.evaluation import (
    FULL,
    INPUTS,
    INPUTS_SHAPE,
    OUTPUTS_SHAPE,
    SEED,
    UNITS,
    WEIGHTS_FOLDER,
    Table,
    Weights,
    phase_of,
    seeds_at,
)
from engine.computer.searcher import Searcher
from engine.computer.selfplay import GAIN, OTHER, OWN, self_play
from engine.computer.tables import tables
from engine.game import ABAPA, RuleSet

FIRST_RATE, LAST_RATE = 0.001, 0.00003
ROUNDS_REMEMBERED = 6
LARGEST_ERROR = 3
"""In seeds. A larger surprise teaches no more than this."""


@inlined
def _add(to: Table, amounts: Table) -> None:
    for unit in range(UNITS):
        to[unit] += amounts[unit]


@compiled(float64(int64[:, ::1], float32, float32[:, :, ::1], float32[:, ::1], float32[::1]))
def _fit(samples: Table, rate: float, inputs: Table, outputs: Table, levels: Table) -> float:
    """One pass of gradient descent on the network of `evaluate`, in fractions and in seeds.

    Returns the mean squared error. `levels` is room for a number for each unit.
    """
    squares, zero, one = 0.0, np.float32(0), np.float32(1)
    for n in range(len(samples)):
        own, other = samples[n, OWN], samples[n, OTHER]
        output = outputs[phase_of(own, other)]
        levels[:] = zero
        for input in range(INPUTS):
            _add(levels, inputs[input, seeds_at(own, other, input)])
        error = np.float32(samples[n, GAIN] / SEED)
        for unit in range(UNITS):
            levels[unit] = min(max(levels[unit], zero), one)
        for unit in range(UNITS):
            error -= levels[unit] * levels[unit] * output[unit]
        squares += float(error * error)

        step = np.float32(rate * min(max(float(error), -LARGEST_ERROR), LARGEST_ERROR))
        for unit in range(UNITS):
            level = levels[unit]
            levels[unit] = step * output[unit] * level if level < one else zero
            output[unit] += step * level * level
        for input in range(INPUTS):
            _add(inputs[input, seeds_at(own, other, input)], levels)
    return squares / len(samples)


def train(rule_set: RuleSet, rounds: int, positions: int, depth: int, seed: int) -> Weights:
    random = np.random.default_rng(seed)
    # Units that began alike would learn alike.
    inputs = random.normal(0.02, 0.05, INPUTS_SHAPE).astype(np.float32)
    outputs = np.resize(np.array([1, -1], np.float32), OUTPUTS_SHAPE)
    levels = np.empty(UNITS, np.float32)
    weights = Weights.blank()
    searcher = Searcher(rule_set, weights, tables=tables if rule_set is ABAPA else None)
    if rule_set is ABAPA:
        tables.wait()
        searcher.open_tables(ply=0)
    recent: deque[Table] = deque(maxlen=ROUNDS_REMEMBERED)
    for done, rate in enumerate(np.geomspace(FIRST_RATE, LAST_RATE, rounds)):
        # While the weights are still rough, a shallow search teaches as much for less.
        reach = depth if done >= rounds // 2 else max(1, depth - 2)
        with searcher.limited():
            recent.append(self_play(searcher.holder, positions, reach, random))
        samples = np.concatenate(recent)
        samples = samples[random.permutation(len(samples))]
        error = _fit(samples, rate, inputs, outputs, levels) ** 0.5
        weights = Weights(_rounded(FULL * inputs), _rounded(SEED * outputs))
        searcher.learn(weights)
        print(f"round {done + 1} of {rounds}: off by {error:.2f} seeds", flush=True)
    return weights


def _rounded(table: Table) -> Table:
    return np.asarray(np.rint(table), np.int16)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Learn the evaluation from self-play.")
    parser.add_argument("rules", type=RuleSet, choices=list(RuleSet))
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--positions", type=int, default=500_000, help="in each round")
    parser.add_argument("--depth", type=int, default=9)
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
