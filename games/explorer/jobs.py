"""Count the opening moves of finished public matches, each match exactly once.

A match is marked as explored in the transaction that adds its moves, so neither a crash nor a
second process can count it twice or not at all. One that is unlisted later is taken out likewise.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Iterable

from django.db import transaction
from django.db.models import QuerySet

from engine.notation.fen import write_fen
from engine.outcome import Reason
from games.core.database import readers, writer
from games.core.locks import lock_until_commit
from games.explorer.models import OpeningMove
from games.matches.indexes import UNEXPLORED, UNLISTED_SINCE_EXPLORED
from games.matches.models import Match
from games.matches.terms import BETWEEN_PEOPLE

DEPTH = 20
"""The plies of each game that are counted."""
AT_A_TIME = 8
PAUSE_SECONDS = 0.05
"""Moves wait while a batch is written, so a backlog is worked off in short, spaced steps."""

Counts = dict[tuple[str, str, str], list[int]]
"""For a rule set, a position and a pit: South's wins, the draws and North's wins."""
Batch = tuple[list[str], Counts]
"""The ids of some matches, and their counts."""

_COLUMN_OF_WINNER = {"south": 0, "": 1, "north": 2}


async def catch_up() -> None:
    await _work_off(next_batch, record)
    await _work_off(next_unlisted, erase)


async def _work_off(find: Callable[[], Batch], write: Callable[[list[str], Counts], bool]) -> None:
    while True:
        started = time.monotonic()
        ids, counts = await readers.run(find)
        if not ids:
            return
        is_recorded = await writer.run(write, ids, counts)
        if not is_recorded or len(ids) < AT_A_TIME:
            return
        # A slow batch means that the server is busy, so wait longer.
        await asyncio.sleep(max(PAUSE_SECONDS, 10 * (time.monotonic() - started)))


def next_batch() -> Batch:
    waiting = Match.objects.filter(UNEXPLORED, origin__in=BETWEEN_PEOPLE)
    return _batch_of(waiting.order_by("origin", "started_at"))


def next_unlisted() -> Batch:
    return _batch_of(Match.objects.filter(UNLISTED_SINCE_EXPLORED))


def _batch_of(waiting: QuerySet[Match]) -> Batch:
    matches = list(waiting.only("rules", "start", "moves", "winner", "reason")[:AT_A_TIME])
    return [match.id for match in matches], counts_of(matches)


def counts_of(matches: Iterable[Match]) -> Counts:
    counts: Counts = defaultdict(lambda: [0, 0, 0])
    for match in matches:
        if match.reason == Reason.UNFINISHED:  # It has no winner, yet it is no draw.
            continue
        moves, column = match.moves[:DEPTH], _COLUMN_OF_WINNER[match.winner]
        for pit, game in zip(moves, match.opening.replay(moves), strict=False):
            counts[match.rules, write_fen(game.position), pit][column] += 1
    return counts


@transaction.atomic
def record(ids: list[str], counts: Counts) -> bool:
    """False, with nothing written, if another process has any of these matches."""
    if not _mark(ids, explored=True):
        return False
    _add(counts)
    return True


@transaction.atomic
def erase(ids: list[str], counts: Counts) -> bool:
    """The opposite of `record`."""
    if not _mark(ids, explored=False):
        return False
    _add({key: [-count for count in row] for key, row in counts.items()})
    _stored(counts).filter(south=0, draws=0, north=0).delete()
    return True


def _mark(ids: list[str], explored: bool) -> bool:
    # Skip locked rows: waiting for one could deadlock with the offer of a rematch.
    free = Match.objects.filter(id__in=ids, explored=not explored)
    if len(free.select_for_update(skip_locked=True).values_list("id")) != len(ids):
        return False
    Match.objects.filter(id__in=ids).update(explored=explored)
    return True


def _stored(counts: Counts) -> QuerySet[OpeningMove]:
    rules, positions = {key[0] for key in counts}, {key[1] for key in counts}
    return OpeningMove.objects.filter(rules__in=rules, position__in=positions)


def _add(counts: Counts) -> None:
    lock_until_commit("explorer")
    stored = {move.pk: move for move in _stored(counts)}
    moves = []
    for key, (south, draws, north) in counts.items():
        move = stored.get(key) or OpeningMove(pk=key, south=0, draws=0, north=0)
        move.south += south
        move.draws += draws
        move.north += north
        moves.append(move)
    OpeningMove.objects.bulk_create(
        moves,
        update_conflicts=True,
        unique_fields=["rules", "position", "pit"],
        update_fields=["south", "draws", "north"],
    )
