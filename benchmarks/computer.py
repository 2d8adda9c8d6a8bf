"""What the computer costs people's matches, and how soon a game is analysed."""

import asyncio
import random
import time
from collections.abc import AsyncIterator
from pathlib import Path
from typing import NoReturn

import aiohttp

from benchmarks.live_play import paced_p99
from benchmarks.load import bearer, seated_tables
from benchmarks.servers import product
from benchmarks.table import Row, under
from tests.support.computer import against, exchange, finished

MATCHES = 20


async def _play_the_computer(http: aiohttp.ClientSession, replies: list[int]) -> NoReturn:
    """At its top level, replying within two seconds, one match after another."""
    while True:
        async with http.post("/api/games", json={"computer": 8, "side": "south"}) as reply:
            me = await reply.json()
        async with http.ws_connect(f"/ws/games/{me['id']}", headers=bearer(me["token"])) as socket:
            async for frame in socket:
                state = frame.json()
                if state["type"] != "state":
                    continue
                if state["status"] != "playing":
                    break
                if state["turn"] == "south":
                    replies.extend([state["ply"]] if state["ply"] else [])
                    await asyncio.sleep(2 * random.random())
                    pit = random.choice(state["legal"])
                    await socket.send_json({"type": "move", "pit": pit, "ply": state["ply"]})


async def _seconds_to_analyse(http: aiohttp.ClientSession, id: str) -> float:
    started = time.perf_counter()
    while True:
        async with http.post(f"/api/games/{id}/analysis") as reply:
            if (await reply.json())["status"] == "done":
                return time.perf_counter() - started
        await asyncio.sleep(0.1)


async def _analyse_each(http: aiohttp.ClientSession, ids: list[str]) -> None:
    for id in ids:
        await _seconds_to_analyse(http, id)


async def computer(oware: Path) -> AsyncIterator[Row]:
    with product(oware) as site:
        exchange(against(site)[2])  # The workers have started.
        first, *others = (finished(site) for _ in range(7))
        async with aiohttp.ClientSession(site.url, raise_for_status=True) as http:
            seconds = await _seconds_to_analyse(http, first)
            yield under("to analyse a game of 80 plies", seconds, 5, "s")

            tables = await seated_tables([site.port], 1000)
            alone = await paced_p99(tables)
            yield under("move to opponent, p99, 1,000 moves a second", alone, 10, "ms")
            replies: list[int] = []
            load = [asyncio.create_task(_analyse_each(http, others))]
            load += [asyncio.create_task(_play_the_computer(http, replies)) for _ in range(MATCHES)]
            await asyncio.sleep(2)  # for the matches to be made
            delay = await paced_p99(tables)
            for task in load:
                assert task.cancel(), task.exception()
        what = f"the same, with analysis and {MATCHES} level 8 matches ({len(replies)} replies)"
        yield under(what, delay, 50, "ms")


BENCHMARKS = [computer]
