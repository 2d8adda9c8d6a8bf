import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.ratings.glicko import Strength, after_idling, after_playing, periods_until_provisional

strengths = st.builds(Strength, st.floats(100, 3500), st.floats(30, 350), st.floats(0.03, 0.1))


def test_the_worked_example_in_glickmans_paper():
    games = [(Strength(1400, 30), 1), (Strength(1550, 100), 0), (Strength(1700, 300), 0)]
    after = after_playing(Strength(1500, 200, 0.06), games)
    # The paper rounds as it goes.
    assert after.rating == pytest.approx(1464.06, abs=0.01)
    assert after.deviation == pytest.approx(151.52, abs=0.01)
    assert after.volatility == pytest.approx(0.05999, abs=0.00001)


def test_idle_time_makes_a_rating_provisional_again_but_no_vaguer_than_a_newcomers():
    regular = Strength(1800, 60)
    periods = periods_until_provisional(regular)
    assert str(after_idling(regular, periods - 1)) == "1800"
    assert str(after_idling(regular, periods + 1)) == "1800?"
    assert after_idling(regular, 1_000_000).deviation == 350


@given(strengths, strengths)
def test_a_win_never_costs_and_a_loss_never_gains(player, opponent):
    assert after_playing(player, [(opponent, 1)]).rating >= player.rating
    assert after_playing(player, [(opponent, 0)]).rating <= player.rating
