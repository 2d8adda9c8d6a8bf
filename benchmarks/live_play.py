"""Live play, beside the baseline. Each function measures some rows of the table."""

import asyncio
import random
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles

import aiohttp

from benchmarks.load import Table, each, new_tables, seated_tables
from benchmarks.records import random_games
from benchmarks.servers import baseline, megabytes, processor_seconds, product
from benchmarks.table import Row, at_least, noted, ratio, under
from tests.support.services import PostgreSQL, Redis, shared_by_processes

BLITZ = {"initial": 180, "increment": 2}


async def _play(tables: Sequence[Table]) -> tuple[int, float]:
    """Plays every game out. Gives the number of moves, and the seconds that they took."""
    started = time.perf_counter()
    await asyncio.wait_for(asyncio.gather(*(table.play_out() for table in tables)), 200)
    seconds = time.perf_counter() - started
    for table in tables:
        table.leave()
    return sum(len(table.frames) for table in tables), seconds


async def _rate(ports: Sequence[int], matches: int, **terms: object) -> float:
    played, seconds = await _play(await seated_tables(ports, matches, **terms))
    return played / seconds


async def _rates(
    ours: Sequence[int], theirs: int, matches: int, rounds: int = 3, **terms: object
) -> tuple[float, float]:
    """The two alternate, so that a busy moment of the machine slows both."""
    pairs = [
        (await _rate(ours, matches, **terms), await _rate([theirs], matches, **terms))
        for _ in range(rounds)
    ]
    return median(pair[0] for pair in pairs), median(pair[1] for pair in pairs)


async def moves(oware: Path) -> AsyncIterator[Row]:
    with product(oware) as site:
        for _ in range(5):
            tables = await seated_tables([site.port], 1000)
            before = processor_seconds(site)
            played, seconds = await _play(tables)
            microseconds = 1e6 * (processor_seconds(site) - before) / played
            yield noted("moves a second, 1,000 matches", played / seconds)
            yield noted("µs of processor time for a move", microseconds)


async def beside_baseline(oware: Path) -> AsyncIterator[Row]:
    with product(oware) as ours, baseline() as theirs:
        ports = [ours.port], theirs.port
        yield ratio("1,000 matches, beside the baseline", *await _rates(*ports, 1000), 2)
        yield ratio("the same, with clocks", *await _rates(*ports, 1000, clock=BLITZ), 2)
        yield ratio("the same, 100 matches", *await _rates(*ports, 100, rounds=7), 1.5)


async def slow_disk(oware: Path) -> AsyncIterator[Row]:
    with product(oware, slow_disk=True) as ours, baseline(slow_disk=True) as theirs:
        rates = await _rates([ours.port], theirs.port, 1000, rounds=1)
        yield ratio("1,000 matches, 1 ms more a commit", *rates, 10)


async def two_processes(oware: Path) -> AsyncIterator[Row]:
    with PostgreSQL() as postgresql, Redis() as redis, ExitStack() as stack:
        shared = shared_by_processes(postgresql, redis)
        ports = [stack.enter_context(product(oware, **shared)).port for _ in range(2)]
        rates = await _rates(ports, stack.enter_context(baseline()).port, 1000, rounds=1)
        yield ratio("1,000 matches, each split over two processes", *rates, 1)


async def creation(oware: Path) -> AsyncIterator[Row]:
    with product(oware) as site:
        async with aiohttp.ClientSession() as http:
            known = (await Table.create(http, site.port, [None, None])).tokens
            for who, tokens in (("two new guests", [None, None]), ("known players", known)):
                started = time.perf_counter()
                await each((Table.create(http, site.port, tokens) for _ in range(1000)), 8)
                rate = 1000 / (time.perf_counter() - started)
                yield at_least(f"matches made and joined a second, {who}", rate, 300)


async def paced_p99(tables: Sequence[Table], plies: int = 10) -> float:
    """Each match moves once a second. Gives the 99th percentile of the delay, in milliseconds."""

    async def delays(table: Table) -> list[float]:
        await asyncio.sleep(random.random())
        first, found = max(seat.ply for seat in table.seats), []
        for ply in range(first, first + plies):
            found.append(await table.move(ply))
            await asyncio.sleep(1 - found[-1])
        return found

    found = await each(map(delays, tables), len(tables))
    return 1000 * quantiles([delay for delays in found for delay in delays], n=100)[-1]


async def latency(oware: Path) -> AsyncIterator[Row]:
    with product(oware) as site:
        tables = await seated_tables([site.port], 1000)
        yield under(
            "move to opponent, p99, 1,000 moves a second", await paced_p99(tables), 10, "ms"
        )
        files = [random_games(1000, seed) for seed in range(3)]
        async with aiohttp.ClientSession(site.url, raise_for_status=True) as http:
            paths = ["/", "/games", "/api/games?status=playing", f"/games/{tables[0].id}"]
            readers = [asyncio.create_task(_read_pages(http, paths)) for _ in range(3)]
            readers.append(asyncio.create_task(_import_files(http, files)))
            delay = await paced_p99(tables)
            for reader in readers:
                assert reader.cancel(), reader.exception()
        yield under("the same, while three clients read pages and one imports", delay, 50, "ms")


async def _read_pages(http: aiohttp.ClientSession, paths: list[str]) -> None:
    for _ in range(100_000):
        async with http.get(random.choice(paths)) as reply:
            await reply.read()


async def _import_files(http: aiohttp.ClientSession, files: list[bytes]) -> None:
    for file in files * 100:
        async with http.post("/api/imports", data=file) as reply:
            await reply.read()


async def sockets(oware: Path) -> AsyncIterator[Row]:
    with product(oware) as site:
        tables = await new_tables(site.port, 5000)
        before = megabytes(site)
        await each(table.sit([site.port]) for table in tables)
        each_socket = (megabytes(site) - before) * 1000 / (2 * len(tables))
        yield under("memory for each of 10,000 players' sockets", each_socket, 30, "KB")


async def memory(oware: Path) -> AsyncIterator[Row]:
    async def whole_match(table: Table) -> None:
        await table.sit([site.port])
        await table.play_out()
        table.leave()

    with product(oware) as site:
        sizes = []
        for _ in range(20):
            await each(map(whole_match, await new_tables(site.port, 1000)), 100)
            sizes.append(megabytes(site))
    figure = f"{sizes[4]:.0f} MB after 5,000; {sizes[-1]:.0f} MB after 20,000"
    is_flat = sizes[-1] < 1.05 * sizes[4]
    yield Row("memory over 20,000 finished matches", figure, "flat", is_flat, sizes[-1])


async def reconnection(oware: Path) -> AsyncIterator[Row]:
    async def resume(table: Table) -> None:
        await table.sit([site.port])
        await table.move(20)

    with product(oware) as site:
        tables = await seated_tables([site.port], 1000, clock=BLITZ)
        for ply in range(20):
            await each(table.move(ply) for table in tables)
        started = time.perf_counter()
        site.restart()
        ready = time.perf_counter() - started
        await each(map(resume, tables), len(tables))
        playing = time.perf_counter() - started
    yield under("from kill -9 to ready again", ready, 2, "s")
    yield under("to 2,000 clients all playing again", playing, 10, "s")


BENCHMARKS = [
    *(moves, beside_baseline, slow_disk, creation, latency),
    *(sockets, memory, reconnection, two_processes),
]
