"""Fits `grading.SPREADS`: how often a lead goes on to win, when the levels play themselves.

The middle levels play, because they err as people do. Between perfect players any lead would win,
and the first slip would decide every game.
"""

import argparse
from collections.abc import Iterator
from random import Random

import numpy as np

from engine.computer.player import choose, hint
from engine.computer.tables import tables
from engine.game import Game, RuleSet

LEVELS = (4, 5, 6, 7)
RANDOM_PLIES = 4
SAMPLED = 0.15
"""The share of positions that are searched. Those of one game say much the same."""
SECONDS = 0.005

Sample = tuple[float, int, float]
"""The margin that the player to move could expect, the seeds on the board, and their points."""


def self_played(rule_set: RuleSet, south: int, north: int, random: Random) -> Game:
    """A whole game between two levels, from a random opening."""
    game = Game.new(rule_set)
    while legal := game.legal():
        if game.ply < RANDOM_PLIES:
            game = game.play(random.choice(legal))
        else:
            game = game.play(choose(game, north if game.ply % 2 else south, 60, random))
    return game


def samples_from(game: Game, random: Random) -> Iterator[Sample]:
    assert game.outcome
    winner = game.outcome.winner
    for before in Game.new(game.rule_set).replay(game.moves[:-1]):
        if random.random() < SAMPLED and (best := hint(before, SECONDS)).winner is None:
            yield best.seeds, sum(before.pits), 0.5 if winner is None else winner is before.turn


def fit(samples: list[Sample]) -> tuple[float, float]:
    """The spread under which these results are likeliest, found by trying a grid."""
    margins, seeds, points = np.array(samples).T

    def surprise(spread: tuple[float, float]) -> float:
        odds = margins / (spread[0] + spread[1] * seeds)
        return float(np.mean(np.logaddexp(0, odds) - points * odds))

    grid = [(base / 10, slope / 200) for base in range(1, 50) for slope in range(60)]
    return min(grid, key=surprise)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=600, help="for each rule set")
    games = parser.parse_args().games
    tables.wait()
    for rule_set in RuleSet:
        random, samples = Random(0), list[Sample]()
        for number in range(games):
            level = LEVELS[number % len(LEVELS)]
            samples += samples_from(self_played(rule_set, level, level, random), random)
        print(f"{rule_set.name}: {fit(samples)}, from {len(samples):,} positions", flush=True)


if __name__ == "__main__":
    main()
