"""Variations and their comments, read from OGN and written to it."""

import random

import pytest

from engine.game import ABAPA, Game, RuleSet
from engine.notation.judging import judged
from engine.notation.reading import read_ogn
from engine.notation.record import LONGEST_COMMENT, Doubt, Notice, Record
from engine.notation.writing import write_ogn
from engine.outcome import Outcome, Reason
from engine.position import START
from engine.tree import MOST_BYTES, MOST_MOVES, Tree, require_legal, tidied
from tests.support.games import long_game

STARTS = ["4-4-4-4-4-4-4-4-4-4-4-4-0-0-S", "4-4-4-4-4-4-4-4-4-4-4-4-0-0-N"]
STARTS += ["1-0-2-0-1-1-1-2-0-1-0-1-19-19-S"]
WORDS = ["good", "(or", "so)", "1.", "F", "24-24", "*", ";", '[Event "x"]', "#", "ɛyɛ", "<b>"]


def read(text):
    (transcript,) = read_ogn(text)
    return judged(transcript)


def wander(game, plies, chance):
    while game.ply < plies and game.legal():
        game = game.play(chance.choice(game.legal()))
    return game


def random_record(chance):
    opening = Game.from_fen(chance.choice(STARTS), chance.choice(list(RuleSet)))
    game = wander(opening, chance.choice([0, 1, 2, 9, 60]), chance)
    lines, comments = [game.moves], {}
    for _ in range(chance.randrange(25)):
        line = chance.choice(lines)
        fork = opening.after(line[: chance.randint(0, len(line))])
        lines.append(wander(fork, fork.ply + chance.randint(1, 8), chance).moves)
        if lines[-1] and chance.random() < 0.5:
            moves = lines[-1][: chance.randint(1, len(lines[-1]))]
            comments[moves] = " ".join(chance.choices(WORDS, k=chance.randint(1, 30)))
    outcome = game.outcome or Outcome(None, Reason.UNFINISHED, game.stores)
    own = {game.ply: "The end."} if game.moves else {}
    tree = tidied(Tree(lines, comments), game.moves)
    return Record(game.rule_set, game.start, game.moves, outcome, {}, own, tree)


@pytest.mark.parametrize("seed", range(5))
def test_any_tree_survives_writing_and_reading(seed):
    chance = random.Random(seed)
    for _ in range(100):
        record = random_record(chance)
        assert read(write_ogn(record)) == (record, [])


@pytest.mark.parametrize(
    ("text", "lines", "comments"),
    [
        ("1. F (1. A a (1... b 2. B) 2. C) (1. E) f", ["AaC", "AbB", "E"], {}),
        ("1. F f ({Or} 1... a {this}; one\n 2. B 24-24)", ["FaB"], {"Fa": "Or this one"}),
        ("1. F f (1... f 2. B e)", ["FfBe"], {}),
        ("1.F(1.Aa(1...b))f", ["Aa", "Ab"], {}),
        ("1. f1c2 (1. a1e1) a2d1", ["A"], {}),
        ("1. F () (1. F) f", [], {}),
    ],
)
def test_a_variation_replaces_the_move_before_it(text, lines, comments):
    record, notices = read(text)
    assert (record.moves, record.variations, notices) == ("Ff", Tree(lines, comments), [])


def test_a_variation_is_cut_short_at_an_illegal_move():
    record, notices = read("1. F (1. A a {Kept} 2. A (2. B) b {Lost} (2... c)) (1. a) f")
    assert (record.moves, record.variations) == ("Ff", Tree(["AaB"], {"Aa": "Kept"}))
    assert notices == [Notice(Doubt.ILLEGAL_VARIATION, 2, 3, "A")]


@pytest.mark.parametrize(("inside", "word"), [("a good move", "good"), ("{Hm}", "Hm"), ("3", "3")])
def test_a_variation_with_a_word_that_is_no_move_is_left_out(inside, word):
    record, notices = read(f"1. F f ({inside}) 2. B")
    assert (record.moves, record.variations) == ("FfB", Tree())
    assert notices == [Notice(Doubt.UNREAD_VARIATION, 1, 2, word)]


def test_a_long_comment_in_a_variation_is_cut():
    record, notices = read(f"1. F (1. A {{{'x' * 5000}}})")
    assert len(record.variations.comments["A"]) == LONGEST_COMMENT
    assert notices == [Notice(Doubt.LONG_COMMENTS, 1, 1)]


def test_variations_nest_deeper_than_python_recurses():
    record, notices = read("1. F " + "(1. A " * 3000 + "(1. B)" + ")" * 3000)
    assert (record.variations.lines, notices) == (["A", "B"], [])


def test_a_tree_that_nests_at_every_move_is_written_and_read_up_to_the_limit():
    opening = Game.new(ABAPA)
    game = opening.after(long_game(1500))
    asides = [
        before.moves + other[0]
        for before, pit in zip(opening.replay(game.moves), game.moves, strict=False)
        if (other := before.legal().replace(pit, ""))
    ]
    tree = tidied(Tree([*asides, game.moves]))
    require_legal(tree, opening)
    text = write_ogn(Record(game.rule_set, game.start, "", None, variations=tree))
    assert " ".join(text.split()).count(" )") == len(tree.lines) > 1000

    record, (notice,) = read(text)
    kept = record.variations
    assert (notice.doubt, kept.lines) == (Doubt.VARIATIONS, tree.lines[: len(kept.lines)])
    assert MOST_BYTES - 1500 < kept.size <= MOST_BYTES


def test_variations_beyond_the_limit_are_counted_and_the_game_is_kept():
    record, notices = read("1. F " + "(A)" * (MOST_MOVES + 7) + " f")
    assert (record.rule_set, record.start, record.moves) == (ABAPA, START, "Ff")
    assert notices == [Notice(Doubt.VARIATIONS, 7)]
