"""How soon a page has what somebody else has just done: the hint, and any fetch that it needs."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from typing import Any

import aiohttp

from benchmarks.servers import product
from benchmarks.table import Row, under
from tests.support.clients import Client
from tests.support.lobby import cancel
from tests.support.members import signed_up, token_of
from tests.support.services import PostgreSQL, Redis, shared_by_processes
from tests.support.site import Site, eventually
from tests.support.tournaments import Club

TRIES, ENTRANTS = 9, 500


class Page:
    """Speaks to a site as a page's script does."""

    socket: aiohttp.ClientWebSocketResponse

    def __init__(self, http: aiohttp.ClientSession, viewer: Client) -> None:
        self.http, self.headers = http, viewer.headers

    async def showing(self, *topics: str) -> "Page":
        self.socket = await self.http.ws_connect("/ws/updates", headers=self.headers)
        await self.socket.send_json({"type": "subscribe", "topics": topics})
        while (await self.socket.receive_json(timeout=30))["type"] != "pong":
            pass
        return self

    async def hint(self, key: str = "topic") -> Any:
        while key not in (message := await self.socket.receive_json(timeout=30)):
            pass
        return message[key]

    async def lists_a_seek(self, path: str) -> None:
        while True:
            await self.hint()
            async with self.http.get(path, headers=self.headers) as reply:
                if "/accept" in await reply.text():
                    return


async def _moment_of(event: Awaitable[Any]) -> float:
    await event
    return time.perf_counter()


async def _to_a_list(page: Page, topic: str, path: str, sender: Client, **terms: str) -> float:
    """Milliseconds from the sending of a seek until the other's page has the list with it."""
    times = []
    for _try in range(TRIES):
        await page.showing(topic)
        listed = asyncio.create_task(_moment_of(page.lists_a_seek(path)))
        route, sent = "/api/challenges" if terms else "/api/seeks", time.perf_counter()
        made = await asyncio.to_thread(sender.post, route, **terms)
        times.append(1000 * (await listed - sent))
        await page.socket.close()
        cancel(sender, made.json())
    return median(times)


async def _to_the_boards(http: aiohttp.ClientSession, site: Site, size: int) -> float:
    """Milliseconds from the host's press, through the pairing, until all know their matches."""
    club = Club(site, 0, manual=True)
    for number in range(size):
        club.players[name := f"Pupil {number}"] = player = site.client()
        club.post("join", player, name=name).raise_for_status()
    topics = "me:board", f"tournament:{club.id}"
    pages = [await Page(http, one).showing(*topics) for one in club.players.values()]
    calls = asyncio.gather(*(_moment_of(page.hint("details")) for page in pages))
    pressed = time.perf_counter()
    await asyncio.to_thread(club.start)
    last = max(await calls)
    await asyncio.gather(*(page.socket.close() for page in pages))
    return 1000 * (last - pressed)


async def _rows(where: str, acting: Site, showing: Site) -> AsyncIterator[Row]:
    member, sender = signed_up(acting), acting.guest()
    connector = aiohttp.TCPConnector(limit=0)
    async with aiohttp.ClientSession(showing.url, connector=connector) as http:
        page = Page(http, token_of(member))
        seek = await _to_a_list(page, "lobby", "/lobby/open", sender)
        yield under(f"a seek, to the other's lobby, {where}", seek, 100, "ms")
        challenge = await _to_a_list(
            page, "me:challenges", "/lobby/challenges", sender, player=member.name
        )
        yield under(f"a challenge, to the other's page, {where}", challenge, 100, "ms")
        for size, target in ((8, 100), (ENTRANTS, 300)):
            what = f"a round's start, to the last of {size} entrants, {where}"
            yield under(what, await _to_the_boards(http, acting, size), target, "ms")


async def updates(oware: Path) -> AsyncIterator[Row]:
    with product(oware) as site:
        async for row in _rows("on one process", site, site):
            yield row
    async with AsyncExitStack() as stack:
        redis = stack.enter_context(Redis())
        shared = shared_by_processes(stack.enter_context(PostgreSQL()), redis)
        acting, showing = (stack.enter_context(product(oware, **shared)) for _ in range(2))
        eventually(lambda: redis.listeners() == 2)
        async for row in _rows("across two processes", acting, showing):
            yield row


BENCHMARKS = [updates]
