"""A match as the server holds it in memory: a value, which transitions replace and never change."""

from enum import StrEnum
from typing import Literal, Self

from msgspec import Struct

from engine.game import Game
from engine.outcome import Outcome
from engine.position import NORTH, SOUTH, Side
from games.matches.terms import DAY, MINUTE, SECOND, ChatMode, Millis, Origin, Status, TimeControl
from games.players.models import Player

TIME_FOR_A_FIRST_MOVE = MINUTE
MOST_REFUND: Millis = 500
"""The most network lag that is refunded for one move."""

_RELAY = Origin.RELAY
"""Each move asks for a seat, and a global is quicker to read than a member of an enum."""

Seat = Literal["south", "north", "both"]


class Person(Struct, frozen=True, gc=False, array_like=True):
    id: int
    name: str
    computer_level: int | None = None

    @classmethod
    def of(cls, player: Player) -> "Person":
        return cls(player.pk, player.name, player.computer_level)

    @classmethod
    def called(cls, name: str) -> "Person":
        """Somebody in an imported or relayed game. No player has their id."""
        return cls(0, name)


class Computer(Struct, frozen=True, gc=False):
    side: Side
    level: int


class OfferKind(StrEnum):
    DRAW = "draw"
    TAKEBACK = "takeback"
    REMATCH = "rematch"


class Offer(Struct, frozen=True, gc=False):
    kind: OfferKind
    by: Side


class Clock(Struct, frozen=True, gc=False, array_like=True):
    """The time that each side had when their clock last stopped.

    A running clock is stored as the match's deadline. One column therefore says when a match is
    due, and giving time back only moves that deadline.
    """

    control: TimeControl
    south: Millis
    north: Millis

    @classmethod
    def full(cls, control: TimeControl) -> Self:
        time = control.days * DAY if control.days else (control.initial or 0) * SECOND
        return cls(control, time, time)

    def of(self, side: Side) -> Millis:
        return self.south if side is SOUTH else self.north

    def showing(self, side: Side, time: Millis) -> "Clock":
        if side is SOUTH:
            return Clock(self.control, time, self.north)
        return Clock(self.control, self.south, time)

    def after_move(self, side: Side, left: Millis) -> "Clock":
        if self.control.days:
            return Clock.full(self.control)
        return self.showing(side, left + (self.control.increment or 0) * SECOND)


class LiveMatch(Struct, frozen=True, gc=False, array_like=True, kw_only=True):
    """The fields are described with their columns, in `games.matches.models.Match`."""

    id: str
    version: int = 0
    status: Status
    origin: Origin
    private: bool
    rated: bool = False
    host: int | None
    south: Person | None
    north: Person | None
    started_at: Millis
    game: Game
    times: str = ""
    moved_at: Millis
    board_version: int = 0
    clock: Clock | None
    deadline: Millis | None = None
    offer: Offer | None = None
    offer_version: int = 0
    pestering: tuple[int, int] = (0, 0)
    result: Outcome | None = None
    ended_at: Millis | None = None
    rematch: str | None = None
    series: tuple[float, float] = (0, 0)
    receipts: tuple[str, ...] = ()
    chat_mode: ChatMode | None = None
    first_move_seconds: int | None = None
    reserved_for: int | None = None
    declined: bool = False
    seat_moved: bool = False
    seated_since: tuple[Millis, Millis] = (0, 0)
    event: str = ""

    def player(self, side: Side) -> Person | None:
        return self.south if side is SOUTH else self.north

    def since(self, side: Side) -> Millis:
        return self.seated_since[side is not SOUTH]

    def seat_of(self, player: int | None) -> Seat | None:
        if self.origin is _RELAY:  # Its scorer moves for both sides, as at one device.
            return "both" if player is not None and player == self.host else None
        south = self.south is not None and self.south.id == player
        north = self.north is not None and self.north.id == player
        return "both" if south and north else "south" if south else "north" if north else None

    @property
    def is_listed(self) -> bool:
        """Whether the match appears in public lists, or will once it starts."""
        return not self.private and self.origin is not Origin.ONE_DEVICE

    @property
    def computer(self) -> Computer | None:
        if self.south and self.south.computer_level:
            return Computer(SOUTH, self.south.computer_level)
        if self.north and self.north.computer_level:
            return Computer(NORTH, self.north.computer_level)
        return None

    @property
    def awaits_computer(self) -> bool:
        """It is the computer's move, or an offer waits for its answer."""
        if (computer := self.computer) is None:
            return False
        is_its_turn = self.status is Status.PLAYING and self.game.turn is computer.side
        return is_its_turn or self.offer is not None

    @property
    def both_have_moved(self) -> bool:
        return len(self.game.moves) >= 2

    @property
    def is_timed_lobby_match(self) -> bool:
        """Only these matches time the first move and allow a claim against a player who has
        left."""
        return self.origin is Origin.SEEK and self.clock is not None and not self.clock.control.days

    def first_move_deadline(self, now: Millis) -> Millis | None:
        """The deadline while no clock runs, which is until both sides have moved."""
        if self.origin is not Origin.TOURNAMENT and not self.is_timed_lobby_match:
            return None
        if self.first_move_seconds:
            return now + self.first_move_seconds * SECOND
        days = self.clock.control.days if self.clock else None
        return now + (days * DAY if days else TIME_FOR_A_FIRST_MOVE)

    def clock_at(self, now: Millis) -> Clock | None:
        if self.clock is None or self.deadline is None or not self.both_have_moved:
            return self.clock
        return self.clock.showing(self.game.turn, max(0, self.deadline - now))

    @property
    def series_so_far(self) -> tuple[float, float]:
        """South's and North's points over a run of rematches, this match included."""
        south, north = self.series
        if self.result is None or self.seat_moved:
            return south, north
        share = {SOUTH: 1.0, NORTH: 0.0, None: 0.5}[self.result.winner]
        return south + share, north + 1 - share
