"""Commit matches to the database, which is the authority on them.

Writes that arrive during one commit share the next, so the disk's delay is paid once for a whole
group, and a lone write waits for nothing.
"""

import asyncio
import logging
import time
from enum import StrEnum

from django.db import DatabaseError, OperationalError, connection, transaction

from games.database import writer
from games.live import metrics
from games.live.creation import rematch_of
from games.live.match import LiveMatch
from games.live.rows import (
    board_columns,
    changing_columns,
    from_row,
    only_the_board_changed,
    row_of,
)
from games.live.statements import select_row, update_rows
from games.matches.models import Match, now
from games.refusal import Refusal
from games.sql import insert, lock_in_order

logger = logging.getLogger(__name__)

TIME_TO_COMMIT = writer.patience - 0.2
"""Later than this, the mover may have been told that the move failed, so it must not be played."""

Write = tuple[LiveMatch, LiveMatch]
"""A match as it was, and as it is to be."""


class Saved(StrEnum):
    COMMITTED = "committed"
    OVERTAKEN = "overtaken"  # Another writer changed the row first.
    FAILED = "failed"


def load(id: str) -> LiveMatch:
    return from_row(*select_row(id))


def create(match: LiveMatch) -> None:
    insert(row_of(match))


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
            self._committing = asyncio.create_task(self._commit_groups())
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
        self._committing = None


def _commit(writes: list[Write], deadline: float) -> list[Saved]:
    """All together if they can be. Otherwise in halves, until the write at fault stands alone."""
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
        return [Saved.FAILED] * len(writes)
    except DatabaseError as problem:
        logger.warning("The database refused a write among %d: %r", len(writes), problem)
        fault = Saved.FAILED
    if len(writes) == 1:
        return [fault]
    half = len(writes) // 2
    return _commit(writes[:half], deadline) + _commit(writes[half:], deadline)


def _written(writes: list[Write]) -> bool:
    # A move leaves the other columns alone, since setting one rewrites the indexes that hold it.
    moves, others, rematches = [], [], []
    for before, after in writes:
        if only_the_board_changed(before, after):
            moves.append((before.id, before.version, board_columns(after)))
        else:
            others.append((before.id, before.version, changing_columns(after)))
            if after.rematch != before.rematch:
                rematches.append(after)
    if len(writes) > 1 and connection.features.has_select_for_update:
        lock_in_order(Match.objects.filter(id__in=[before.id for before, _after in writes]))
    if not (update_rows(moves) and update_rows(others)):
        return False
    for match in rematches:
        create(rematch_of(match, now()))
    return True


store = Store()
