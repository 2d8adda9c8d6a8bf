"""The endgame tables, and what the search makes of them, against plain exhaustive search."""

from functools import cache
from random import Random

import pytest
from msgspec.structs import replace
from numba import njit

from engine import rules
from engine.board import PITS, seeds_in_row, seeds_in_store, stored
from engine.computer.endgame import ceiling_of, floor_of, outlook_of
from engine.computer.levels import LEVELS
from engine.computer.player import choose, hint, pit_values
from engine.computer.searcher import searcher_for
from engine.computer.tables import tables
from engine.game import ABAPA, Game
from engine.position import SOUTH, Position, Side
from engine.rules import MOST_PLIES, SEEDS


@pytest.fixture(scope="module", autouse=True)
def address():
    tables.wait()
    return tables.if_ready().ctypes.data


def endgames(count, most_seeds, wandering=0):
    """Games in play, each after up to `wandering` random moves from a random position."""
    random = Random(1)
    while count:
        seeds = random.randint(2, most_seeds)
        places, store = random.choices(range(12), k=seeds), random.randint(24 - seeds, 24)
        pits, stores = [*map(places.count, range(12))], (store, SEEDS - seeds - store)
        game = Game.new(ABAPA, Position.of(pits, stores, random.choice(list(Side))))
        for _ in range(random.randint(0, wandering)):
            game = game.play(random.choice(game.legal())) if game.legal() else game
        if game.outcome is None:
            count -= 1
            yield game


def margin(game, side):
    south, north = game.outcome.score
    return south - north if side is SOUTH else north - south


def forces(game, side, least, plies=12):
    """Whether a side can end the game within so many plies, with at least this margin."""
    if game.outcome is not None:
        return margin(game, side) >= least
    each = (forces(game.play(pit), side, least, plies - 1) for pit in game.legal())
    return plies > 0 and (any(each) if game.turn is side else all(each))


def values(game):
    searcher = searcher_for(ABAPA)
    searcher.forget()
    with searcher.limited():
        return {line.pit: line for line in searcher.each_pit(game, 4)}


def test_exhaustive_search_gets_past_neither_floor_nor_ceiling(address):
    confirmed = 0
    for game in endgames(100, tables.seeds):
        rows, side = (game.position.own, game.position.other), game.turn
        floor, ceiling = floor_of(address, *rows), ceiling_of(address, *rows)
        assert floor <= ceiling
        assert not forces(game, side.opponent, 1 - floor), game
        assert not forces(game, side, ceiling + 1), game
        confirmed += floor == ceiling and forces(game, side, floor)
    assert confirmed > 15


@cache
def gain_within(plies, own, other):
    """What the mover gains on the opponent in so many plies, with no stores to end the game."""
    if rules.standing(own, other, True) != rules.IN_PLAY:
        return seeds_in_row(own) - seeds_in_row(other)
    pits = [pit for pit in range(PITS) if plies and rules.is_legal(own, other, pit, True)]
    played = (rules.play(own, other, pit, True) for pit in pits)
    captures = ((seeds_in_store(mine), mine, theirs) for mine, theirs in played)
    each = (n - gain_within(plies - 1, theirs, stored(mine, -n)) for n, mine, theirs in captures)
    return max(each, default=0)


def test_an_outlook_is_what_a_long_search_gains_when_it_ignores_repetition(address):
    outlook, found = njit(lambda *arguments: outlook_of(*arguments)), set()
    for game in endgames(60, 4):
        rows = [stored(row, -seeds_in_store(row)) for row in game.position.rows]
        found.add(gain := outlook(address, *rows))
        assert gain == gain_within(60, *rows), game
    assert len(found) > 4


def test_a_ceiling_that_a_good_opponent_never_allows_raises_no_hope(address):
    game = Game.from_fen("1-0-0-1-0-1-1-1-0-0-1-0-22-20-N", ABAPA)
    rows = game.position.own, game.position.other
    assert (floor_of(address, *rows), ceiling_of(address, *rows)) == (-2, 4)
    assert max(line.seeds for line in values(game).values()) == pytest.approx(-2, abs=0.1)


def test_an_exact_value_is_so_whatever_moves_came_before():
    exact = 0
    for game in endgames(100, 4, wandering=30):
        for pit, line in values(game).items():
            if line.is_exact:
                assert not forces(game.play(pit), game.turn, line.seeds + 1), (game, pit)
                assert not forces(game.play(pit), game.turn.opponent, 1 - line.seeds), (game, pit)
                exact += 1
    assert exact > 50


def test_a_value_that_the_moves_so_far_have_changed_is_not_called_exact():
    game = Game.from_fen("0-0-1-0-0-1-0-0-1-0-0-0-23-22-S", ABAPA).play_all("CcDdFeEfAa")
    afresh = values(Game.new(ABAPA, game.position))["B"]
    assert (afresh.seeds, afresh.is_exact) == (-2, True)
    assert forces(game.play("B"), SOUTH, 2)
    assert not values(game)["B"].is_exact


def test_no_reply_takes_away_an_exact_margin():
    random, played = Random(1), 0
    for game in endgames(60, tables.seeds, wandering=10):
        side, promised = game.turn, hint(game, 0.001)
        if promised.is_exact:
            while game.outcome is None:
                ours = game.turn is side
                game = game.play(hint(game, 0.001).pit if ours else random.choice(game.legal()))
            assert margin(game, side) >= promised.seeds, game
            played += 1
    assert played > 30


def test_a_majority_ends_the_game_with_no_sweep():
    line = pit_values(Game.from_fen("0-0-0-0-0-1-1-0-0-0-0-4-23-19-S", ABAPA))["F"]
    assert (line.seeds, line.winner, line.is_exact) == (25 - 19, SOUTH, True)


def test_a_game_near_the_move_limit_is_not_called_exact():
    lines = ((game, hint(game, 0.001)) for game in endgames(50, 6))
    game = next(game for game, line in lines if line.is_exact and len(line.moves) > 10)
    assert not hint(replace(game, moves="?" * (MOST_PLIES - 4))).is_exact


def test_the_levels_below_the_highest_play_without_the_tables(monkeypatch):
    game = next(game for game in endgames(50, 6) if len(game.legal()) > 1)
    opened = []
    monkeypatch.setattr(tables, "if_ready", lambda: opened.append(level))
    for level in LEVELS:
        choose(game, level, 0.01)
    assert set(opened) == {max(LEVELS)}
