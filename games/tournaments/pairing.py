"""Who meets whom in the next round: a weighted matching. Pure, and free of Django."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations

from msgspec import Struct

from games.tournaments.matching import heaviest_matching

Pair = tuple[int, int | None]
"""South and North by their numbers, or somebody with a bye."""

Costs = dict[tuple[int, int], int]
"""The pairs that may meet, the lower number first, and how little each is wanted."""

BYE = -1
NEIGHBOURS = 60
"""In a big field, a player is first offered only this many of the next in the standings."""
SMALL_FIELD = 16
# Each outweighs any sum of those after it.
_POINTS, _SIDES = 10**7, 10**3


class Entrant(Struct, frozen=True):
    number: int
    """From 0, in the order of joining."""
    points: float = 0
    met: frozenset[int] = frozenset()
    sides: tuple[int, ...] = ()
    """For each game so far, 1 as South and -1 as North."""
    byes: int = 0

    @property
    def lean(self) -> int:
        """Above zero when North is due: by the count of each side, and then by the last."""
        return 2 * sum(self.sides) + sum(self.sides[-1:])


class Swiss(Struct, frozen=True, tag=True):
    entrants: list[Entrant]
    seed: str
    rounds_after: int = 0

    def pairs(self) -> list[Pair]:
        """The top board first and a bye last, or nothing if not everyone can be placed."""
        if len(self.entrants) < 2:
            return []
        dice = random.Random(self.seed)
        order = sorted(self.entrants, key=lambda entrant: (-entrant.points, dice.random()))
        size = len(order) + len(order) % 2
        for reach in (NEIGHBOURS, size):
            costs = _swiss_costs(order, reach)
            if 2 * len(matched := _cheapest(costs)) == size:
                break
        else:
            return []
        if size <= SMALL_FIELD:
            matched = self._with_a_future(matched, costs, dice)
        place = {entrant.number: place for place, entrant in enumerate(order)}
        boards = sorted(sorted((place[a], place[b])) for a, b in matched if a != BYE)
        games = [_seated(order[high], order[low], dice) for high, low in boards]
        return [*games, *((b, None) for a, b in matched if a == BYE)]

    def _with_a_future(
        self, best: list[tuple[int, int]], costs: Costs, dice: random.Random
    ) -> list[tuple[int, int]]:
        """A small field can be paired into a corner, as when six become two groups of three."""
        unplayed = set(_unmet(self.entrants))
        if len(self.entrants) % 2:
            unplayed |= {(BYE, entrant.number) for entrant in self.entrants if not entrant.byes}
        for choice in _and_next_best(best, costs):
            rest = unplayed - set(choice)
            if any(_lasts(rest, len(best), self.rounds_after, dice) for _try in range(20)):
                return choice
        return best


class RoundRobin(Struct, frozen=True, tag=True):
    entrants: list[Entrant]
    field: int
    """How many numbers have been given out, to those who have left too."""
    round: int

    def pairs(self) -> list[Pair]:
        """By the circle method, as far as those who came and went allow. Nothing once all have met.

        Whoever is left over has a bye, or sits out if they have had one.
        """
        circle = self.field - 1 + self.field % 2
        costs = {
            (a, b): ((2 * a if b == circle else a + b) - self.round) % circle > 0
            for a, b in _unmet(self.entrants)
        }
        matched = _cheapest(dict(costs))
        playing = {number for pair in matched for number in pair}
        games = [(a, b) if (a + b) % 2 else (b, a) for a, b in matched]
        idle = [one.number for one in self.entrants if one.number not in playing and not one.byes]
        return [*games, *((number, None) for number in idle)] if games else []


def most_rounds(players: int) -> int:
    """Until everyone has met, and in an odd field has had a bye."""
    return players - 1 + players % 2 if players > 1 else 0


def rounds_to_meet(entrants: list[Entrant]) -> int:
    """The fewest more rounds in which everyone could meet everyone."""
    if not (unmet := list(_unmet(entrants))):
        return 0
    owed = Counter(number for pair in unmet for number in pair)
    return max(*owed.values(), -(-len(unmet) // (len(owed) // 2)))


def _unmet(entrants: list[Entrant]) -> Iterator[tuple[int, int]]:
    pairs = combinations(entrants, 2)
    return (_key(a.number, b.number) for a, b in pairs if b.number not in a.met)


def _key(a: int, b: int) -> tuple[int, int]:
    return (a, b) if a < b else (b, a)


def _swiss_costs(order: list[Entrant], reach: int) -> Costs:
    def apart(points: float, others: float) -> int:
        return _POINTS * round(2 * (points - others)) ** 2

    costs, leans = {}, [entrant.lean for entrant in order]
    for place, high in enumerate(order):
        for step, low in enumerate(order[place + 1 : place + 1 + reach], start=1):
            if low.number not in high.met:
                clash = min(max(0, leans[place] * leans[place + step]), 40)
                cost = apart(high.points, low.points) + _SIDES * clash + min(step, 3)
                costs[_key(high.number, low.number)] = cost
    if len(order) % 2:
        fewest = min(entrant.byes for entrant in order)
        for entrant in order:
            if entrant.byes == fewest:
                # As if against somebody just below the last.
                costs[BYE, entrant.number] = apart(entrant.points, order[-1].points - 1)
    return costs


def _seated(one: Entrant, other: Entrant, dice: random.Random) -> Pair:
    south, north = sorted((one, other), key=lambda entrant: (entrant.lean, dice.random()))
    return south.number, north.number


def _cheapest(costs: Costs) -> list[tuple[int, int]]:
    """Of the matchings that place the most players."""
    top = 1 + max(costs.values(), default=0)
    edges = [(a, b, top - cost) for (a, b), cost in costs.items()]
    return sorted(_key(a, b) for a, b in heaviest_matching(edges))


def _and_next_best(best: list[tuple[int, int]], costs: Costs) -> Iterator[list[tuple[int, int]]]:
    yield best
    others = [_cheapest({p: c for p, c in costs.items() if p != barred}) for barred in best]
    whole = [other for other in others if len(other) == len(best)]
    yield from sorted(whole, key=lambda other: sum(costs[pair] for pair in other))


def _lasts(pairs: Iterable[tuple[int, int]], boards: int, rounds: int, dice: random.Random) -> bool:
    """Whether one try at random makes this many whole rounds of the pairs."""
    left = set(pairs)
    for _round in range(rounds):
        matched = _cheapest({pair: dice.randrange(100) for pair in sorted(left)})
        if len(matched) < boards:
            return False
        left -= set(matched)
    return True
