"""Reserving and moving seats, among random other transitions, with no server and no real time."""

import random
from collections import Counter

from msgspec.structs import replace

from engine.game import Game
from engine.position import Side
from games.core.refusal import Refusal
from games.live import creation, reseating, transitions
from games.live.match import Person
from games.live.messages import Move
from games.live.rows import only_the_board_changed
from games.matches.terms import DAY, Origin, Status, TimeControl

PEOPLE = [Person(id, f"Player {id}") for id in range(1, 6)]


def started(dice, origin=Origin.FRIEND, rated=False):
    control = dice.choice([None, TimeControl(days=1)])
    match = creation.paired(*PEOPLE[:2], origin, Game.new(), control, 0, rated)
    return replace(match, host=dice.choice([1, 2, None]))


def test_only_the_player_whom_a_match_is_reserved_for_ever_gets_its_seat():
    dice, seen = random.Random(14), Counter()
    for _ in range(1500):
        match, now = creation.reserved(started(dice), dice.choice(PEOPLE[:2]), 0), 0
        while match.status is Status.WAITING:
            now += dice.randrange(DAY)
            one, other = dice.sample(PEOPLE, 2)
            name, arguments = dice.choice(
                [
                    *[("join", (one, now))] * 3,
                    ("abort", (one.id,)),
                    ("withdraw", (one.id, now)),
                    ("hand_over", (one.id, other)),
                    ("expire", (now,)),
                ]
            )
            try:
                before, match = match, getattr(transitions, name)(match, *arguments)
            except Refusal:
                continue
            pair = {before.host, before.reserved_for}
            assert match is before or match.version == before.version + 1
            assert match.declined == (name == "abort" and one.id == before.reserved_for)
            if match.status is Status.WAITING:
                assert match.seat_of(match.host)
                assert match.reserved_for not in (None, match.host)
            elif match.status is Status.PLAYING:
                assert ({match.south.id, match.north.id}, match.reserved_for) == (pair, None)
                assert now < before.deadline + 500
            else:
                assert one.id in pair or now >= before.deadline
        seen[name, match.status] += 1
    assert {name for name, _status in seen} == {"join", "abort", "withdraw", "hand_over", "expire"}


def test_moving_a_seat_changes_that_seat_alone_and_never_gives_one_player_both():
    dice, seen = random.Random(15), Counter()
    for _ in range(200):
        origin, rated = dice.choice([Origin.FRIEND] * 4 + [Origin.SEEK]), dice.random() < 0.1
        match, now, was_moved = started(dice, origin, rated), 0, False
        for _ in range(40):
            now += dice.randrange(DAY // 8)
            side, (holder, heir) = dice.choice(list(Side)), dice.sample(PEOPLE, 2)
            before, roll = match, dice.random()
            try:
                if roll < 0.5:
                    match = reseating.move_seat(match, side, holder.id, heir, now)
                    assert reseating.move_seat(match, side, holder.id, heir, now + 1) is match
                    if match is not before:
                        assert (origin, rated, before.status) == (Origin.FRIEND, False, "playing")
                        assert (before.player(side), match.since(side)) == (holder, now)
                elif roll < 0.6 and was_moved:
                    match = reseating.return_seat(match, side, heir, 0)
                else:
                    match = played_on(dice, match, now)
                    continue
            except Refusal as refusal:
                seen[refusal.code] += 1
                continue
            if match is not before:
                was_moved = True
                check_reseating(before, match, side, heir)
        assert match.seat_moved == was_moved
        assert sum(match.series_so_far) == (match.result is not None and not was_moved)
        seen[match.status, was_moved] += 1
    assert seen.keys() >= {"seat_fixed", "link_spent", "own_opponent", "match_over"}
    assert seen.keys() >= {("finished", True), ("finished", False)}


def played_on(dice, match, now):
    mover = match.player(match.game.turn).id
    if match.status is not Status.PLAYING or dice.random() < 0.05:
        return transitions.resign(match, mover, now)
    move = Move(dice.choice(match.game.choices().legal), match.game.ply)
    return transitions.move(match, mover, move, now, 0)


def check_reseating(before, after, side, heir):
    assert after.version == before.version + 1
    assert after.seat_of(heir.id) == side
    assert after.player(side.opponent) == before.player(side.opponent)
    assert after.since(side.opponent) == before.since(side.opponent)
    assert after.host is None or after.seat_of(after.host)
    assert not only_the_board_changed(before, after)
    for field in ("status", "game", "clock", "deadline", "result"):
        assert getattr(after, field) == getattr(before, field)
