"""Games of a shape that a test needs."""

import random
from functools import cache

from engine.game import Game, RuleSet


@cache
def long_game(plies):
    """The moves of an abapa game that is still in play, since both sides avoid capturing."""
    dice = random.Random(0)
    line = [Game.new(RuleSet.ABAPA)]
    while line[-1].ply < plies:
        options = [line[-1].play(pit) for pit in line[-1].choices().legal]
        options = [game for game in options if game.outcome is None]
        if options:
            line.append(min(options, key=lambda game: (sum(game.stores), dice.random())))
        else:
            del line[-dice.randrange(1, 20) :]
    return line[-1].moves
