"""What players and time can do to a match.

Each transition takes a match and the time, and returns the next match or raises a refusal.
None touches a database, a socket or a real clock.
"""

from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from engine.game import Game
from engine.outcome import Outcome, Reason
from engine.position import NORTH, SOUTH, Side
from games.core.refusal import Refusal
from games.live import permissions
from games.live.match import MOST_REFUND, Clock, LiveMatch, Offer, OfferKind, Person
from games.live.messages import Move
from games.matches.judging import played
from games.matches.terms import SECOND, Millis, Origin, Status

TIME_TO_COME_BACK = 40 * SECOND

Absences = Callable[[Side, Millis], Millis]
"""How long a side has been away, at some moment."""


def join(match: LiveMatch, person: Person, now: Millis) -> LiveMatch:
    if match.seat_of(person.id):
        return match
    require_free_seat(match, person.id, now)
    if match.south is None and match.north is None:
        return changed(match, south=person)
    return changed(
        match,
        south=match.south or person,
        north=match.north or person,
        reserved_for=None,
        status=Status.PLAYING,
        started_at=now,
        moved_at=now,
        deadline=None,
    )


def move(match: LiveMatch, player: int | None, move: Move, now: Millis, lag: Millis) -> LiveMatch:
    side = side_of(match, player)
    require_playing(match)
    if move.ply != match.game.ply or (
        move.version is not None and move.version < match.board_version
    ):
        raise Refusal("stale", _("The board has changed since that move was made."))
    if side is not match.game.turn:
        raise Refusal("not_your_turn", _("It is not your turn."))

    made_at = max(now - min(lag, MOST_REFUND), match.moved_at)
    clock = match.clock
    if match.deadline is not None:
        if made_at >= match.deadline:
            return _overdue(match, now)
        if clock is not None and match.both_have_moved:
            clock = clock.after_move(side, match.deadline - made_at)

    game = played(match.game, move.pit)
    # A draw stays on offer until the other side moves. Any move ends a takeback's offer.
    offer = match.offer
    if offer is not None and not (offer.kind is OfferKind.DRAW and offer.by is side):
        offer = None
    times = f"{match.times}{made_at - match.moved_at} "
    match = with_board(match, game, times, clock, offer, now)
    return match if game.outcome is None else ended(match, game.outcome, now)


def resign(match: LiveMatch, player: int | None, now: Millis) -> LiveMatch:
    side = side_of(match, player)
    permissions.require(match, side, "resign")
    return decided(match, side.opponent, Reason.RESIGNATION, now)


def abort(match: LiveMatch, player: int | None) -> LiveMatch:
    """Cancel or decline an invite, or call off a match that has hardly begun."""
    if _may_end_invite(match, player):
        return replace(aborted(match), declined=player == match.reserved_for)
    permissions.require(match, side_of(match, player), "abort")
    return aborted(match)


def claim(match: LiveMatch, player: int | None, away: Absences, now: Millis) -> LiveMatch:
    """Win against an opponent who has left."""
    side = side_of(match, player)
    permissions.require(match, side, "claim")
    if away(side.opponent, now) < TIME_TO_COME_BACK:
        raise Refusal("cannot_claim", _("Your opponent has 40 seconds to come back."))
    if not match.both_have_moved:
        return aborted(match)
    return decided(match, side, Reason.ABANDONMENT, now)


def forfeit(match: LiveMatch, side: Side, now: Millis) -> LiveMatch:
    """For a tournament's player who does not come, or is taken out of it."""
    require_playing(match)
    return decided(match, side.opponent, Reason.FORFEIT, now)


def void(match: LiveMatch, now: Millis) -> LiveMatch:
    """For a match whose tournament or scorer has gone. It keeps its moves, and has no result."""
    require_playing(match)
    return decided(match, None, Reason.UNFINISHED, now)


def is_referred(match: LiveMatch) -> bool:
    """Whether South missed the first move, and the tournament has yet to rule on it."""
    is_unbegun = match.status is Status.PLAYING and not match.game.moves
    return match.origin is Origin.TOURNAMENT and is_unbegun and match.deadline is None


def rule_on_no_show(match: LiveMatch, north_came: bool, now: Millis) -> LiveMatch:
    if not is_referred(match):
        return match
    return forfeit(match, SOUTH, now) if north_came else aborted(match)


def expire(match: LiveMatch, now: Millis) -> LiveMatch:
    """End what is past its deadline, allowing for a move that is still on its way."""
    if match.deadline is None or now < match.deadline + MOST_REFUND:
        return match
    return _overdue(match, now)


def unlist(match: LiveMatch, player: int | None) -> LiveMatch:
    side_of(match, player)  # It refuses a spectator.
    if match.private:
        return match
    if match.rated:
        raise Refusal("rated", _("A rated game cannot be unlisted."))
    return changed(match, private=True)


