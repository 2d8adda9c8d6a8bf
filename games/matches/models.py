"""The stored match: its start, its moves and its result. Boards are derived from these."""

import time
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, models
from django.urls import reverse
from msgspec.structs import asdict

from engine.game import Game, RuleSet
from engine.notation.fen import read_fen
from engine.outcome import Outcome, Reason
from engine.position import Side
from games.core.refusal import no_such_match
from games.core.statements import Blank, Statement, composed_once
from games.matches.indexes import INDEXES
from games.matches.signals import match_found
from games.matches.terms import (
    MINUTE,
    RULE_SET_NAMES,
    ChatMode,
    Millis,
    Origin,
    Status,
    TimeControl,
)
from games.players.models import Player

ID_LENGTH = 12
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
ACTIVITY_STEP = 5 * MINUTE
EXHIBITION_MOVES = "FfDdFbCdFcCdEcBaDaAfCcDbFaBfEaFaDbEdCeFf"
"""What `engine.computer.player.choose` once played at levels 8 and 7. It is kept here since a new
site's engine is still compiling when its first visitor comes."""

_read_start = lru_cache(read_fen)
"""Nearly every match has the same."""


def now() -> Millis:
    return time.time_ns() // 1_000_000


def datetime_of(moment: Millis) -> datetime:
    # Not `fromtimestamp`: an imported game may be from before 1970, which Windows refuses.
    return EPOCH + timedelta(milliseconds=moment)


def could_be_an_id(text: str) -> bool:
    return text.isascii() and text.isalnum()


class Timed(models.Model):
    """The columns of a time control."""

    clock_initial = models.IntegerField(null=True)
    clock_increment = models.IntegerField(null=True)
    clock_days = models.IntegerField(null=True)

    class Meta:
        abstract = True

    @property
    def control(self) -> TimeControl | None:
        if self.clock_initial is None and self.clock_days is None:
            return None
        return TimeControl(self.clock_initial, self.clock_increment, self.clock_days)


def clock_columns(control: TimeControl | None) -> dict[str, int | None]:
    """For making or finding a `Timed` row."""
    parts = asdict(control or TimeControl())
    return {f"clock_{part}": value for part, value in parts.items()}


