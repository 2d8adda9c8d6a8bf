"""The deep check of the rules: count every way to play 11 plies, with `rules.py` compiled.

python -m benchmarks.perft
"""

import time

from engine import rules
from engine.board import PITS, Row, is_empty, seeds_in
from engine.computer.compiler import compiled
from engine.game import RuleSet
from engine.position import START

PLIES, KNOWN_COUNT = 11, 91_558_687


@compiled("int64(int64, int64, int64, boolean)", cached=False)
def perft(own: Row, other: Row, plies: int, abapa: bool) -> int:
    if plies == 0:
        return 1
    if rules.standing(own, other, abapa) != rules.IN_PLAY:
        return 0
    count = 0
    for pit in range(PITS):
        if seeds_in(own, pit) > 0:
            mine, theirs = rules.play(own, other, pit, abapa)
            if not is_empty(theirs) or rules.may_starve(own, other, abapa):
                count += perft(theirs, mine, plies - 1, abapa)
    return count


def main() -> None:
    for rule_set in RuleSet:
        started = time.perf_counter()
        count = perft(START.own, START.other, PLIES, rule_set is RuleSet.ABAPA)
        rate = count / (time.perf_counter() - started) / 1e6
        print(f"{rule_set}: {count:,} sequences of {PLIES} plies, {rate:.0f} million a second")
        assert count == KNOWN_COUNT


if __name__ == "__main__":
    main()
