import subprocess
import sys
from random import Random

import pytest

from engine.computer.levels import LEVELS
from engine.computer.player import choose, hint, pit_values
from engine.errors import IllegalError
from engine.game import ABAPA, Game
from engine.position import SOUTH

# F captures the two seeds that South needs.
RACE = Game.from_fen("1-0-0-1-0-1-1-0-0-0-0-1-23-20-S", ABAPA)


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_plays_only_legal_pits(level, random_games):
    random = Random(level)
    for game in random_games(2):
        assert choose(game, level, 0.001, random) in set(game.legal())


def test_the_same_seed_gives_the_same_game():
    def game_from(seed):
        game, random = Game.new(), Random(seed)
        while game.outcome is None:
            game = game.play(choose(game, 2 + game.ply % 5, 60, random))
        return game.moves

    assert game_from(1) == game_from(1) != game_from(2)


def test_even_the_first_level_takes_a_win_that_is_easy_to_count():
    assert {choose(RACE, 1, random=Random(seed)) for seed in range(20)} == {"F"}


def test_a_finished_game_or_an_unknown_level_is_refused():
    with pytest.raises(IllegalError, match="over"):
        choose(RACE.play("F"), 3)
    with pytest.raises(IllegalError, match="over"):
        hint(RACE.play("F"))
    with pytest.raises(IllegalError, match="1 to 8"):
        choose(RACE, 9)
    assert pit_values(RACE.play("F")) == {}


def test_a_hint_and_the_values_of_the_pits_show_a_win():
    values = pit_values(RACE, 0.01)
    assert list(values) == ["A", "D", "F"]
    for line in hint(RACE), values["F"]:
        assert (line.moves, line.winner, line.seeds) == ("F", SOUTH, 5)


def test_the_levels_and_the_results_load_no_compiler():
    check = (
        "import sys, engine.computer.levels, engine.computer.results;"
        "assert not {'numba', 'numpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", check], check=True)
