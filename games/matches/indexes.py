"""The indexes of the table of matches, and the conditions that lead a query to a partial one.

None but `matches_due` holds a column that a move changes, and a new invite enters only the index
of the seat that it fills.
"""

from typing import Any

from django.db.models import F, Index, Q, Value

from games.matches.terms import Origin, Status


class Word(Value):
    """A literal in the SQL, since SQLite chooses a partial index before it sees the parameters."""

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[()]]:
        assert self.value.isidentifier()
        return f"'{self.value}'", ()


PUBLIC = Q(private=False) & ~Q(origin=Word(Origin.ONE_DEVICE.value))
PUBLIC_IN_PLAY = PUBLIC & Q(status=Word(Status.PLAYING.value))
PUBLIC_FINISHED = PUBLIC & Q(status=Word(Status.FINISHED.value))
UNEXPLORED = PUBLIC_FINISHED & Q(explored=False)
UNLISTED_SINCE_EXPLORED = Q(explored=True, private=True)
UNSETTLED = Q(rated=True, settled=False, ended_at__isnull=False)
REMATCH_OFFERED = Q(offer_kind=Word("rematch"))
HOST_HAS_NO_SEAT = ~Q(south=F("host")) & ~Q(north=F("host"))

_ORDER = ["started_at", "id"]
_SEATS = ["south", "north", "south_name", "north_name"]
# With these in the index, a filter or a tally reads a player's matches without visiting one row.
_FILTERED = ["winner", "reason", "rules", "private", "origin"]
_FILTERED += ["clock_initial", "clock_increment", "clock_days"]

INDEXES = [
    Index(name="matches_due", fields=["deadline"], condition=Q(deadline__isnull=False)),
    Index(name="matches_active", fields=["active_at"], condition=PUBLIC_IN_PLAY),
    Index(name="matches_for_computer", fields=["id"], condition=Q(awaits_computer=True)),
    Index(name="matches_unsettled", fields=["ended_at"], condition=UNSETTLED),
    Index(name="matches_unlisted", fields=["id"], condition=UNLISTED_SINCE_EXPLORED),
    Index(name="matches_recent", fields=_ORDER, condition=PUBLIC_FINISHED),
    Index(name="matches_unexplored", fields=["origin", "started_at"], condition=UNEXPLORED),
    Index(
        name="matches_reserved",
        fields=["reserved_for", "status"],
        condition=Q(reserved_for__isnull=False),
    ),
    Index(name="matches_offered_to_south", fields=["south", "offer_by"], condition=REMATCH_OFFERED),
    Index(name="matches_offered_to_north", fields=["north", "offer_by"], condition=REMATCH_OFFERED),
    Index(
        name="matches_of_south",
        fields=["south", "status", *_ORDER, "north", *_FILTERED, "seat_moved"],
        condition=Q(south__isnull=False),
    ),
    Index(
        name="matches_of_north",
        fields=["north", "status", *_ORDER, "south", *_FILTERED, "seat_moved"],
        condition=Q(north__isnull=False),
    ),
    Index(
        name="matches_of_host",
        fields=["host", "status", *_ORDER, *_SEATS, *_FILTERED],
        condition=Q(host__isnull=False) & HOST_HAS_NO_SEAT,
    ),
]
