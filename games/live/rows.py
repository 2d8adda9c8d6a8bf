"""Converts a `LiveMatch` to the columns of its row, and back."""

from engine.notation.fen import write_fen
from engine.position import Side
from games.live.match import Clock, LiveMatch, Offer, OfferKind, Person
from games.matches.models import ACTIVITY_STEP, Match, clock_columns
from games.matches.terms import ChatMode, Origin, Status
from games.players.models import Player

Columns = dict[str, str | float | None]


def board_columns(match: LiveMatch) -> Columns:
    """What an ordinary move changes."""
    clock = match.clock
    return {
        "version": match.version,
        "board_version": match.board_version,
        "moves": match.game.moves,
        "times": match.times,
        "moved_at": match.moved_at,
        "south_time": clock.south if clock else 0,
        "north_time": clock.north if clock else 0,
        "deadline": match.deadline,
    }


def only_the_board_changed(before: LiveMatch, after: LiveMatch) -> bool:
    return (
        after.board_version == after.version
        and after.status is before.status
        and after.offer is before.offer
        and after.pestering is before.pestering
        and after.receipts is before.receipts
        and after.moved_at // ACTIVITY_STEP == before.moved_at // ACTIVITY_STEP
        and after.computer is None
    )


def changing_columns(match: LiveMatch) -> Columns:
    """Every column that a transition can change."""
    offer, result = match.offer, match.result
    return board_columns(match) | {
        "status": match.status,
        "private": match.private,
        "host_id": match.host,
        **_seat_columns(Side.SOUTH, match.south),
        **_seat_columns(Side.NORTH, match.north),
        "event": match.event,
        "reserved_for_id": match.reserved_for,
        "declined": match.declined,
        "seat_moved": match.seat_moved,
        "south_since": match.seated_since[0],
        "north_since": match.seated_since[1],
        "started_at": match.started_at,
        "offer_kind": offer.kind if offer else "",
        "offer_by": offer.by if offer else "",
        "offer_version": match.offer_version,
        "south_pestering": match.pestering[0],
        "north_pestering": match.pestering[1],
        "reason": result.reason if result else "",
        "winner": result.winner or "" if result else "",
        "south_score": result.score[0] if result else 0,
        "north_score": result.score[1] if result else 0,
        "ended_at": match.ended_at,
        "rematch_id": match.rematch,
        "active_at": match.moved_at - match.moved_at % ACTIVITY_STEP,
        "awaits_computer": match.awaits_computer,
        "receipts": " ".join(match.receipts),
    }


def _seat_columns(side: Side, person: Person | None) -> Columns:
    if person and not person.id:
        return {f"{side}_id": None, f"{side}_name": person.name}
    return {f"{side}_id": person.id if person else None, f"{side}_name": ""}


def row_of(match: LiveMatch) -> Match:
    return Match(
        id=match.id,
        origin=match.origin,
        rated=match.rated,
        rules=match.game.rule_set,
        start=write_fen(match.game.start),
        south_series=match.series[0],
        north_series=match.series[1],
        chat_mode=match.chat_mode,
        first_move_seconds=match.first_move_seconds,
        **clock_columns(match.clock.control if match.clock else None),
        **changing_columns(match),
    )


def _seated(player: Player | None, recorded_name: str) -> Person | None:
    if player:
        return Person(player.pk, recorded_name or player.name, player.computer_level)
    return Person.called(recorded_name) if recorded_name else None


def from_row(row: Match) -> LiveMatch:
    return LiveMatch(
        id=row.id,
        version=row.version,
        status=Status(row.status),
        origin=Origin(row.origin),
        private=row.private,
        rated=row.rated,
        host=row.host_id,
        south=_seated(row.south, row.south_name),
        north=_seated(row.north, row.north_name),
        started_at=row.started_at,
        game=row.opening.after(row.moves),
        times=row.times,
        moved_at=row.moved_at,
        board_version=row.board_version,
        clock=Clock(row.control, row.south_time, row.north_time) if row.control else None,
        deadline=row.deadline,
        offer=Offer(OfferKind(row.offer_kind), Side(row.offer_by)) if row.offer_kind else None,
        offer_version=row.offer_version,
        pestering=(row.south_pestering, row.north_pestering),
        result=row.result,
        ended_at=row.ended_at,
        rematch=row.rematch_id,
        series=(row.south_series, row.north_series),
        receipts=tuple(row.receipts.split()),
        chat_mode=ChatMode(row.chat_mode) if row.chat_mode else None,
        first_move_seconds=row.first_move_seconds,
        reserved_for=row.reserved_for_id,
        declined=row.declined,
        seat_moved=row.seat_moved,
        seated_since=(row.south_since, row.north_since),
        event=row.event,
    )
