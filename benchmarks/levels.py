"""Plays each level against the one below it, and the first against random moves.

python -m benchmarks.levels
"""

import argparse
import time
from collections import Counter
from random import Random

from benchmarks.rival import Tally, openings
from engine.computer.levels import LEVELS
from engine.computer.player import choose
from engine.game import Game, RuleSet
from engine.position import Side

RANDOM_MOVES = 0


def play_match(level: int, games: int, rule_set: RuleSet, random: Random) -> str:
    tally, spent, moves = Tally(), 0.0, Counter[int]()
    for opening in openings(games // 2, random):
        for side in Side:
            game = Game.new(rule_set).play_all(opening)
            while game.outcome is None:
                mover, started = level if game.turn is side else level - 1, time.process_time()
                if mover == RANDOM_MOVES:
                    pit = random.choice(game.legal())
                else:
                    pit = choose(game, mover, random=random)
                if mover == level:
                    spent += time.process_time() - started
                moves[mover] += 1
                game = game.play(pit)
            tally.add(game.outcome.winner, side)
    return f"{tally.with_error_bar()}, {1000 * spent / moves[level]:.1f} ms of CPU a move"


def main() -> None:
    parser = argparse.ArgumentParser(description="Play each level against the one below it.")
    parser.add_argument("levels", type=int, nargs="*", default=list(LEVELS))
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--rules", type=RuleSet, choices=list(RuleSet), default=RuleSet.QUICK)
    options = parser.parse_args()
    for level in options.levels:
        result = play_match(level, options.games, options.rules, Random(level))
        print(f"level {level} against {level - 1 or 'random moves'}: {result}", flush=True)


if __name__ == "__main__":
    main()
