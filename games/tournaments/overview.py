"""A tournament as everyone sees it. It is cached, since hundreds fetch each new version at once."""

from functools import lru_cache
from threading import Lock
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from engine.game import RuleSet
from games.core.refusal import Explanation
from games.matches.models import datetime_of, now
from games.matches.terms import ChatMode, Millis, Status, TimeControl
from games.players.models import Player
from games.tournaments.field import Field
from games.tournaments.models import Tournament
from games.tournaments.standings import ranks
from games.tournaments.terms import Remark, Result, State, System


class Board(Struct, frozen=True):
    south: str
    north: str | None
    game: str | None
    result: Result | None


class Standing(Struct, frozen=True):
    rank: int | None
    name: str
    points: float
    head_to_head: float
    sonneborn_berger: float
    state: State


class You(Struct, frozen=True):
    """A host who does not play has no name and no state. `game` is a match still in play."""

    name: str | None
    state: State | None
    game: str | None
    is_host: bool


class Overview(Struct, frozen=True):
    id: str
    version: int
    status: Status
    name: str
    host: str | None
    rules: RuleSet
    control: TimeControl | None
    system: System
    planned_rounds: int
    starts_at: str | None
    manual: bool
    private: bool
    chat: ChatMode
    first_move_seconds: int | None
    entries_open: bool
    bye_points: int
    next_round_at: str | None
    rounds: list[list[Board]]
    standings: list[Standing]
    next_round_in: Millis | None = None
    notice: Explanation | None = None
    you: You | None = None


class Glance(Struct, frozen=True):
    version: int
    status: Status
    state: State | None
    game: str | None


class _Shared(NamedTuple):
    overview: Overview
    people: dict[int | None, You]
    next_round_at: Millis | None
    remark: Remark | None
    figures: dict[str, int]


_building = Lock()


def overview(id: str, viewer: Player | None) -> Overview:
    shared, notice = _shared(id), None
    if shared.remark:
        notice = Explanation(shared.remark, str(shared.remark.label) % shared.figures)
    return replace(
        shared.overview,
        next_round_in=shared.next_round_at and max(0, shared.next_round_at - now()),
        notice=notice,
        you=shared.people.get(viewer.pk) if viewer else None,
    )


def glance(id: str, viewer: Player | None) -> Glance:
    seen = overview(id, viewer)
    state, game = (seen.you.state, seen.you.game) if seen.you else (None, None)
    return Glance(seen.version, seen.status, state, game)


def _shared(id: str) -> _Shared:
    version = Tournament.find(id).version
    with _building:  # Otherwise all who ask at once would each build it.
        return _built(id, version)


@lru_cache(maxsize=64)
def _built(id: str, _version: int) -> _Shared:
    tournament = Tournament.objects.select_related("host").get(id=id)
    field = Field(tournament)
    entries = {entry.id: entry for entry in field.entries}
    planned, remark = field.planned_rounds, Remark(tournament.remark) if tournament.remark else None
    figures = {"players": len(field.players), "most": planned, "rounds": tournament.rounds}
    if tournament.system == System.SWISS:
        if not remark and 0 < planned < tournament.rounds:
            remark = Remark.TOO_MANY_ROUNDS
        if not tournament.round:
            planned = tournament.rounds  # More may yet join.
    seen = Overview(
        id=id,
        version=tournament.version,
        status=Status(tournament.status),
        name=tournament.name,
        host=tournament.host.name if tournament.host else None,
        rules=RuleSet(tournament.rules),
        control=tournament.control,
        system=System(tournament.system),
        planned_rounds=planned,
        starts_at=_iso(tournament.starts_at),
        manual=tournament.manual,
        private=tournament.private,
        chat=ChatMode(tournament.chat_mode),
        first_move_seconds=tournament.first_move_seconds,
        entries_open=tournament.entries_open,
        bye_points=tournament.bye_points,
        next_round_at=_iso(tournament.next_round_at),
        rounds=[[] for _round in range(tournament.round)],
        standings=[
            Standing(rank, entries[one].name, *field.scores[one], State(entries[one].state))
            for one, rank in ranks(field.scores, field.unranked).items()
        ],
    )
    for round, south, north, match, result in field.meetings:
        names = entries[south].name, entries[north].name if north else None
        seen.rounds[round - 1].append(Board(*names, match, Result(result) if result else None))
    figures["played"] = tournament.round
    return _Shared(seen, _people(field), tournament.next_round_at, remark, figures)


def _people(field: Field) -> dict[int | None, You]:
    host = field.tournament.host_id
    games = {one: m.match for m in field.meetings if not m.result for one in (m.south, m.north)}
    return {host: You(None, None, None, is_host=True)} | {
        entry.player: You(entry.name, State(entry.state), games.get(entry.id), entry.player == host)
        for entry in field.entries
    }


def _iso(moment: Millis | None) -> str | None:
    return None if moment is None else datetime_of(moment).isoformat()
