"""Commits matches to the database, with optimistic locking and group commit.

Writes that arrive during one commit share the next, so the disk's delay is paid once for a whole
group, and a lone write waits for nothing.
"""

import asyncio
import logging
import time
from collections.abc import Sequence
from enum import StrEnum
from functools import cache

import msgspec
from django.db import DatabaseError, OperationalError, connection, transaction

from games.core import metrics
from games.core.database import writer
from games.core.full_disk import is_disk_full
from games.core.jobs import spawn
from games.core.locks import lock_in_order
from games.core.refusal import Refusal
from games.live.creation import rematch_of
from games.live.match import LiveMatch
from games.live.rows import (
    Columns,
    board_columns,
    changing_columns,
    from_row,
    only_the_board_changed,
    row_of,
)
from games.live.signals import finished_match_changed, matches_changed
from games.matches.models import Match, now

logger = logging.getLogger(__name__)

TIME_TO_COMMIT = writer.timeout - 0.2
"""After this long the mover may have been told that the move failed, so it is rolled back."""

Write = tuple[LiveMatch, LiveMatch]
"""A match as it was, and as it is to be."""


class Saved(StrEnum):
    COMMITTED = "committed"
    OVERTAKEN = "overtaken"  # Another writer changed the row first.
    FAILED = "failed"
    DISK_FULL = "disk_full"


def load(id: str) -> LiveMatch:
    return from_row(Match.find(id))


def create(match: LiveMatch) -> None:
    row_of(match).save(force_insert=True)


def tell_of_changes(matches: list[LiveMatch]) -> None:
    matches_changed.send(LiveMatch, matches=matches)


class Store:
    def __init__(self) -> None:
        self._writes: list[Write] = []
        self._waiters: list[asyncio.Future[Saved]] = []
        self._committing: asyncio.Task[None] | None = None

    def save(self, before: LiveMatch, after: LiveMatch) -> asyncio.Future[Saved]:
        waiter: asyncio.Future[Saved] = asyncio.get_running_loop().create_future()
        self._writes.append((before, after))
        self._waiters.append(waiter)
        if self._committing is None:
            self._committing = spawn(self._commit_groups())
        return waiter

    async def _commit_groups(self) -> None:
        # Nothing is awaited between two groups, so one is written while the last is being shown.
        while self._writes:
            writes, waiters = self._writes, self._waiters
            self._writes, self._waiters = [], []
            results = [Saved.FAILED] * len(writes)
            try:
                with metrics.commit_seconds.time():
                    results = await writer.run(_commit, writes, time.monotonic() + TIME_TO_COMMIT)
            except Refusal:
                pass
            except Exception:
                logger.exception("A group of writes failed")
            metrics.count_writes(results)
            for waiter, result in zip(waiters, results, strict=True):
                if not waiter.cancelled():
                    waiter.set_result(result)
            # This runs after the rooms, which the lines above have woken, have told their sockets.
            outcomes = zip(writes, results, strict=True)
            changed = [after for (_, after), result in outcomes if result is Saved.COMMITTED]
            asyncio.get_running_loop().call_soon(tell_of_changes, changed)
        self._committing = None


def _commit(writes: list[Write], deadline: float) -> list[Saved]:
    """Commit the writes together. If that fails, split the group to isolate the write at fault."""
    try:
        with transaction.atomic():
            if _written(writes):
                if time.monotonic() > deadline:
                    raise OperationalError("the database was too slow")
                return [Saved.COMMITTED] * len(writes)
            transaction.set_rollback(True)
        fault = Saved.OVERTAKEN
    except OperationalError as problem:
        logger.warning("The database took none of %d writes: %r", len(writes), problem)
        return [Saved.DISK_FULL if is_disk_full(problem) else Saved.FAILED] * len(writes)
    except DatabaseError as problem:
        logger.warning("The database refused a write among %d: %r", len(writes), problem)
        fault = Saved.FAILED
    if len(writes) == 1:
        return [fault]
    half = len(writes) // 2
    return _commit(writes[:half], deadline) + _commit(writes[half:], deadline)


def _written(writes: list[Write]) -> bool:
    # A move leaves the other columns alone, since setting one rewrites the indexes that hold it.
    moves, others, finished = [], [], []
    for before, after in writes:
        if only_the_board_changed(before, after):
            moves.append((before.id, before.version, board_columns(after)))
        else:
            others.append((before.id, before.version, changing_columns(after)))
            if before.result is not None:
                finished.append((before, after))
    if len(writes) > 1:
        lock_in_order(Match.objects.filter(id__in=[before.id for before, _after in writes]))
    if not (update_rows(moves) and update_rows(others)):
        return False
    for before, after in finished:
        if after.rematch != before.rematch:
            create(rematch_of(after, now()))
        finished_match_changed.send(LiveMatch, before=before, after=after)
    return True


store = Store()


# The SQL, for SQLite and for PostgreSQL. Each statement takes all its rows as one JSON array,
# since a thread releases the GIL for every statement and must then win it back from the event loop.

_ROWS = {
    # With a limit, SQLite writes each row's JSON out once, and not again for every cell.
    "sqlite": "(SELECT value FROM json_each(%s) LIMIT -1)",
    "postgresql": "jsonb_array_elements(%s::jsonb)",
}
_CELL = {"sqlite": "json_extract(new.value, '$[{}]')", "postgresql": "(new.value ->> {})::{}"}
_GATHER = {"sqlite": "group_concat(matches.id)", "postgresql": "string_agg(matches.id, ',')"}


def _cell(vendor: str, place: int, column: str) -> str:
    field = next(field for field in Match._meta.fields if field.column == column)
    return _CELL[vendor].format(place, field.db_type(connection))


@cache
def _update(vendor: str, columns: tuple[str, ...]) -> str:
    cells = [f"{column} = {_cell(vendor, 2 + n, column)}" for n, column in enumerate(columns)]
    return f"""
        UPDATE matches SET {", ".join(cells)} FROM {_ROWS[vendor]} AS new
        WHERE matches.id = {_cell(vendor, 0, "id")} AND version = {_cell(vendor, 1, "version")}"""


def update_rows(rows: Sequence[tuple[str, int, Columns]]) -> bool:
    """Update rows, given as id, expected version and columns. False if a version differed."""
    if not rows:
        return True
    cells = [(id, version, *columns.values()) for id, version, columns in rows]
    with connection.cursor() as cursor:
        statement = _update(connection.vendor, tuple(rows[0][2]))
        cursor.execute(statement, [msgspec.json.encode(cells).decode()])
        return bool(cursor.rowcount == len(rows))


def newer_than(versions: Sequence[tuple[str, int]]) -> list[str]:
    """Given ids and versions, return the ids whose rows have a higher version."""
    vendor = connection.vendor
    with connection.cursor() as cursor:
        cursor.execute(
            f"""SELECT {_GATHER[vendor]} FROM {_ROWS[vendor]} AS new CROSS JOIN matches
                WHERE matches.id = {_cell(vendor, 0, "id")}
                AND version > {_cell(vendor, 1, "version")}""",
            [msgspec.json.encode(versions).decode()],
        )
        (ids,) = cursor.fetchone()
    return ids.split(",") if ids else []
