"""What a clock is called."""

import pytest

from games.matches.terms import TimeControl, control_name


@pytest.mark.parametrize(
    ("control", "name"),
    [
        (None, "No clock"),
        (TimeControl(180, 2), "3+2"),
        (TimeControl(600), "10+0"),
        (TimeControl(90, 1), "1:30+1"),
        (TimeControl(5, 0), "0:05+0"),
        (TimeControl(days=1), "1 day a move"),
        (TimeControl(days=3), "3 days a move"),
    ],
)
def test_a_clock_is_named_as_players_say_it(control, name):
    assert control_name(control) == name
