"""The whole state of a match, as it is sent to clients. docs/api.md describes each field."""

from msgspec import Struct

from engine.errors import Bar
from engine.game import NO_CHOICES, Move, RuleSet, paths_of
from engine.outcome import Outcome
from engine.position import Side
from games.live.match import Computer, LiveMatch, Offer
from games.live.permissions import May, may
from games.matches.terms import Millis, Origin, Status, TimeControl


class Named(Struct, gc=False):
    name: str


class Players(Struct, gc=False):
    south: Named | None
    north: Named | None


class ClockFace(Struct, gc=False):
    south: Millis
    north: Millis
    running: Side | None


class State(Struct, gc=False, tag="state", omit_defaults=True):
    id: str
    version: int
    rules: RuleSet
    status: Status
    ply: int
    moves: str
    pits: tuple[int, ...]
    stores: tuple[int, int]
    turn: Side
    legal: str
    lands: list[int]
    paths: list[tuple[int, ...]]
    ends: dict[str, tuple[int, int]]
    barred: dict[str, Bar]
    last: Move | None
    clock: ClockFace | None
    control: TimeControl | None
    offer: Offer | None
    result: Outcome | None
    players: Players
    origin: Origin
    private: bool
    rated: bool
    first_move_within: Millis | None
    rematch: str | None
    series: tuple[float, float]
    may: May
    computer: Computer | None
    declined: bool = False
    event: str = ""


def state_of(match: LiveMatch, now: Millis) -> State:
    game, clock, playing = match.game, match.clock_at(now), match.status is Status.PLAYING
    position, choices = game.position, game.choices() if playing else NO_CHOICES
    pits = position.pits
    time_left = max(0, match.deadline - now) if playing and match.deadline is not None else None
    running = position.turn if time_left is not None and match.both_have_moved else None
    return State(
        id=match.id,
        version=match.version,
        rules=game.rule_set,
        status=match.status,
        ply=len(game.moves),
        moves=game.moves,
        pits=pits,
        stores=position.stores,
        turn=position.turn,
        legal=choices.legal,
        lands=choices.lands,
        paths=paths_of(choices.legal, pits),
        ends=choices.ends,
        barred=choices.barred,
        last=game.last,
        clock=ClockFace(clock.south, clock.north, running) if clock else None,
        control=clock.control if clock else None,
        offer=match.offer,
        result=match.result,
        players=Players(
            Named(match.south.name) if match.south else None,
            Named(match.north.name) if match.north else None,
        ),
        origin=match.origin,
        private=match.private,
        rated=match.rated,
        first_move_within=None if running else time_left,
        rematch=match.rematch,
        series=match.series_so_far,
        may=may(match),
        computer=match.computer,
        declined=match.declined,
        event=match.event,
    )
