import pytest

from engine.computer.results import Line
from engine.game import Game
from engine.position import NORTH, SOUTH
from games.computer.decisions import fallback_pit, welcomes_a_draw


@pytest.mark.parametrize(
    ("side", "seeds", "welcome"), [(SOUTH, 3, False), (NORTH, 3, True), (SOUTH, 0, True)]
)
def test_a_draw_is_welcome_to_whoever_expects_no_better(side, seeds, welcome):
    assert welcomes_a_draw(Game.new(), side, Line("A", seeds, None, 9)) is welcome


def test_a_hasty_move_still_sees_a_capture():
    assert fallback_pit(Game.from_fen("1-1-0-0-0-1-2-4-4-4-4-4-13-10-S")) == "F"
