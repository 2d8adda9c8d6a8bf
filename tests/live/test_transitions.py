"""The transitions, with no server and no real time."""

import random
from collections import Counter
from contextlib import suppress
from functools import partial

import pytest

from engine.game import Game, RuleSet
from engine.outcome import Reason
from engine.position import LETTERS, NORTH, SOUTH
from games.core.refusal import Refusal
from games.live import creation, dispatch, transitions
from games.live.creation import new_match, rematch_of
from games.live.match import OfferKind, Person
from games.live.messages import Abort, Answer, Claim, Move, Offer, Resign
from games.live.rows import board_columns, changing_columns, only_the_board_changed
from games.live.state import state_of
from games.matches.terms import DAY, Origin, Status, TimeControl

PLAYERS = {SOUTH: 1, NORTH: 2}
DRAW, TAKEBACK, REMATCH = OfferKind
BLITZ = TimeControl(initial=60, increment=2)


def started(moves="", control=None, game=None):
    """A match whose moves so far were all made at time 0."""
    match = new_match(Person(1, "S"), "south", game or Game.new(), control, False, 0)
    match = transitions.join(match, Person(2, "N"), 0)
    for pit in moves:
        match = moved(match, pit, 0)
    return match


def paired(origin, moves="", control=BLITZ, rated=False):
    match = creation.paired(Person(1, "S"), Person(2, "N"), origin, Game.new(), control, 0, rated)
    for pit in moves:
        match = moved(match, pit, 0)
    return match


def act(match, side, action, now=0, lag=0, away=0):
    return dispatch.apply(action, PLAYERS[side], lag, lambda *_: away, match, now)


def moved(match, pit, now, lag=0):
    return act(match, match.game.turn, Move(pit, match.game.ply), now, lag)


def code_of(refused):
    with pytest.raises(Refusal) as refusal:
        refused()
    return refusal.value.code


def shown(match, now):
    clock = state_of(match, now).clock
    return clock.south, clock.north, clock.running


def test_no_clock_runs_until_each_side_has_moved():
    match = moved(started(control=BLITZ), "F", 500_000)
    assert shown(match, 900_000) == (60_000, 60_000, None)
    assert shown(moved(match, "f", 900_000), 901_000) == (59_000, 60_000, SOUTH)


@pytest.mark.parametrize(
    ("now", "lag", "left"),
    [(5000, 0, 57_000), (5000, 300, 57_300), (5000, 9000, 57_500), (10, 400, 62_000)],
)
def test_a_move_costs_its_time_less_its_lag_and_gains_the_increment(now, lag, left):
    assert shown(moved(started("Ff", BLITZ), "B", now, lag), now) == (left, 60_000, NORTH)


def test_a_move_and_the_flag_in_one_instant_give_one_result():
    match = started("Ff", BLITZ)
    assert moved(match, "B", 59_999).game.moves == "FfB"
    assert moved(match, "B", 60_100, lag=200).game.moves == "FfB"
    assert transitions.expire(match, 60_499) is match
    for late in (moved(match, "B", 60_000), act(match, NORTH, Resign(), 60_500)):
        assert (late.game.moves, late.result.winner) == ("Ff", NORTH)
        assert late.result.reason is Reason.TIMEOUT
        assert shown(late, 99_999) == (0, 60_000, None)


def test_a_match_in_days_gives_every_move_its_full_time():
    match = moved(started("Ff", TimeControl(days=3)), "B", 2 * DAY)
    assert shown(match, 2 * DAY) == (3 * DAY, 3 * DAY, NORTH)


def test_a_match_can_be_aborted_only_before_both_have_moved():
    assert act(started("F"), NORTH, Abort()).status is Status.ABORTED
    assert code_of(lambda: act(started("Ff"), NORTH, Abort())) == "too_late"


def test_a_draw_stays_on_offer_until_the_other_side_moves():
    offered = moved(act(started("Ff"), SOUTH, Offer(DRAW)), "B", 0)
    assert code_of(lambda: act(offered, SOUTH, Answer(DRAW, True))) == "own_offer"
    assert code_of(lambda: act(offered, NORTH, Answer(TAKEBACK, True))) == "no_offer"
    assert moved(offered, "e", 0).offer is None
    for agreeing in (Answer(DRAW, True), Offer(DRAW)):
        result = act(offered, NORTH, agreeing).result
        assert (result.winner, result.reason) == (None, Reason.AGREEMENT)


@pytest.mark.parametrize(("asker", "left"), [(SOUTH, "Ff"), (NORTH, "F")])
def test_a_takeback_goes_to_just_before_the_askers_last_move(asker, left):
    offered = act(started("FfB"), asker, Offer(TAKEBACK))
    assert act(offered, asker.opponent, Answer(TAKEBACK, True)).game == Game.new().play_all(left)
    assert moved(offered, "e", 0).offer is None


def test_there_is_no_takeback_before_ones_first_move():
    assert code_of(lambda: act(started("F"), NORTH, Offer(TAKEBACK))) == "no_move_yet"


def test_an_offer_does_not_make_a_move_stale_and_a_takeback_does():
    match = started("Ff")
    move = Move("B", 2, match.version)
    assert act(act(match, NORTH, Offer(DRAW)), SOUTH, move).game.moves == "FfB"
    undone = act(act(moved(match, "A", 0), SOUTH, Offer(TAKEBACK)), NORTH, Answer(TAKEBACK, True))
    assert code_of(lambda: act(undone, SOUTH, move)) == "stale"


