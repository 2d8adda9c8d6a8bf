"""The computer at the board. It acts as a person does: with a message, through the match's room."""

import asyncio
import logging
from concurrent.futures import Future
from typing import TypeVar

from engine.computer.results import Line
from games.computer import decisions
from games.computer.pool import busy, pool
from games.computer.tasks import Choose, FindBest
from games.core.database import readers
from games.core.jobs import spawn
from games.core.refusal import Refusal
from games.live import dispatch
from games.live.bus import bus
from games.live.match import LiveMatch, OfferKind
from games.live.messages import Action, Answer, Move
from games.live.room import rooms
from games.matches.models import Match, now
from games.matches.terms import SECOND, Millis, Origin

logger = logging.getLogger(__name__)

LONGEST_QUEUE = 200
HEAD_START = 4 * SECOND
"""The process that committed a change has this long to answer it before another one searches."""
SECONDS_ON_A_DRAW = 0.1

Found = TypeVar("Found")

_answering: dict[str, asyncio.Task[None]] = {}


def require_capacity(**_signal: object) -> None:
    """Refuse a new match while the workers are too busy with those in play."""
    if pool.waiting >= LONGEST_QUEUE:
        raise busy()


def notice(matches: list[LiveMatch], **_signal: object) -> None:
    """Cancel any search on these matches, which have changed, and start the next if one is due."""
    for match in matches:
        if match.origin is Origin.COMPUTER:
            pool.start()
            if outdated := _answering.pop(match.id, None):
                outdated.cancel()
            _start_answering(match)
            if match.rematch:
                look_at(match.rematch, head_start=0)


def greet(match_id: str, **_signal: object) -> None:
    look_at(match_id)


def look_at(id: str, head_start: Millis = HEAD_START) -> None:
    """If the computer plays in this match, show it as present and answer whatever is waiting."""
    spawn(_look_at(id, head_start))


async def _look_at(id: str, head_start: Millis) -> None:
    room = await rooms.hold(id)
    try:
        if (computer := room.match.computer) is None:
            return
        room.attendance.keep_present(computer.side)
        if bus.is_on and room.match.awaits_computer:
            await asyncio.sleep((room.match.moved_at + head_start - now()) / SECOND)
            await room.reload()
        _start_answering(room.match)
    finally:
        rooms.release(room)


async def answer_the_waiting() -> None:
    """Find the matches whose news was lost with a process."""
    waiting = Match.objects.filter(awaits_computer=True).values_list("id", flat=True)
    for id in await readers.run(list, waiting):
        if id not in _answering:
            look_at(id)
            await asyncio.sleep(0.01 * (1 + pool.waiting))  # A backlog must not crowd out play.


def _start_answering(match: LiveMatch) -> None:
    if match.id not in _answering and match.awaits_computer:
        _answering[match.id] = spawn(_answer(match))


async def _answer(match: LiveMatch) -> None:
    try:
        while match.awaits_computer:
            action = await _decide(match)
            # Its own commit makes `notice` cancel this task, which must not interrupt the room.
            match = await asyncio.shield(_act(match, action))
    finally:
        if _answering.get(match.id) is asyncio.current_task():
            del _answering[match.id]


async def _decide(match: LiveMatch) -> Action:
    if match.offer is None:
        return Move(await _choose(match), match.game.ply, match.version)
    kind = match.offer.kind
    return Answer(kind, accept=kind is not OfferKind.DRAW or await _agrees_to_a_draw(match))


async def _choose(match: LiveMatch) -> str:
    assert match.computer
    seconds = decisions.time_to_think(match, now(), pool.waiting / pool.size) / SECOND
    submission = pool.submit(Choose(match.game, seconds, match.computer.level), str)
    return await _in_time(submission.answer, match) or decisions.fallback_pit(match.game)


async def _agrees_to_a_draw(match: LiveMatch) -> bool:
    if match.computer is None or match.game.ply < decisions.EARLIEST_DRAW:
        return False
    best = await _in_time(pool.submit(FindBest(match.game, SECONDS_ON_A_DRAW), Line).answer, match)
    return best is not None and decisions.welcomes_a_draw(match.game, match.computer.side, best)


async def _in_time(answer: Future[Found], match: LiveMatch) -> Found | None:
    try:
        seconds = decisions.time_to_wait(match, now()) / SECOND
        return await asyncio.wait_for(asyncio.wrap_future(answer), seconds)
    except (TimeoutError, Refusal):
        logger.info("No worker answered in time, so the computer did without")
        return None


async def _act(seen: LiveMatch, action: Action) -> LiveMatch:
    """Act only on the version that was searched, so that only one of several processes acts."""
    [player] = [
        person.id for person in (seen.south, seen.north) if person and person.computer_level
    ]

    def transition(match: LiveMatch, now: Millis) -> LiveMatch:
        is_as_seen = match.version == seen.version
        return dispatch.apply(action, player, 0, lambda *_: 0, match, now) if is_as_seen else match

    room = await rooms.hold(seen.id, seen)
    try:
        room.adopt(seen)  # A room that has just been opened may have read an older version.
        return await room.act(transition)
    finally:
        rooms.release(room)