class Match(Timed):
    """While a match is unfinished, only `games.live.store` writes its row."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH)
    version = models.IntegerField(default=0)
    status = models.CharField(max_length=10, choices=Status)
    origin = models.CharField(max_length=12, choices=Origin)
    private = models.BooleanField(default=False)
    rated = models.BooleanField(default=False)
    chat_mode = models.CharField(max_length=8, choices=ChatMode, null=True)
    first_move_seconds = models.IntegerField(null=True, help_text="Null for the usual time.")
    host = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    south = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+", db_index=False)
    north = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+", db_index=False)
    # An invite that only this player can accept. It is cleared once they have.
    reserved_for = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", db_index=False
    )
    declined = models.BooleanField(default=False, help_text="By the player it was reserved for.")
    seat_moved = models.BooleanField(default=False, help_text="It counts in no score of the pair.")
    south_since = models.BigIntegerField(default=0, help_text="When the seat came by a link.")
    north_since = models.BigIntegerField(default=0)
    # An imported or relayed match has only its players' names. Its host imported or scores it.
    south_name = models.TextField(default="")
    north_name = models.TextField(default="")
    event = models.TextField(default="", db_default="", help_text="Where a relayed game is played.")
    started_at = models.BigIntegerField(help_text="For an invite, when it was made.")

    rules = models.CharField(max_length=8, choices=RULE_SET_NAMES)
    start = models.CharField(max_length=48, help_text="The first position, as FEN.")
    moves = models.TextField(default="")
    times = models.TextField(default="", help_text="Each move's milliseconds, and a space.")
    moved_at = models.BigIntegerField(help_text="When the board last changed.")
    board_version = models.IntegerField(default=0, help_text="The version that changed it.")

    south_time = models.BigIntegerField(default=0)
    north_time = models.BigIntegerField(default=0)
    deadline = models.BigIntegerField(null=True, help_text="When the clock or the invite runs out.")

    offer_kind = models.CharField(max_length=10, default="")
    offer_by = models.CharField(max_length=5, default="")
    offer_version = models.IntegerField(default=0, help_text="The version that changed the offer.")
    receipts = models.TextField(default="", help_text="The latest actions, as player:ref.")
    south_pestering = models.IntegerField(default=0)
    north_pestering = models.IntegerField(default=0)

    reason = models.CharField(max_length=12, default="")
    winner = models.CharField(max_length=5, default="", help_text="Blank for a draw.")
    south_score = models.SmallIntegerField(default=0)
    north_score = models.SmallIntegerField(default=0)

    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    south_series = models.FloatField(default=0, help_text="Points from the matches before.")
    north_series = models.FloatField(default=0)

    # Jobs and lists find matches by these. An ordinary move sets none, so it rewrites no index.
    active_at = models.BigIntegerField(default=0, help_text="moved_at, rounded down.")
    awaits_computer = models.BooleanField(default=False)
    ended_at = models.BigIntegerField(null=True, help_text="Not known for all that 0.1.0 stored.")
    settled = models.BooleanField(default=False, help_text="Its players' ratings have changed.")
    explored = models.BooleanField(default=False, help_text="The opening explorer has counted it.")

    class Meta:
        db_table = "matches"
        indexes = INDEXES

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.id])

    @classmethod
    def find(cls, id: str) -> "Match":
        """The match with its players, or a refusal."""
        for match in matches_in(_with_id(id)) if could_be_an_id(id) else ():
            match_found.send(cls, match=match)
            return match
        raise no_such_match()

    @property
    def is_exhibition(self) -> bool:
        """The computer's game against itself, which Watch stores as an import with no owner.

        `oware import` stores such imports too, of people's games.
        """
        is_unowned = self.origin == Origin.IMPORT and self.host_id is None
        return is_unowned and self.moves == EXHIBITION_MOVES

    @property
    def opening(self) -> Game:
        """The game before its first move."""
        return Game.new(RuleSet(self.rules), _read_start(self.start))

    @property
    def turn(self) -> Side:
        first = _read_start(self.start).turn
        return first.opponent if len(self.moves) % 2 else first

    def player(self, side: Side) -> Player | None:
        return self.south if side is Side.SOUTH else self.north

    @property
    def result(self) -> Outcome | None:
        if self.status != Status.FINISHED:
            return None
        winner = Side(self.winner) if self.winner else None
        return Outcome(winner, Reason(self.reason), (self.south_score, self.north_score))

    @property
    def started(self) -> datetime:
        return datetime_of(self.started_at)


# `select_related`, for a query that is composed once. A player's other fields load when asked for.

_OF_A_MATCH = [field.attname for field in Match._meta.concrete_fields]
_OF_A_PLAYER = ["id", "name", "username", "is_active", "computer_level"]  # In the model's order.
_SEATS = ["south", "north", "reserved_for"]


def with_players(matches: models.QuerySet[Match]) -> models.QuerySet[Match, Any]:
    joined = [f"{seat}__{column}" for seat in _SEATS for column in _OF_A_PLAYER]
    return matches.values_list(*_OF_A_MATCH, *joined)


def matches_in(statement: Statement) -> list[Match]:
    """Reads the rows of a query that `with_players` made."""
    matches = []
    for row in statement.rows():
        match = Match.from_db(DEFAULT_DB_ALIAS, _OF_A_MATCH, row[: len(_OF_A_MATCH)])
        for place, seat in enumerate(_SEATS):
            cells = row[len(_OF_A_MATCH) + place * len(_OF_A_PLAYER) :][: len(_OF_A_PLAYER)]
            if cells[0] is not None:
                setattr(match, seat, Player.from_db(DEFAULT_DB_ALIAS, _OF_A_PLAYER, cells))
        matches.append(match)
    return matches


@composed_once
def _with_id(id: Blank) -> models.QuerySet[Match, Any]:
    return with_players(Match.objects.filter(id=id))
