"""`python -m benchmarks.review`: how often a search 20 times as long agrees with a review's grades.

It counts nodes, so its figures are the same on any machine, however busy.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import count
from random import Random

from engine.computer import analysis
from engine.computer.calibration import self_played
from engine.computer.player import pit_values
from engine.computer.results import ANALYSIS_SECONDS, Grade, Verdict
from engine.computer.tables import tables
from engine.game import Game, RuleSet

TIMES = 20
FIRST_SEED = 2000
"""The chances and the looks were fitted to games from other seeds."""
LEVELS = [(3, 3), (4, 4), (5, 5), (6, 6), (7, 7), (4, 5), (7, 6)]

SCREENING = TIMES * ANALYSIS_SECONDS * analysis.FIRST_LOOKS / analysis.USUAL_PLIES
JUDGING = TIMES * ANALYSIS_SECONDS * analysis.THIRD_LOOKS / analysis.FEWEST_MISTAKES


def games() -> Iterator[Game]:
    for number in count():
        rule_set = list(RuleSet)[number % len(RuleSet)]
        yield self_played(rule_set, *LEVELS[number % len(LEVELS)], Random(FIRST_SEED + number))


def reference(game: Game, verdict: Verdict, is_screened: bool) -> Grade | None:
    """Like the review, it takes a long look only where there is doubt."""

    def judged(seconds: float) -> Verdict:
        return analysis.judge(game, verdict.played, pit_values(game, seconds))

    if verdict.is_mistake or (
        is_screened and len(game.legal()) > 1 and judged(SCREENING).is_mistake
    ):
        return judged(JUDGING).grade
    return None


def tally(game: Game, is_screened: bool) -> Counter[str]:
    counts = Counter[str](games=1, plies=game.ply)
    before_each = Game.new(game.rule_set).replay(game.moves)
    for verdict, before in zip(analysis.analyse(game).verdicts, before_each, strict=False):
        grade = reference(before, verdict, is_screened)
        if verdict.is_mistake:
            counts.update(errors=1, confirmed=grade is not None)
        if is_screened and grade is Grade.BLUNDER:
            counts.update(blunders=1, found=verdict.is_mistake)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--errors", type=int, default=200, help="stop after this many")
    parser.add_argument(
        "--screened", type=int, default=14, help="the games in which to seek overlooked blunders"
    )
    options = parser.parse_args()
    tables.wait()  # The longer search uses them too.
    total = Counter[str]()
    for number, game in enumerate(games()):
        total += tally(game, number < options.screened)
        print(
            f"{total['games']} games, {total['plies']} plies. Of {total['errors']} mistakes and "
            f"blunders, {total['confirmed']} are at least a slip to the longer search. "
            f"Of its {total['blunders']} blunders, "
            f"{total['found']} were graded at least a mistake.",
            flush=True,
        )
        if total["errors"] >= options.errors:
            return


if __name__ == "__main__":
    main()
