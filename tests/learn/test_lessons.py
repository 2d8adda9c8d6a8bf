"""Each lesson can be solved, and says only what the engine bears out."""

import json
import re

import pytest

from engine.errors import Bar
from engine.game import Game
from engine.outcome import Reason
from games.learn.lessons import lessons
from tests.support.clients import Browser

GAMES = {lesson.slug: Game.from_fen(lesson.fen) for lesson in lessons()}
SOLUTIONS = {
    "sowing": "C",
    "capturing": "F",
    "chains": "E",
    "lap": "E",
    "feeding": "D",
    "ending": "E",
}


@pytest.fixture(scope="module")
def answers(site):
    page = Browser(site).get("/lessons").text
    exercises = json.loads(re.search(r'id="exercises".*?>(.*?)</script>', page)[1])
    return {slug: exercise["answers"] for slug, exercise in exercises.items()}


def test_each_task_has_one_solution_and_every_pit_with_seeds_has_an_answer(answers):
    assert list(answers) == list(SOLUTIONS)
    for slug, game in GAMES.items():
        assert [pit for pit in answers[slug] if answers[slug][pit]["solved"]] == [SOLUTIONS[slug]]
        assert list(answers[slug]) == [pit for n, pit in enumerate("ABCDEF") if game.pits[n]]


@pytest.mark.parametrize(
    ("slug", "pit", "words"),
    [
        ("sowing", "C", "The seeds of C fell in D, E, F, a."),
        ("sowing", "F", "The seeds of F fell in a, b, c, d."),
        ("capturing", "A", "fell in B, and you never capture in your own row"),
        ("capturing", "C", "brought pit a to 5"),
        ("capturing", "E", "brought pit b to 1"),
        ("capturing", "F", "captured 3 seeds, from pit c."),
        ("chains", "D", "captured 5 seeds, from pits b, a."),
        ("chains", "E", "captured 7 seeds, from pits c, b, a."),
        ("chains", "F", "captured 2 seeds, from pit e."),
        ("lap", "D", "fell in E"),
        ("lap", "E", "captured 2 seeds, from pit a."),
        ("feeding", "A", "A would leave North with no seeds"),
        ("ending", "A", "captured nothing. With 13 seeds left, play goes on."),
        ("ending", "E", "left 11 seeds. You swept 8 and North 3, so you have 26 and North has 22."),
        ("ending", "F", "left 11 seeds. You swept 5 and North 6, so you have 23 and North has 25."),
    ],
)
def test_an_answer_says_what_the_move_did(answers, slug, pit, words):
    assert words in answers[slug][pit]["words"]


def test_the_lap_skips_its_own_pit_and_captures_one_that_was_empty():
    before = GAMES["lap"]
    move = before.play("E").last
    assert (move.path.count(4), move.path.count(6), len(set(move.path))) == (0, 2, 11)
    assert (before.pits[6], move.captured) == (0, (6,))


def test_north_has_nothing_and_the_rules_bar_every_pit_that_does_not_feed():
    game = GAMES["feeding"]
    assert not any(game.pits[6:])
    assert game.choices().barred == dict.fromkeys("ABCE", Bar.MUST_FEED) | {"F": Bar.EMPTY}
    assert game.play("D").outcome is None


def test_south_trails_and_two_pits_end_the_game_one_of_them_in_a_win():
    game = GAMES["ending"]
    assert game.stores == (16, 19)
    assert game.choices().ends == {"E": (26, 22), "F": (23, 25)}
    assert {game.play(pit).outcome.reason for pit in "EF"} == {Reason.FEW_SEEDS}
