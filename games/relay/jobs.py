"""The background work for the relayed games that somebody has open on this process."""

import asyncio
from contextlib import suppress

from django.db import transaction

from engine.computer.results import Line
from engine.game import Game
from engine.position import SOUTH
from games.computer import tasks
from games.computer.pool import pool
from games.core.database import readers, writer
from games.live.bus import bus
from games.live.match import LiveMatch
from games.live.room import Room, rooms
from games.matches.models import now
from games.matches.terms import SECOND, Origin, Status
from games.relay import revisions
from games.relay.commentary import annotation_of
from games.relay.messages import Commentary, Missed
from games.relay.models import Annotation, Relay

THINKING_SECONDS = 0.3
TIMEOUT_SECONDS = 10
CLAIM_LASTS = (TIMEOUT_SECONDS + 2) * SECOND
"""After this long, the process that claimed a search has given it up or died."""

_revisions_seen: dict[str, int] = {}


def is_needed(matches: list[LiveMatch], **_signal: object) -> bool:
    relay = Origin.RELAY
    return any(match.origin is relay for match in matches)


def _open_relays() -> dict[str, Room]:
    return {room.id: room for room in rooms if room.match.origin is Origin.RELAY}


async def weigh_positions() -> None:
    """One search at a time, so that however many games are relayed, they take one worker."""
    matches = [room.match for room in _open_relays().values()]
    games = {match.id: match.game for match in matches if match.status is Status.PLAYING}
    for id in await readers.run(_unweighed, games) if games else ():
        if await writer.run(_claim, id, games[id].moves):
            with suppress(TimeoutError):
                await _weigh(id, games[id])


def _unweighed(games: dict[str, Game]) -> list[str]:
    """A read, so that a position that needs nothing keeps no move waiting for the writer."""
    ids = Relay.objects.filter(pk__in=games, shows_engine=True).values_list("pk", flat=True)
    return [id for id in ids if _needs_search(annotation_of(id, games[id].moves))]


def _needs_search(annotation: Annotation | None) -> bool:
    return annotation is not None and annotation.lead is None and annotation.claimed_until < now()


@transaction.atomic
def _claim(id: str, moves: str) -> bool:
    """Of all the processes that show a position, one searches it."""
    revisions.locked(id)
    annotation = annotation_of(id, moves)
    if annotation is None or not _needs_search(annotation):
        return False
    annotation.claimed_until = now() + CLAIM_LASTS
    annotation.save()
    return True


async def _weigh(id: str, game: Game) -> None:
    answer = pool.submit(tasks.FindBest(game, THINKING_SECONDS), Line).answer
    line = await asyncio.wait_for(asyncio.wrap_future(answer), TIMEOUT_SECONDS)
    rooms.tell_everywhere(revisions.news_of(id, await writer.run(_record, id, game, line)))


def _record(id: str, game: Game, line: Line) -> Commentary:
    lead = round(line.seeds if game.turn is SOUTH else -line.seeds, 1)
    annotation = Annotation.objects.filter(match_id=id, moves=game.moves)
    view = {"lead": lead, "winner": line.winner or ""}
    return revisions.commit(id, lambda relay: annotation.update(**view), game.moves)


async def repair_lost_commentary() -> None:
    """News that was committed a round ago and has not come by now was lost on its way."""
    open_relays = _open_relays() if bus.is_on else {}
    for id, room in open_relays.items():
        if (revision := _revisions_seen.get(id, 0)) > room.commented:
            room.show_commentary(revisions.news_of(id, Missed(revision)))
    _revisions_seen.clear()
    if open_relays:
        _revisions_seen.update(await readers.run(_revisions, list(open_relays)))


def _revisions(ids: list[str]) -> dict[str, int]:
    return dict(Relay.objects.filter(pk__in=ids).values_list("pk", "revision"))
