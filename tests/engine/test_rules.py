import json
import random
from pathlib import Path

import pytest
from msgspec.structs import replace

from engine.errors import Bar, IllegalMoveError, MalformedError
from engine.game import Choices, Game, Move, RuleSet
from engine.notation.fen import write_fen
from engine.outcome import Reason
from engine.perft import perft
from engine.position import LETTERS, SOUTH, Position, Side

VECTORS = json.loads(Path(__file__).with_name("vectors.json").read_text())


@pytest.mark.parametrize("case", VECTORS, ids=lambda case: f"{case['rules']}: {case['name']}")
def test_agrees_with_a_separate_implementation(case):
    game = Game.from_fen(case["start"], RuleSet(case["rules"]))
    legal = [game.choices().legal]
    for pit in case["moves"]:
        game = game.play(pit)
        legal.append(game.choices().legal or "-")

    assert " ".join(legal) == case["legal"]
    assert write_fen(game.position) == case["end"]
    assert (game.outcome and game.outcome.reason) == case["reason"]
    assert (game.outcome and list(game.outcome.score)) == case["score"]


@pytest.mark.parametrize("rule_set", RuleSet)
def test_there_are_711_414_ways_to_play_eight_plies(rule_set):
    assert perft(Game.new(rule_set), 8) == 711_414


def test_a_pit_of_twelve_skips_itself():
    game = Game.from_fen("12-0-0-0-0-0-4-4-4-4-4-4-6-6-S").play("A")
    assert game.pits == (0, 2, 1, 1, 1, 1, 5, 5, 5, 5, 5, 5)
    assert game.last.path == (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 1)


def test_a_chain_is_captured_backwards():
    game = Game.from_fen("4-4-4-4-4-3-1-2-1-7-7-7-0-0-S").play("F")
    assert game.last == Move(pit=5, path=(6, 7, 8), captured=(8, 7, 6))
    assert game.stores == (7, 0)


@pytest.mark.parametrize(
    ("fen", "pit", "bar", "words"),
    [
        ("4-4-4-4-4-4-4-4-4-4-4-4-0-0-S", "a", Bar.OPPONENTS, "opponent's pit"),
        ("0-8-4-4-4-4-4-4-4-4-4-4-0-0-S", "A", Bar.EMPTY, "empty"),
        ("4-4-4-4-4-1-1-0-0-0-0-0-13-13-S", "F", Bar.STARVES, "no seeds"),
        ("1-4-4-4-4-5-0-0-0-0-0-0-13-13-S", "A", Bar.MUST_FEED, "does not feed"),
        ("4-4-4-4-4-1-1-1-0-0-0-0-25-0-S", "A", Bar.GAME_OVER, "over"),
    ],
)
def test_an_illegal_move_says_why(fen, pit, bar, words):
    with pytest.raises(IllegalMoveError, match=words) as refusal:
        Game.from_fen(fen).play(pit)
    assert refusal.value.bar is bar


@pytest.mark.parametrize("pit", ["", "G", "AB", "1", "é"])
def test_what_is_no_pit_is_malformed_and_not_illegal(pit):
    with pytest.raises(MalformedError, match="not a pit"):
        Game.new().play(pit)


def test_the_two_thousandth_ply_ends_the_game():
    game = replace(Game.new(), moves="?" * 1998).play("F")
    assert game.outcome is None
    assert set(game.choices().ends) == set("abcdef")
    assert game.play("a").outcome.reason is Reason.MOVE_LIMIT


@pytest.mark.parametrize("rule_set", RuleSet)
def test_what_a_pit_is_said_to_do_is_what_it_does(rule_set):
    dice = random.Random(1)
    for _ in range(60):
        game = Game.new(rule_set)
        while game.outcome is None:
            choices = game.choices()
            assert choices.legal == game.legal()
            assert len(choices.legal) + len(choices.barred) == 6
            for pit, bar in choices.barred.items():
                with pytest.raises(IllegalMoveError) as refusal:
                    game.play(pit)
                assert refusal.value.bar is bar
            for pit, lands in zip(choices.legal, choices.lands, strict=True):
                after = game.play(pit)
                assert after.last.path[-1] == lands
                assert choices.ends.get(pit) == (after.outcome and after.outcome.score)
                assert after.pits == acted_out(game.pits, after.last)
                assert sum(after.pits) + sum(after.stores) == 48
            game = game.play(dice.choice(choices.legal))
        assert game.taken_back(1).play(game.moves[-1]) == game
        assert LETTERS[game.last.pit] == game.moves[-1]


def acted_out(pits, move):
    pits = [
        0 if pit == move.pit else seeds + move.path.count(pit) for pit, seeds in enumerate(pits)
    ]
    return tuple(0 if pit in move.captured else seeds for pit, seeds in enumerate(pits))


def played_out(game):
    """The choices, found by playing every pit."""
    legal, lands, ends, barred = "", [], {}, {}
    for pit in "ABCDEF" if game.turn is SOUTH else "abcdef":
        try:
            after = game.play(pit)
        except IllegalMoveError as refusal:
            barred[pit] = refusal.bar
            continue
        legal += pit
        lands.append(after.last.path[-1])
        if after.outcome:
            ends[pit] = after.outcome.score
    return Choices(legal, lands, ends, barred)


def scattered_position(dice):
    """Few pits hold seeds, so that laps, starving and every ending are common."""
    seeds, pits = dice.choice([2, 3, 4, 13, 14, 16, 24, 40]), [0] * 12
    for pit in dice.choices(dice.sample(range(12), dice.randint(2, 8)), k=seeds):
        pits[pit] += 1
    south = (48 - seeds) // 2 - dice.randint(0, 1)
    return Position.of(pits, (south, 48 - seeds - south), dice.choice(list(Side)))


@pytest.mark.parametrize("rule_set", RuleSet)
def test_the_choices_are_those_found_by_playing_every_pit(rule_set):
    dice, reasons = random.Random(2), set()
    for _ in range(600):
        game = Game.new(rule_set, scattered_position(dice))
        while game.outcome is None and game.ply < 40:
            assert game.choices() == played_out(game), (write_fen(game.start), game.moves)
            game = game.play(dice.choice(game.legal()))
            reasons.add(game.outcome and game.outcome.reason)
    if rule_set is RuleSet.ABAPA:
        assert reasons >= {Reason.MAJORITY, Reason.NO_MOVE, Reason.REPETITION}
    else:
        assert reasons >= {Reason.MAJORITY, Reason.FEW_SEEDS}


def test_the_shortest_repetition_is_foreseen():
    start = Game.from_fen("1-0-0-0-0-0-1-0-0-0-0-0-23-23-S", RuleSet.ABAPA)
    assert start.play_all("AaBbCcDdEeF").choices().ends == {"f": (24, 24)}
