import pytest
from msgspec.structs import replace

from engine.computer.evaluation import SEED, Weights, evaluate
from engine.computer.search import WON
from engine.computer.searcher import Searcher
from engine.computer.tables import tables
from engine.game import ABAPA, QUICK, Game
from engine.position import NORTH, SOUTH
from engine.rules import MOST_PLIES

# Two seeds chase each other round the board, and every move is forced.
ROUND = "FfAaBbCcDdEe"


def minimax(game, depth, weights):
    if game.outcome is not None:
        south, north = game.outcome.score
        margin = south - north if game.turn is SOUTH else north - south
        return SEED * margin + WON * ((margin > 0) - (margin < 0))
    if depth == 0:
        return evaluate(*weights, game.position.own, game.position.other)
    return max(-minimax(game.play(pit), depth - 1, weights) for pit in game.legal())


def value_of(line, game):
    return round(SEED * line.seeds) + WON * line.result_for(game.turn)


def deepest(game, depth):
    searcher = Searcher(game.rule_set, Weights.blank(), selective=False)
    with searcher.limited():
        return searcher.best(game, depth)


def test_the_search_agrees_with_plain_minimax(rule_set, random_games):
    weights = Weights(*(table.astype(int) for table in Weights.load(rule_set)))
    searcher = Searcher(rule_set, weights, selective=False)
    for number, game in enumerate(random_games(4)):
        depth = 5 if number % 25 == 0 else 1 + number % 4
        searcher.forget()
        with searcher.limited():
            *_, best = searcher.deepen(game, depth)
            found = {line.pit: value_of(line, game) for line in searcher.each_pit(game, depth)}
        expected = {pit: -minimax(game.play(pit), depth - 1, weights) for pit in game.legal()}
        assert found == expected
        assert value_of(best, game) == expected[best.pit] == max(expected.values())


def test_a_position_from_the_game_so_far_ends_it_with_a_sweep():
    game = Game.from_fen("0-0-0-0-0-1-0-0-0-0-0-1-22-24-S", ABAPA).play_all(ROUND[:-1])
    line = deepest(game, 1)
    assert (line.moves, line.winner, line.seeds) == ("e", NORTH, 2)
    assert deepest(Game.new(ABAPA, game.position), 1).winner is None


def test_a_repetition_within_the_search_is_seen():
    game = Game.from_fen("0-0-0-0-0-1-0-0-0-0-0-1-24-22-S", ABAPA)
    assert deepest(game, len(ROUND) - 1).winner is None
    assert deepest(game, len(ROUND)).winner is SOUTH


def test_the_move_limit_ends_the_search():
    game = replace(Game.new(QUICK), moves="?" * (MOST_PLIES - 1))
    line = deepest(game, 5)
    assert value_of(line, game) == minimax(game, 5, Weights.blank())


@pytest.mark.parametrize("limit", [{"seconds": 0.01}, {"nodes": 0}, {"nodes": 5000}])
def test_a_limit_ends_the_search_with_a_legal_line(limit):
    searcher, game = Searcher(ABAPA, Weights.load(ABAPA)), Game.new(ABAPA)
    with searcher.limited(**limit):
        line = searcher.best(game)
    assert game.play_all(line.moves).ply >= 1
    assert searcher.nodes < limit.get("nodes", 50_000_000) + 100


def test_after_forgetting_a_search_goes_as_a_new_searchers_would(rule_set):
    def search(searcher, moves):
        searcher.forget()
        with searcher.limited(nodes=500_000):
            return searcher.each_pit(Game.new(rule_set).play_all(moves)), searcher.nodes

    used, new = (Searcher(rule_set, Weights.load(rule_set)) for _ in range(2))
    for moves in "Ff", "Ca", "FfBe":
        search(used, moves)
    assert search(used, "FfBe") == search(new, "FfBe")


def test_pruning_hastens_the_choice_of_a_pit_and_leaves_the_value_of_each_alone():
    game, found = Game.new(ABAPA).play_all("FfBe"), []
    for endings in None, tables:
        searcher = Searcher(ABAPA, Weights.load(ABAPA), tables=endings)
        with searcher.limited():
            lines = searcher.each_pit(game, 8)
        with searcher.limited(nodes=200_000):
            found.append((lines, searcher.best(game).depth))
    (plain_lines, plain_depth), (lines, depth) = found
    assert lines == plain_lines
    assert depth > plain_depth
