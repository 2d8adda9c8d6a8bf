from collections import defaultdict
from random import Random

import pytest

from engine.computer import analysis, calibration, story
from engine.computer.analysis import analyse, judge, sketch
from engine.computer.grading import accuracy, chance_at
from engine.computer.player import choose, hint, pit_values
from engine.computer.results import CauseKind, Grade, Line, Verdict
from engine.computer.searcher import searcher_for
from engine.computer.tables import Tables
from engine.game import ABAPA, Game
from engine.position import NORTH, SOUTH

# F captures the two seeds that South needs.
RACE = Game.from_fen("1-0-0-1-0-1-1-0-0-0-0-1-23-20-S", ABAPA)


def verdict_on(*margins, winners=(None,) * 6):
    """On A at the start, if the pits from A on were worth these margins."""
    lines = {
        pit: Line(pit, seeds, winner, 9)
        for pit, seeds, winner in zip("ABCDEF", margins, winners, strict=False)
    }
    return judge(Game.new(), "A", lines)


def test_a_missed_capture_is_a_blunder_with_its_cause():
    # F would take ten seeds.
    game = Game.from_fen("4-4-4-4-4-5-1-1-1-1-1-6-6-6-S").play_all("Ae")
    told = []
    found = analyse(game, 1, lambda *progress: told.append(progress))
    missed = found.verdicts[0]
    assert (missed.played, missed.best, missed.line[0], missed.is_mistake) == ("A", "F", "F", True)
    cause = missed.cause
    assert (cause.kind, cause.captured, cause.pits) == (CauseKind.MISSED, 10, "abcde")
    assert found.standing - missed.standing == pytest.approx(missed.lost)
    assert told == [(1, 2), (2, 2)]


def test_a_winning_move_loses_nothing():
    (verdict,) = analyse(RACE.play("F"), 0.05).verdicts
    assert (verdict.lost, verdict.best, verdict.standing, verdict.chance) == (0, "F", 5, 1)


def test_the_grade_follows_the_chance_that_is_given_up():
    grades = [verdict_on(-seeds / 2, seeds / 2).grade for seeds in (1, 4, 8, 16)]
    assert grades == [None, Grade.SLIP, Grade.MISTAKE, Grade.BLUNDER]
    assert 0.5 < chance_at(Game.new(ABAPA), 2) < chance_at(RACE, 2)


def test_nothing_is_flagged_in_a_game_already_decided():
    assert verdict_on(22, 40).grade is verdict_on(-40, -22).grade is None
    assert verdict_on(-30, -2, winners=(NORTH, NORTH)).grade is None
    assert verdict_on(2, 30, winners=(SOUTH, SOUTH)).best == "A"
    assert verdict_on(4, 4, winners=(None, SOUTH)).grade is None
    assert verdict_on(-1, 2, winners=(None, SOUTH)).grade is Grade.BLUNDER


def test_an_only_move_is_praised_when_every_other_was_a_blunder():
    assert verdict_on(0, -14, -20).is_only_move
    assert not verdict_on(0, -14, -9).is_only_move
    assert not verdict_on(0).is_only_move


def test_accuracy_counts_only_the_choices_that_mattered():
    sharp, idle = {"A": 0, "B": 0.5}, {"A": 0, "B": 0.01}
    assert accuracy([("A", sharp), ("B", sharp), *[("A", idle)] * 9]) == 50
    assert accuracy([("B", idle)]) is None


def test_the_turning_points_are_the_three_worst_errors_in_order():
    def points(*errors):
        made = [Verdict("A", 0, 0, "B", "B", chance_lost=lost, grade=one) for lost, one in errors]
        return story.turning_points(made)

    slip, mistake, blunder = (0.1, Grade.SLIP), (0.2, Grade.MISTAKE), (0.5, Grade.BLUNDER)
    assert points(blunder, slip, (0.17, Grade.MISTAKE), mistake, blunder) == [0, 3, 4]
    assert points(slip, mistake) == [1]
    assert points((0, None), slip) == [1]


def test_a_game_gets_the_same_verdicts_whatever_is_searched_before_or_between(rule_set):
    game = calibration.self_played(rule_set, 4, 4, Random(2))
    game = game.taken_back(max(0, game.ply - 24))
    first = analyse(game, 0.5)

    def interrupt(_done, _plies):
        choose(game.taken_back(3), 7)
        hint(Game.new(rule_set), 0.001)

    assert analyse(game, 0.5, interrupt) == first


def test_an_analysis_waits_for_tables_that_are_not_yet_built(monkeypatch):
    unbuilt = Tables(5, folder=None)
    monkeypatch.setattr(analysis, "tables", unbuilt)
    monkeypatch.setattr(searcher_for(ABAPA), "_tables", unbuilt)
    (verdict,) = analyse(RACE.play("A"), 0).verdicts
    assert (verdict.lines["A"].winner, verdict.lines["A"].depth) == (SOUTH, 1)


def test_a_slip_has_had_a_second_look_and_a_mistake_a_third(monkeypatch):
    game = calibration.self_played(ABAPA, 2, 2, Random(3))
    game, looks = game.taken_back(max(0, game.ply - 30)), defaultdict(list)

    def noting(game, seconds):
        looks[game.ply].append(seconds)
        return pit_values(game, seconds)

    monkeypatch.setattr(analysis, "pit_values", noting)
    told = []
    verdicts = analyse(game, 0.4, lambda done, _plies: told.append(done)).verdicts
    assert told == [*range(1, game.ply + 1)]
    assert {Grade.SLIP, Grade.MISTAKE} <= {verdict.grade for verdict in verdicts}
    for ply, verdict in enumerate(verdicts):
        assert len(looks[ply]) >= 1 + bool(verdict.grade) + verdict.is_mistake
        assert looks[ply] == sorted(set(looks[ply]))
        if verdict.grade:
            first_look = pit_values(game.taken_back(game.ply - ply), looks[ply][0])
            assert verdict.lines[verdict.played].depth > first_look[verdict.played].depth


def test_with_no_budget_every_move_is_still_judged(random_games):
    *_, game = random_games(1)
    verdicts = analyse(game, 0).verdicts
    assert "".join(verdict.played for verdict in verdicts) == game.moves
    for ply, verdict in enumerate(verdicts):
        assert game.taken_back(game.ply - ply).play_all(verdict.line).moves[ply] == verdict.best


def test_a_sketch_follows_the_game_and_accuses_nobody():
    game = Game.from_fen("4-4-4-4-4-5-1-1-1-1-1-6-6-6-S").play_all("Ae")
    drawn = sketch(game)
    assert drawn.standing > drawn.verdicts[0].standing
    assert [(one.grade, one.lost) for one in drawn.verdicts] == [(None, 0)] * 2


def test_the_fit_recovers_the_spread_that_made_its_samples():
    def points(margin, seeds):
        return 1 / (1 + 2.718282 ** (-margin / (2 + 0.1 * seeds)))

    samples = [(lead, seeds, points(lead, seeds)) for lead in range(-9, 9) for seeds in (12, 40)]
    assert calibration.fit(samples) == (2, 0.1)
