import random
import sys
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from games.tournaments.pairing import Entrant, RoundRobin, Swiss, most_rounds, rounds_to_meet
from games.tournaments.standings import Meeting, ranks, scores


def newcomers(count):
    return [Entrant(number) for number in range(count)]


def played(field, pairs, dice):
    field = list(field)
    for south, north in pairs:
        if north is None:
            one = field[south]
            field[south] = replace(one, points=one.points + 1, byes=one.byes + 1)
            continue
        gain = dice.choice([0, 0, 0.5, 1, 1])
        for number, other, side, points in ((south, north, 1, gain), (north, south, -1, 1 - gain)):
            one = field[number]
            field[number] = replace(
                one, points=one.points + points, met=one.met | {other}, sides=(*one.sides, side)
            )
    return field


def placed(pairs):
    return sorted(number for pair in pairs for number in pair if number is not None)


def least_gap(field):
    """By trying every pairing: the least sum of squared differences in points, or None."""
    if not field:
        return 0
    first, *rest = field
    gaps = [
        (first.points - other.points) ** 2 + gap
        for other in rest
        if other.number not in first.met
        and (gap := least_gap([one for one in rest if one is not other])) is not None
    ]
    return min(gaps, default=None)


@settings(max_examples=60)
@given(st.integers(2, 70), st.integers(0, 10**6), st.sampled_from([0, 0.15]))
def test_everyone_present_is_placed_once_with_no_repeat_and_no_early_second_bye(size, seed, away):
    dice, field = random.Random(seed), newcomers(size)
    for round in range(min(7, size // 2)):
        present = [one for one in field if dice.random() >= away]
        pairs = Swiss(present, f"{seed} {round}").pairs()
        if away and not pairs:
            continue
        assert placed(pairs) == [one.number for one in present]
        for south, north in pairs:
            assert north not in field[south].met
            if north is None:
                assert field[south].byes == min(one.byes for one in present)
        assert sum(north is None for _south, north in pairs) == len(present) % 2
        field = played(field, pairs, dice)


@settings(max_examples=40)
@given(st.sampled_from([4, 6, 8, 10]), st.integers(0, 10**6))
def test_no_other_pairing_brings_points_closer_and_none_is_missed(size, seed):
    dice, field = random.Random(seed), newcomers(size)
    while pairs := Swiss(field, str(seed)).pairs():
        assert sum((field[a].points - field[b].points) ** 2 for a, b in pairs) == least_gap(field)
        field = played(field, pairs, dice)
    assert least_gap(field) is None


@pytest.mark.parametrize(("size", "rounds"), [(33, 5), (64, 6), (200, 8)])
def test_sides_balance(size, rounds):
    dice, field = random.Random(size), newcomers(size)
    for round in range(rounds):
        field = played(field, Swiss(field, str(round)).pairs(), dice)
    leans = [abs(sum(one.sides)) for one in field]
    assert max(leans) <= 2
    assert sum(lean <= 1 for lean in leans) >= 0.8 * size


@pytest.mark.parametrize("size", range(2, 9))
def test_a_small_swiss_is_not_paired_into_a_corner(size):
    for seed in range(15):
        dice, field = random.Random(seed), newcomers(size)
        for after in reversed(range(most_rounds(size))):
            pairs = Swiss(field, f"{seed} {after}", after).pairs()
            assert placed(pairs) == list(range(size))
            field = played(field, pairs, dice)
        assert Swiss(field, "one more").pairs() == []


def test_the_bye_goes_to_the_last_who_has_had_none():
    field = [Entrant(0, 2), Entrant(1, 1), Entrant(2, 1, byes=1), Entrant(3, 2), Entrant(4, 2)]
    assert Swiss(field, "").pairs()[-1] == (1, None)


@pytest.mark.parametrize("size", range(2, 21))
def test_in_a_round_robin_all_meet_once_in_the_fewest_rounds(size):
    dice, field, games = random.Random(size), newcomers(size), []
    rounds = size if size % 2 else size - 1
    for round in range(1, rounds + 1):
        assert rounds_to_meet(field) == rounds - round + 1
        pairs = RoundRobin(field, size, round).pairs()
        games += [tuple(sorted(pair)) for pair in pairs if pair[1] is not None]
        field = played(field, pairs, dice)
    assert sorted(games) == list(combinations(range(size), 2))
    assert all(one.byes == size % 2 and abs(sum(one.sides)) <= 1 for one in field)
    assert RoundRobin(field, size, rounds + 1).pairs() == []


def test_ties_go_by_head_to_head_and_then_by_sonneborn_berger():
    wins = [(2, 1), (1, 3), (1, 4), (2, 5), (3, 5), (3, 6), (4, 6)]
    meetings = [Meeting(1, winner, loser, "", "south") for winner, loser in wins]
    meetings += [Meeting(2, 7, None, None, "bye"), Meeting(2, 5, 6, "", "draw")]
    scored = scores(range(1, 8), meetings)
    assert [scored[one] for one in (1, 2, 3, 4, 7)] == [
        (2, 1, 3),
        (2, 1, 2.5),
        (2, 0, 1),
        (1, 0, 0.5),
        (1, 0, 0),
    ]
    assert list(ranks(scored).items()) == [(1, 1), (2, 2), (3, 3), (4, 4), (7, 5), (5, 6), (6, 6)]


def test_without_rustworkx_the_pairings_are_as_close(monkeypatch):
    monkeypatch.setitem(sys.modules, "rustworkx", None)
    dice, field = random.Random(1), newcomers(10)
    for round in range(4):
        pairs = Swiss(field, str(round)).pairs()
        assert placed(pairs) == list(range(10))
        assert sum((field[a].points - field[b].points) ** 2 for a, b in pairs) == least_gap(field)
        field = played(field, pairs, dice)
