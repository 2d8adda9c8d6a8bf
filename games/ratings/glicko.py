"""Glicko-2, as pure functions, by the steps of Glickman's "Example of the Glicko-2 system"."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import exp, hypot, log, pi, sqrt

SCALE = 173.7178
"""Rating points to one unit of the paper's own scale."""
TAU = 0.5
"""How quickly volatility may change."""
TOLERANCE = 0.000001
GREATEST_DEVIATION = 350.0
PROVISIONAL_ABOVE = 110.0


@dataclass(frozen=True)
class Strength:
    """The defaults are a newcomer's."""

    rating: float = 1500.0
    deviation: float = GREATEST_DEVIATION
    volatility: float = 0.06

    @property
    def value(self) -> int:
        return round(self.rating)

    @property
    def is_provisional(self) -> bool:
        return self.deviation > PROVISIONAL_ABOVE

    def __str__(self) -> str:
        return f"{self.value}?" if self.is_provisional else str(self.value)


def after_idling(player: Strength, periods: float) -> Strength:
    """Raise the deviation of a player who has been idle, up to that of a newcomer."""
    deviation = hypot(player.deviation, SCALE * player.volatility * sqrt(max(0, periods)))
    return replace(player, deviation=min(deviation, GREATEST_DEVIATION))


def periods_until_provisional(player: Strength) -> float:
    return max(0, PROVISIONAL_ABOVE**2 - player.deviation**2) / (SCALE * player.volatility) ** 2


def after_playing(player: Strength, games: Sequence[tuple[Strength, float]]) -> Strength:
    """One rating period. Each game is an opponent, and a score of 1, 0.5 or 0 against them."""
    information = surprise = 0.0
    for opponent, score in games:
        weight = 1 / sqrt(1 + 3 * (opponent.deviation / SCALE / pi) ** 2)
        expected = 1 / (1 + exp(-weight * (player.rating - opponent.rating) / SCALE))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (score - expected)
    volatility = _next_volatility(player, 1 / information, surprise / information)
    phi = 1 / sqrt(1 / ((player.deviation / SCALE) ** 2 + volatility**2) + information)
    rating = player.rating + SCALE * phi**2 * surprise
    return Strength(rating, min(SCALE * phi, GREATEST_DEVIATION), volatility)


def _next_volatility(player: Strength, variance: float, improvement: float) -> float:
    """Step 5: the root of `f`, bracketed by `a` and `b` and found by the Illinois algorithm."""
    spread = (player.deviation / SCALE) ** 2 + variance
    start = log(player.volatility**2)

    def f(x: float) -> float:
        fit = exp(x) * (improvement**2 - spread - exp(x)) / (2 * (spread + exp(x)) ** 2)
        return fit - (x - start) / TAU**2

    a = start
    if improvement**2 > spread:
        b = log(improvement**2 - spread)
    else:
        b = start - TAU
        while f(b) < 0:
            b -= TAU
    at_a, at_b = f(a), f(b)
    while abs(b - a) > TOLERANCE:
        c = a + (a - b) * at_a / (at_b - at_a)
        at_c = f(c)
        a, at_a = (b, at_b) if at_c * at_b <= 0 else (a, at_a / 2)
        b, at_b = c, at_c
    return exp(a / 2)