def test_pestering_is_braked_and_forgiven_as_the_game_goes_on():
    match = started("Ff")
    for _ in range(3):
        match = act(act(match, SOUTH, Offer(DRAW)), NORTH, Answer(DRAW, False))
    assert code_of(lambda: act(match, SOUTH, Offer(TAKEBACK))) == "too_many_offers"
    assert act(match, NORTH, Offer(DRAW)).offer
    for _ in range(10):
        match = moved(match, match.game.choices().legal[0], 0)
    assert act(match, SOUTH, Offer(DRAW)).offer


def test_a_rematch_swaps_the_sides_and_keeps_the_score():
    second = rematch_of(act(started("Ff", BLITZ), NORTH, Resign()), 0)
    assert (second.south.name, second.north.name, second.series) == ("N", "S", (0, 1))
    assert shown(second, 0) == (60_000, 60_000, None)
    assert act(act(second, SOUTH, Offer(DRAW)), NORTH, Offer(DRAW)).series_so_far == (0.5, 1.5)


def test_a_first_move_that_never_comes_aborts_a_lobby_match_and_forfeits_a_tournaments():
    waiting = moved(paired(Origin.SEEK), "F", 59_000)
    assert shown(waiting, 70_000) == (60_000, 60_000, None)
    assert state_of(waiting, 70_000).first_move_within == 49_000
    assert transitions.expire(waiting, 119_500).status is Status.ABORTED
    result = transitions.expire(paired(Origin.TOURNAMENT, "F", None), 60_500).result
    assert (result.winner, result.reason) == (SOUTH, Reason.FORFEIT)
    for patient in (started(control=BLITZ), paired(Origin.SEEK, control=TimeControl(days=1))):
        assert transitions.expire(patient, 9 * DAY) is patient


def test_south_forfeits_the_first_move_only_to_a_north_who_came():
    waiting = paired(Origin.TOURNAMENT)
    assert transitions.rule_on_no_show(waiting, True, 0) is waiting
    referred = transitions.expire(waiting, 60_500)
    assert (referred.status, referred.result) == (Status.PLAYING, None)
    result = transitions.rule_on_no_show(referred, True, 60_500).result
    assert (result.winner, result.reason) == (NORTH, Reason.FORFEIT)
    assert transitions.rule_on_no_show(referred, False, 60_500).status is Status.ABORTED


def test_only_a_lobby_opponent_who_is_forty_seconds_gone_can_be_claimed_against():
    match = paired(Origin.SEEK, "Ff")
    result = act(match, NORTH, Claim(), away=40_000).result
    assert (result.winner, result.reason) == (NORTH, Reason.ABANDONMENT)
    assert code_of(lambda: act(match, NORTH, Claim(), away=39_999)) == "cannot_claim"
    assert code_of(lambda: act(started("Ff", BLITZ), NORTH, Claim(), away=DAY)) == "cannot_claim"


def test_rated_and_tournament_matches_are_played_to_their_end():
    for match in (paired(Origin.SEEK, "Ff", rated=True), paired(Origin.TOURNAMENT, "Ff")):
        assert code_of(lambda: act(match, SOUTH, Offer(TAKEBACK))) == "no_takebacks"  # noqa: B023
    assert code_of(lambda: act(paired(Origin.TOURNAMENT), SOUTH, Abort())) == "in_tournament"
    over = act(paired(Origin.TOURNAMENT), SOUTH, Resign())
    assert code_of(lambda: act(over, SOUTH, Offer(REMATCH))) == "in_tournament"


def random_transition(dice, match):
    player = dice.choice([1, 2, 1, 2, 3, None])
    pit = dice.choice(match.game.choices().legal * 9 + LETTERS)
    kind = dice.choice(list(OfferKind))
    weights = {
        Move(pit, match.game.ply): 300,
        Move(pit, match.game.ply - 1, dice.randrange(match.version + 1)): 5,
        **{Offer(kind): 10, Answer(kind, dice.random() < 0.5): 20},
        **{Resign(): 0.3, Abort(): 2, Claim(): 1, None: 20},
    }
    (action,) = dice.choices(list(weights), list(weights.values()))
    return (
        partial(dispatch.apply, action, player, dice.randrange(900), lambda *_: 50_000)
        if action
        else transitions.expire
    )


def test_random_actions_at_random_times_keep_every_invariant():
    dice, endings = random.Random(7), Counter()
    for _ in range(150):
        control = dice.choice([None, BLITZ, TimeControl(initial=20), TimeControl(days=1)])
        match, now = started(control=control, game=Game.new(dice.choice(list(RuleSet)))), 0
        if dice.random() < 0.3:
            match = paired(dice.choice([Origin.SEEK, Origin.TOURNAMENT]), control=control)
        for _ in range(400):
            now += dice.choice([0, 1, dice.randrange(900)])
            with suppress(Refusal):
                before, match = match, random_transition(dice, match)(match, now)
                check_invariants(before, match, now)
        endings[match.result.reason if match.result else match.status] += 1
    assert endings.keys() >= {"timeout", "resignation", "agreement", "majority", "aborted"}


def check_invariants(before, after, now):
    state = state_of(after, now)
    assert after is before or after.version == before.version + 1
    assert sum(state.pits) + sum(state.stores) == 48
    assert (state.result is not None) == (state.status is Status.FINISHED)
    assert bool(state.legal) == (state.status is Status.PLAYING)
    assert state.clock is None or min(state.clock.south, state.clock.north) >= 0
    assert len(after.times.split()) == state.ply
    if before.status in (Status.FINISHED, Status.ABORTED):
        for field in ("status", "game", "result", "clock", "times", "south", "north"):
            assert getattr(after, field) == getattr(before, field)
    if after is not before and only_the_board_changed(before, after):
        assert changing_columns(before) | board_columns(after) == changing_columns(after)
