"""What a crowd on the Watch page costs the players, while games start and end."""

import asyncio
import random
import re
import time
from collections.abc import AsyncIterator
from pathlib import Path
from statistics import quantiles

import aiohttp
import msgspec
from picows import WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

from benchmarks.load import Table, each, seated_tables
from benchmarks.servers import product
from benchmarks.table import Row, noted, under

VISITORS, GAMES, SECONDS = 500, 200, 30
SECONDS_A_MOVE = 2
CLOCK = {"initial": 600, "increment": 5}
PING_SECONDS = 4
READING_SECONDS = 8
"""How long the page keeps a game that has ended."""

_GAME, _SPREAD = re.compile(r'data-game="(\w+)"'), re.compile(r'data-spread="(\d+)"')


class Heard(msgspec.Struct, gc=False):
    type: str
    id: str = ""
    status: str = ""


_decode = msgspec.json.Decoder(Heard).decode


class Visitor(WSListener):
    """Does what static/js/watch/live-list.js does: follows its boards, and fetches at each hint."""

    transport: WSTransport
    visit: asyncio.Task[None]

    def __init__(self, http: aiohttp.ClientSession) -> None:
        self.http, self.hinted = http, asyncio.Event()
        self.boards: list[str] = []
        self.ended_at: dict[str, float] = {}
        self.spread = self.states = self.fetches = 0
        self.heard_at = time.monotonic()

    async def arrive(self, port: int) -> "Visitor":
        self.transport, _ = await ws_connect(lambda: self, f"ws://127.0.0.1:{port}/ws/updates")
        await self.read("/watch")
        self.visit = asyncio.create_task(self.stay())
        return self

    async def read(self, path: str) -> None:
        async with self.http.get(path) as reply:
            page = await reply.text()
        self.fetches += 1
        self.spread = int(_SPREAD.findall(page)[0])
        since = time.monotonic() - READING_SECONDS
        lingering = [id for id in self.boards if self.ended_at.get(id, since) > since]
        if (boards := [*_GAME.findall(page), *lingering]) != self.boards:
            self.boards = boards
            self.send(type="subscribe", topics=["live", *(f"board:{id}" for id in boards)])

    async def stay(self) -> None:
        while True:
            try:
                await asyncio.wait_for(self.hinted.wait(), PING_SECONDS)
            except TimeoutError:
                if time.monotonic() - self.heard_at > PING_SECONDS:
                    self.send(type="ping")
                continue
            self.hinted.clear()
            await asyncio.sleep(random.random() * self.spread / 1000)
            await self.read(f"/live?current={self.boards[0]}")

    def send(self, **message: object) -> None:
        self.transport.send(WSMsgType.TEXT, msgspec.json.encode(message))

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type != WSMsgType.TEXT:
            return
        heard, self.heard_at = _decode(frame.get_payload_as_memoryview()), time.monotonic()
        if heard.type == "changed":
            self.hinted.set()
        elif heard.type == "state":
            self.states += 1
            if heard.status != "playing":
                self.ended_at.setdefault(heard.id, self.heard_at)


class Hall:
    """Tables at which a new game starts as soon as the last has ended."""

    def __init__(self, http: aiohttp.ClientSession, port: int) -> None:
        self.http, self.port = http, port
        self.delays: list[float] = []
        self.endings = 0

    async def p99(self, tables: list[Table], seconds: float) -> float:
        """Of the moves in so many seconds, in milliseconds. Each table keeps its latest game."""
        self.delays, self.endings, until = [], 0, time.monotonic() + seconds
        tables[:] = await each((self.play_at(table, until) for table in tables), len(tables))
        return 1000 * quantiles(self.delays, n=100)[-1]

    async def play_at(self, table: Table, until: float) -> Table:
        await asyncio.sleep(random.random() * SECONDS_A_MOVE)
        ply = max(seat.ply for seat in table.seats)
        while time.monotonic() < until:
            if ply == len(table.frames):
                self.endings += 1
                table.leave()
                table, ply = await Table.create(self.http, self.port, table.tokens, clock=CLOCK), 0
                await table.sit([self.port])
            self.delays.append(delay := await table.move(ply))
            ply += 1
            await asyncio.sleep(SECONDS_A_MOVE - delay)
        return table


async def _begin(table: Table, share: float) -> None:
    for ply in range(max(1, int(share * len(table.frames)))):
        await table.move(ply)


async def watch(oware: Path) -> AsyncIterator[Row]:
    with product(oware) as site:
        tables = await seated_tables([site.port], GAMES, clock=CLOCK)
        # The oldest games are on the first page, and are the nearest to their end.
        await each(_begin(table, 1 - (n + 1) / GAMES) for n, table in enumerate(tables))
        connector = aiohttp.TCPConnector(limit=0)
        async with (
            aiohttp.ClientSession(site.url, connector=connector, raise_for_status=True) as http,
            aiohttp.ClientSession() as players,
        ):
            hall = Hall(players, site.port)
            alone = await hall.p99(tables, SECONDS / 3)
            crowd = await each(Visitor(http).arrive(site.port) for _ in range(VISITORS))
            watched = await hall.p99(tables, SECONDS)
            for visitor in crowd:
                assert visitor.visit.cancel(), visitor.visit.exception()
        what = f"move to opponent, p99, {VISITORS} visitors on Watch and {GAMES} games live"
        yield under(what, watched, 20, "ms")
        yield Row("the same, before the visitors came", f"{alone:.1f} ms", "", True, alone)
        yield noted("meanwhile, games that ended and were replaced", hall.endings)
        yield noted("lists that the visitors fetched", sum(one.fetches - 1 for one in crowd))
        yield noted("states that they were sent", sum(one.states for one in crowd))


BENCHMARKS = [watch]
