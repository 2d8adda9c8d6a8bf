"""The home page, and match pages when the database is on another machine."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import aiohttp

from benchmarks.history import seed, timed
from benchmarks.servers import product
from benchmarks.table import Row, under
from tests.support.clients import Browser
from tests.support.network import SlowLink
from tests.support.services import PostgreSQL
from tests.support.site import Site

ROUND_TRIP_SECONDS = 0.005
READERS, SECONDS, ROUNDS = 32, 2, 3
LEAST_SHARE = 0.8


async def _pages_a_second(site: Site) -> float:
    """Each is a player's own match, so the site must also look up their session."""
    with Browser(site) as player:
        path = f"/games/{site.client().create()}"
        player.submit(f"{path}/join").raise_for_status()
        cookies = dict(player.cookies)
    assert "sessionid" in cookies

    async def read_until(deadline: float) -> int:
        pages = 0
        while time.perf_counter() < deadline:
            async with http.get(path) as reply:
                await reply.read()
            pages += 1
        return pages

    async with aiohttp.ClientSession(site.url, cookies=cookies, raise_for_status=True) as http:
        started = time.perf_counter()
        pages = await asyncio.gather(*(read_until(started + SECONDS) for _ in range(READERS)))
        return sum(pages) / (time.perf_counter() - started)


async def distant_database(oware: Path) -> AsyncIterator[Row]:
    """Both sites reach PostgreSQL through a proxy, so that only the delay differs."""
    with PostgreSQL() as postgresql, ExitStack() as stack:
        sites = []
        for delay in (0, ROUND_TRIP_SECONDS / 2):
            link = stack.enter_context(SlowLink(postgresql.port, delay))
            url = postgresql.new_database().replace(f":{postgresql.port}/", f":{link.port}/")
            sites.append(stack.enter_context(product(oware, DATABASE_URL=url)))
            await _pages_a_second(sites[-1])  # Each thread opens its connection.
        for _ in range(ROUNDS):
            near, far = [await _pages_a_second(site) for site in sites]
            share = far / near
            yield Row(
                "match pages a second with PostgreSQL 5 ms away, as a share of those with no delay",
                f"{share:.0%} ({far:,.0f} against {near:,.0f})",
                f"{LEAST_SHARE:.0%}",
                share >= LEAST_SHARE,
                share,
            )


async def home_page(oware: Path) -> AsyncIterator[Row]:
    """The regular has 40 games, of which two are unfinished, and six friends."""
    with product(oware) as site:
        seed(oware, site, 2000)
        for who, member in (("a newcomer", None), ("a regular", "Ama")):
            taken = median(timed(site, ("/", member)) for _ in range(200))
            yield under(f"the home page of {who}, over HTTP", taken, 10, "ms")


BENCHMARKS = [home_page, distant_database]
