from random import Random

import pytest

from engine.game import Game, RuleSet


@pytest.fixture(params=list(RuleSet))
def rule_set(request):
    return request.param


@pytest.fixture
def random_games(rule_set):
    """Every position in play from some random games, each with its own history."""

    def play(count):
        random = Random(1)
        for _ in range(count):
            game = Game.new(rule_set)
            while game.outcome is None:
                yield game
                game = game.play(random.choice(game.legal()))

    return play