def rename(match: LiveMatch, person: Person) -> LiveMatch:
    return _reseated(match, person.id, person)


def hand_over(match: LiveMatch, player: int, heir: Person) -> LiveMatch:
    """Give a player's seat and their invite to another, who never comes to face themselves."""
    if match.status is Status.WAITING and match.reserved_for is not None:
        if {player, heir.id} == {match.host, match.reserved_for}:
            return aborted(match)
        if player == match.reserved_for:
            return changed(match, reserved_for=heir.id)
    is_seated = match.seat_of(player) is not None
    if not (is_seated or match.host == player) or (is_seated and match.seat_of(heir.id)):
        return match
    host = heir.id if match.host == player else match.host
    return replace(_reseated(match, player, heir), host=host)


def withdraw(match: LiveMatch, player: int, now: Millis) -> LiveMatch:
    """Take a player who is leaving for good out of a match: cancel, abort or resign it."""
    match, seat = expire(match, now), match.seat_of(player)
    if _may_end_invite(match, player):
        return aborted(match)
    if match.status is Status.WAITING and seat:
        return _reseated(match, player, None)
    if match.status is not Status.PLAYING or seat is None:
        return match
    if match.origin is Origin.RELAY and match.both_have_moved:
        return void(match, now)
    if match.both_have_moved or match.origin is Origin.TOURNAMENT:
        return resign(match, player, now)
    return aborted(match)


# The steps that transitions are made of.


def side_of(match: LiveMatch, player: int | None) -> Side:
    """The side that a player acts for, which at one device is the side to move."""
    seat = match.seat_of(player)
    if seat is None:
        raise Refusal("not_seated", _("You are watching this match, not playing in it."), 403)
    return SOUTH if seat == "south" else NORTH if seat == "north" else match.game.turn


def require_playing(match: LiveMatch) -> None:
    if refusal := permissions.unless_playing(match.status):
        raise refusal


def require_free_seat(match: LiveMatch, player: int | None, now: Millis) -> None:
    if expire(match, now).status is Status.ABORTED:
        raise Refusal("match_over", _("This invite was cancelled or has expired."))
    if match.status is not Status.WAITING:
        raise Refusal("match_full", _("Both seats are taken, but you can watch."))
    if match.reserved_for not in (None, player):
        raise Refusal("reserved", _("This seat is kept for someone else, but you can watch."), 403)


def changed(match: LiveMatch, **changes: Any) -> LiveMatch:
    return replace(match, version=match.version + 1, **changes)


def with_board(
    match: LiveMatch, game: Game, times: str, clock: Clock | None, offer: Offer | None, now: Millis
) -> LiveMatch:
    """Put a game on the board, and start the clock of its side to move once both have moved."""
    version = match.version + 1
    if len(game.moves) < 2:
        deadline = match.first_move_deadline(now)
    else:
        deadline = None if clock is None else now + clock.of(game.turn)
    return replace(
        match,
        version=version,
        board_version=version,
        game=game,
        times=times,
        moved_at=now,
        clock=clock,
        deadline=deadline,
        offer=offer,
        offer_version=match.offer_version if offer is match.offer else version,
    )


def decided(match: LiveMatch, winner: Side | None, reason: Reason, now: Millis) -> LiveMatch:
    return ended(changed(match), Outcome(winner, reason, match.game.stores), now)


def ended(match: LiveMatch, result: Outcome, now: Millis) -> LiveMatch:
    return replace(
        match,
        status=Status.FINISHED,
        result=result,
        ended_at=now,
        clock=match.clock_at(now),
        deadline=None,
        offer=None,
        pestering=(0, 0),
    )


def _may_end_invite(match: LiveMatch, player: int | None) -> bool:
    is_theirs = player is not None and player in (match.host, match.reserved_for)
    return is_theirs and match.status is Status.WAITING


def _overdue(match: LiveMatch, now: Millis) -> LiveMatch:
    if match.both_have_moved:
        return decided(match, match.game.turn.opponent, Reason.TIMEOUT, now)
    if match.origin is not Origin.TOURNAMENT:
        return aborted(match)
    if match.game.moves:
        return forfeit(match, match.game.turn, now)
    return changed(match, deadline=None)  # See `is_referred`.


def aborted(match: LiveMatch) -> LiveMatch:
    return changed(match, status=Status.ABORTED, deadline=None, offer=None)


def _reseated(match: LiveMatch, player: int, person: Person | None) -> LiveMatch:
    south, north = (
        person if seated and seated.id == player else seated
        for seated in (match.south, match.north)
    )
    return changed(match, south=south, north=north)
