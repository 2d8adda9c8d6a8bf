"""The queue of analyses. It is a table, so that it outlives a process, and any process serves it.

A process does one at a time, which leaves its other workers free for moves. Each game first gets
a quick chart, which does not wait for the analyses ahead of it.
"""

import asyncio
from collections.abc import Mapping

from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils.translation import gettext_lazy as _
from msgspec import json

from engine.computer.results import ANALYSIS_SECONDS, EDITION, Analysis
from engine.game import Game
from games.computer.models import UNDONE, StoredAnalysis
from games.computer.pool import pool
from games.computer.tasks import Analyse, Sketch
from games.core.database import readers, writer
from games.core.refusal import Refusal
from games.matches.models import Match, now
from games.matches.terms import SECOND

LONGEST_QUEUE = 200
CLAIM_LASTS = 4 * SECOND
REPORT_SECONDS = 0.3

asked = Signal()
"""Sent when an analysis has joined the queue."""


def is_wanted(stored: StoredAnalysis | None) -> bool:
    """Whether asking would start an analysis: there is none, or an earlier release made it."""
    if stored is None:
        return True
    return (found := stored.analysis()) is not None and found.edition != EDITION


def ask_for(match: Match) -> StoredAnalysis:
    if StoredAnalysis.objects.filter(UNDONE).count() >= LONGEST_QUEUE:
        message = _("%(most)d games are waiting to be analysed. Try again in a minute.")
        raise Refusal("queue_full", message, 429, most=LONGEST_QUEUE)
    stored, _new = StoredAnalysis.objects.get_or_create(match=match, defaults={"asked_at": now()})
    if is_wanted(stored):
        afresh = {"findings": None, "chart": None, "progress": 0, "claimed_until": 0}
        outdated = StoredAnalysis.objects.filter(match=match, findings=stored.findings)
        outdated.update(asked_at=now(), **afresh)
        stored.refresh_from_db()
    asked.send(StoredAnalysis)
    return stored


async def draw_charts() -> None:
    """A chart is so quick that it needs no claim. At worst two processes draw the same one."""
    while found := await readers.run(_first, StoredAnalysis.objects.filter(UNDONE, chart=None)):
        id, game = found
        try:
            chart = await asyncio.wrap_future(pool.submit(Sketch(game, 1), Analysis).answer)
        except Refusal:
            await writer.run(_update, id, game, {"asked_at": now()})
        else:
            await writer.run(_update, id, game, {"chart": json.encode(chart).decode()})


async def work_off() -> None:
    while found := await readers.run(_first, _unclaimed()):
        if await writer.run(_claim, found[0]):
            await _analyse(*found)


async def _analyse(id: str, game: Game) -> None:
    submission = pool.submit(Analyse(game, ANALYSIS_SECONDS), Analysis)
    answer = asyncio.wrap_future(submission.answer)
    try:
        while not (await asyncio.wait([answer], timeout=REPORT_SECONDS))[0]:
            await writer.run(_update, id, game, _renewal() | {"progress": submission.progress})
    finally:
        answer.cancel()
    if answer.exception():
        # Requeue it last, so that a game which crashes every worker cannot block the queue.
        await writer.run(_update, id, game, {"asked_at": now(), "progress": 0})
    else:
        findings = json.encode(answer.result()).decode()
        await writer.run(_update, id, game, {"findings": findings, "chart": None})


def _unclaimed() -> QuerySet[StoredAnalysis]:
    return StoredAnalysis.objects.filter(UNDONE, claimed_until__lt=now())


def _first(waiting: QuerySet[StoredAnalysis]) -> tuple[str, Game] | None:
    for stored in waiting.select_related("match").order_by("asked_at")[:1]:
        return stored.match.id, stored.match.opening.after(stored.match.moves)
    return None


def _renewal() -> dict[str, object]:
    return {"claimed_until": now() + CLAIM_LASTS}


def _claim(id: str) -> bool:
    return _unclaimed().filter(match=id).update(**_renewal()) == 1


def _update(id: str, game: Game, columns: Mapping[str, object]) -> None:
    """A scorer may have corrected a relayed game while its old moves were being analysed."""
    StoredAnalysis.objects.filter(UNDONE, match=id, match__moves=game.moves).update(**columns)
