import pytest
from msgspec.structs import replace

from engine.computer.evaluation import FULL, INPUTS, PHASES, SEED, SEEDS_A_PHASE, Weights
from engine.computer.search import WON
from engine.computer.searcher import Searcher
from engine.computer.tables import tables
from engine.game import ABAPA, QUICK, Game
from engine.position import NORTH, SOUTH
from engine.rules import MOST_PLIES

# Two seeds chase each other round the board, and every move is forced.
ROUND = "FfAaBbCcDdEe"


def network(weights, position):
    """The evaluation again, in wide integers, so that an overflow in the narrow ones would show."""
    own, other = (list(row.to_bytes(7, "little")) for row in (position.own, position.other))
    lead, pits = own.pop() - other.pop(), own + other
    sums = weights.inputs[range(INPUTS), [*pits, sum(own), sum(other)]].sum(axis=0)
    outputs = weights.outputs[min(sum(pits) // SEEDS_A_PHASE, PHASES - 1)]
    return SEED * lead + int(sums.clip(0, FULL - 1) ** 2 // FULL @ outputs) // FULL


def minimax(game, depth, weights):
    if game.outcome is not None:
        south, north = game.outcome.score
        margin = south - north if game.turn is SOUTH else north - south
        return SEED * margin + WON * ((margin > 0) - (margin < 0))
    if depth == 0:
        return network(weights, game.position)
    return max(-minimax(game.play(pit), depth - 1, weights) for pit in game.legal())


def value_of(line, game):
    return round(SEED * line.seeds) + WON * line.result_for(game.turn)


def deepest(game, depth):
    searcher = Searcher(game.rule_set, Weights.blank(), selective=False)
    with searcher.limited():
        return searcher.best(game, depth)


def test_the_search_agrees_with_plain_minimax(rule_set, random_games):
    weights = Weights.load(rule_set)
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


def test_no_position_can_overflow_the_sum_of_a_unit(rule_set):
    assert abs(Weights.load(rule_set).inputs.astype(int)).max(axis=1).sum(axis=0).max() < 2**15


def test_a_position_from_the_game_so_far_ends_it_with_a_sweep():
    game = Game.from_fen("0-0-0-0-0-1-0-0-0-0-0-1-22-24-S", ABAPA).play_all(ROUND[:-1])
    line = deepest(game, 1)
    assert (line.moves, line.winner, line.seeds) == ("e", NORTH, 2)
    assert deepest(Game.new(ABAPA, game.position), 1).winner is None


@pytest.mark.parametrize("stores", ["12-24", "13-23"])
def test_a_capture_that_empties_the_board_needs_no_tables(stores):
    game = Game.from_fen(f"0-0-0-0-0-6-1-1-1-1-1-1-{stores}-S", QUICK)
    assert value_of(deepest(game, 3), game) == minimax(game, 3, Weights.blank())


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
