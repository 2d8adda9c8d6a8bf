"""A match's board, small enough for a list: one SVG path of dots, which needs no script."""

from functools import lru_cache
from math import cos, sin, sqrt

from engine.board import PITS
from engine.game import Game, RuleSet
from games.matches.models import Match

# Lengths are in the units of static/img/thumbnail.svg, which draws the wood and its hollows.
CELL = 30
MARGIN = 45
NEAR_ROW, FAR_ROW, MIDDLE = 78, 42, 60
NEAR_STORE, FAR_STORE = 245, 25
PIT, STORE = (10, 10), (11, 28)
"""How far from a hollow's centre a seed may lie, across and down."""
FILLS_A_PIT, FILLS_A_STORE = 6, 20
GOLDEN_ANGLE = 2.39996


def seeds_of(match: Match, is_turned: bool) -> str:
    """The board after the last move and before any sweep. If it is turned, North is nearest."""
    return _seeds(match.start, match.rules, match.moves, is_turned)


@lru_cache(maxsize=1024)
def _seeds(start: str, rules: str, moves: str, is_turned: bool) -> str:
    """Cached, since a board is found only by playing all its moves again."""
    game = Game.from_fen(start, RuleSet(rules)).after(moves)
    near, far = game.pits[:PITS], game.pits[PITS:]
    near_store, far_store = game.stores
    if is_turned:
        near, far, near_store, far_store = far, near, far_store, near_store
    heaps = [
        _heap(MARGIN + CELL * (column + 0.5), y, seeds, PIT, FILLS_A_PIT)
        for y, row in ((NEAR_ROW, near), (FAR_ROW, far[::-1]))
        for column, seeds in enumerate(row)
    ]
    heaps.append(_heap(NEAR_STORE, MIDDLE, near_store, STORE, FILLS_A_STORE))
    heaps.append(_heap(FAR_STORE, MIDDLE, far_store, STORE, FILLS_A_STORE))
    return "".join(heaps)


def _heap(x: float, y: float, seeds: int, room: tuple[int, int], fills: int) -> str:
    """Seeds lie as in a sunflower, and closer in a full hollow. Each is a line's round cap."""
    (across, down), dots = room, []
    for seed in range(seeds):
        reach, angle = sqrt((seed + 0.5) / max(seeds, fills)), seed * GOLDEN_ANGLE
        dots.append(f"M{x + across * reach * cos(angle):.0f} {y + down * reach * sin(angle):.0f}h0")
    return "".join(dots)
