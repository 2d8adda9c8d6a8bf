"""The transitions of an invite whose host only watches, when a player goes."""

from engine.game import Game
from games.live.creation import new_match
from games.live.match import Person
from games.live.transitions import hand_over, join, withdraw
from games.matches.terms import Status

TEACHER, PUPIL, MEMBER = Person(1, "Teacher"), Person(2, "Pupil"), Person(3, "Member")


def invite():
    return join(new_match(TEACHER, "none", Game.new(), None, False, 0), PUPIL, 0)


def test_whoever_leaves_anothers_invite_frees_the_seat():
    match = withdraw(invite(), PUPIL.id, 0)
    assert (match.status, match.south) == (Status.WAITING, None)


def test_a_match_goes_on_when_its_host_leaves():
    match = join(invite(), MEMBER, 0)
    assert withdraw(match, TEACHER.id, 0) is match


def test_a_host_can_hand_over_to_a_player_and_doing_so_twice_changes_nothing():
    match = hand_over(invite(), TEACHER.id, PUPIL)
    assert (match.host, match.south, match.north) == (PUPIL.id, PUPIL, None)
    assert hand_over(match, TEACHER.id, PUPIL) is match
