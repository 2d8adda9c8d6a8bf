"""One match and many spectators: a crowd that is there, and one that is arriving."""

import asyncio
import random
import re
import time
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import aiohttp

from benchmarks.live_play import paced_p99
from benchmarks.load import Heard, Listener, Table, bearer, each, seated_tables
from benchmarks.servers import baseline, product
from benchmarks.table import Row, under
from tests.support.services import PostgreSQL, Redis, shared_by_processes

SPECTATORS, ROUNDS = 5000, 21
ARRIVALS, ARRIVING_SECONDS = 500, 10


class Spectator(Listener):
    """Notes when each state or mark arrives."""

    def __init__(self, arrivals: list[float]) -> None:
        super().__init__()
        self._arrivals = arrivals

    def hear(self, heard: Heard) -> None:
        if heard.type in ("state", "commentary"):
            self._arrivals.append(time.perf_counter())
        super().hear(heard)


class Crowd:
    """A match's spectators, shared out among the ports."""

    def __init__(self) -> None:
        self._arrivals: list[float] = []

    async def gather(self, ports: Sequence[int], id: str) -> "Crowd":
        shared_out = islice(cycle(ports), SPECTATORS)
        await each(Spectator(self._arrivals).connect(port, id) for port in shared_out)
        return self

    async def time(self, change: Awaitable[object]) -> float:
        """Milliseconds from the start of a change until the last spectator has it."""
        self._arrivals.clear()
        started = time.perf_counter()
        await change
        while len(self._arrivals) < SPECTATORS:
            assert time.perf_counter() < started + 5, "somebody never got it"
            await asyncio.sleep(0.15)
        return 1000 * (self._arrivals[-1] - started)


def _no_slower(what: str, ours: Sequence[float], theirs: Sequence[float]) -> Row:
    mine, other = median(ours), median(theirs)
    return Row(what, f"{mine:.0f} ms; baseline {other:.0f} ms", "no slower", mine <= other, mine)


async def _beside_baseline(ports: Sequence[int], where: str) -> AsyncIterator[Row]:
    """The three alternate, so that a busy moment of the machine slows them all."""

    async def move(ply: int) -> None:
        to_opponent.append(1000 * await table.move(ply))

    async def post(path: str, token: str | None = None, **body: str) -> Any:
        async with http.post(f"/api/{path}", json=body, headers=bearer(token)) as reply:
            return await reply.json()

    async with aiohttp.ClientSession(f"http://127.0.0.1:{ports[0]}", raise_for_status=True) as http:
        with baseline() as plain:
            (table,), (plain_table,) = [await seated_tables(on, 1) for on in (ports, [plain.port])]
            relay = await post("relays", south="Ama", north="Kofi")
            watching = await Crowd().gather(ports, table.id)
            following = await Crowd().gather(ports, relay["id"])
            theirs = await Crowd().gather([plain.port], plain_table.id)
            await asyncio.sleep(3)  # for the news of who is present
            moves, marks, plain_moves, to_opponent = (list[float]() for _ in range(4))
            for ply, pit in zip(range(ROUNDS), cycle("ABCDEF")):
                moves.append(await watching.time(move(ply)))
                mark = post(f"games/{relay['id']}/marks", relay["token"], moves="", pits=pit)
                marks.append(await following.time(mark))
                plain_moves.append(await theirs.time(plain_table.move(ply)))
    yield _no_slower(f"a move to 5,000 spectators{where}", moves, plain_moves)
    yield _no_slower(f"a mark to 5,000 spectators{where}", marks, plain_moves)
    yield under(f"the opponent has the move within{where}", median(to_opponent), 5, "ms")


async def crowd(oware: Path) -> AsyncIterator[Row]:
    with product(oware) as site:
        async for row in _beside_baseline([site.port], ""):
            yield row


async def split_crowd(oware: Path) -> AsyncIterator[Row]:
    with PostgreSQL() as postgresql, Redis() as redis, ExitStack() as stack:
        shared = shared_by_processes(postgresql, redis)
        ports = [stack.enter_context(product(oware, **shared)).port for _ in range(2)]
        async for row in _beside_baseline(ports, ", over two processes"):
            yield row


async def _arrive(port: int, id: str, is_new: bool) -> float:
    """Seconds until one visitor has the board. A new one first fetches all that the page names."""
    await asyncio.sleep(ARRIVING_SECONDS * random.random())
    started, site = time.perf_counter(), f"http://127.0.0.1:{port}"
    connector, jar = aiohttp.TCPConnector(limit=6), aiohttp.CookieJar(unsafe=True)
    async with aiohttp.ClientSession(
        site, connector=connector, cookie_jar=jar, raise_for_status=True
    ) as http:

        async def fetch(path: str) -> bytes:
            async with http.get(path) as reply:
                return await reply.read()

        page = (await fetch(f"/games/{id}")).decode()
        if is_new:
            await asyncio.gather(*map(fetch, set(re.findall(r'"(/static/[^"#]+)"', page))))
        cookies = "; ".join(f"{cookie.key}={cookie.value}" for cookie in jar)
    await Listener().connect(port, id, headers={"Cookie": cookies, "Origin": site})
    return time.perf_counter() - started


async def _watched_p99(table: Table) -> float:
    """It moves five times a second."""
    delays = []
    for ply in range(5 * ARRIVING_SECONDS):
        delays.append(await table.move(ply))
        await asyncio.sleep(0.2 - delays[-1])
    return 1000 * quantiles(delays, n=100, method="inclusive")[-1]


async def rush(oware: Path) -> AsyncIterator[Row]:
    for is_new, who in ((False, "500 who open one link in 10 s"), (True, "500 with empty caches")):
        with product(oware) as site:
            watched, *others = await seated_tables([site.port], 101)
            site.http.get(f"/games/{watched.id}")  # as its players have
            visits = [_arrive(site.port, watched.id, is_new) for _ in range(ARRIVALS)]
            waits, *delays = await asyncio.gather(
                each(visits, ARRIVALS), _watched_p99(watched), paced_p99(others)
            )
        yield under(f"{who}: the longest wait for the board", max(waits), 5, "s")
        yield under(f"{who}: a move in that match, p99", delays[0], 50, "ms")
        yield under(f"{who}: a move in 100 other matches, p99", delays[1], 50, "ms")


BENCHMARKS = [crowd, split_crowd, rush]
