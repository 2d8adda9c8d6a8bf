"""What a seated player may ask for. Transitions enforce it, and each state tells clients of it."""

from functools import cache
from typing import Literal, get_args

from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from engine.position import NORTH, SOUTH, Side
from games.core.refusal import Refusal
from games.live.match import LiveMatch
from games.matches.terms import Origin, Status
from games.players.names import NAMELESS

Request = Literal["abort", "resign", "claim", "draw", "takeback", "rematch"]


class May(Struct, frozen=True, gc=False):
    south: tuple[Request, ...]
    north: tuple[Request, ...]


class Facts(Struct, frozen=True, gc=False):
    """All that the answer depends on. There are few combinations, so the answers are cached."""

    status: Status
    origin: Origin
    rated: bool
    first_plies: int
    turn: Side
    at_one_device: bool
    is_claimable: bool
    has_rematch: bool
    has_deleted_player: bool


def may(match: LiveMatch) -> May:
    return _may(_facts(match))


def require(match: LiveMatch, side: Side, request: Request) -> None:
    if refusal := _refusal(_facts(match), side, request):
        raise refusal


def unless_playing(status: Status) -> Refusal | None:
    if status is Status.PLAYING:
        return None
    if status is Status.WAITING:
        return Refusal("not_started", _("The match starts when both seats are taken."))
    return Refusal("match_over", _("The match is over."))


def _facts(match: LiveMatch) -> Facts:
    game = match.game
    return Facts(
        match.status,
        match.origin,
        match.rated,
        min(len(game.moves), 2),
        game.position.turn,
        match.south == match.north,
        match.is_timed_lobby_match,
        match.rematch is not None,
        match.result is not None and _has_deleted_player(match),
    )


def _has_deleted_player(match: LiveMatch) -> bool:
    return any(person is None or person.name == NAMELESS for person in (match.south, match.north))


@cache
def _may(facts: Facts) -> May:
    south, north = (
        tuple(each for each in get_args(Request) if not _refusal(facts, side, each))
        for side in (SOUTH, NORTH)
    )
    return May(south, north)


def _refusal(facts: Facts, side: Side, request: Request) -> Refusal | None:
    in_tournament = facts.origin is Origin.TOURNAMENT
    is_relayed = facts.origin is Origin.RELAY
    # At one device, a takeback is for whoever has just moved.
    is_alone = facts.at_one_device or is_relayed
    has_moved = facts.first_plies >= (2 if side is facts.turn and not is_alone else 1)
    match request:
        case "rematch" if in_tournament:
            return Refusal("in_tournament", _("A tournament's match has no rematch."))
        case "rematch" if facts.status is not Status.FINISHED:
            return Refusal("not_finished", _("A rematch can follow only a finished match."))
        case "rematch" if facts.has_rematch:
            return Refusal("rematch_started", _("The rematch has already started."))
        case "rematch" if facts.has_deleted_player:
            return Refusal("player_deleted", _("Your opponent has deleted their account."))
        case "rematch":
            return None
        case "takeback" if facts.rated or in_tournament:
            message = _("There are no takebacks in a rated or tournament match.")
            return Refusal("no_takebacks", message)
        case "takeback" if is_relayed and facts.status is Status.FINISHED and not facts.has_rematch:
            return None  # It may be a slip of the scorer's that ended the game.
        case "abort" if facts.status is Status.WAITING:
            return None
        case _ if facts.status is not Status.PLAYING:
            return unless_playing(facts.status)
        case "resign" | "draw" if is_relayed:
            return Refusal("relayed", _("In a relayed game, the scorer records the result."))
        case "takeback" if not has_moved:
            return Refusal("no_move_yet", _("You have no move to take back."))
        case "abort" if in_tournament:
            return Refusal("in_tournament", _("A tournament's match cannot be aborted."))
        case "abort" if facts.first_plies == 2:
            return Refusal("too_late", _("Both sides have moved. You can resign or offer a draw."))
        case "claim" if not facts.is_claimable:
            message = _("A win can be claimed only from a lobby opponent, with a clock in minutes.")
            return Refusal("cannot_claim", message)
    return None
