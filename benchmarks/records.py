"""Records in and out. Each function measures some rows of the table."""

import random
import time
from collections.abc import AsyncIterator
from pathlib import Path

import aiohttp

from benchmarks.servers import megabytes, product
from benchmarks.table import Row, under
from engine.game import Game, RuleSet
from engine.notation.record import Record
from engine.notation.writing import write_ogn
from tests.support.services import PostgreSQL
from tests.support.site import Site

HISTORY = 20_000


def random_games(count: int, seed: int = 0) -> bytes:
    """OGN of abapa games played at random to their end, about 105 plies each. All differ."""
    dice, records = random.Random(seed), []
    for number in range(count):
        game = Game.new(RuleSet.ABAPA)
        while game.outcome is None:
            game = game.play(dice.choice(game.legal()))
        tags = {"Round": f"{seed}.{number}", "Date": "2020.01.01", "South": "Ama", "North": "Kofi"}
        records.append(write_ogn(Record(game.rule_set, game.start, game.moves, game.outcome, tags)))
    return "\n".join(records).encode()


async def _import(site: Site, http: aiohttp.ClientSession, data: bytes) -> int:
    """Returns how many games were added. From then on, the session is their owner's."""
    async with http.post(f"{site.url}/api/imports", data=data) as response:
        reply = await response.json()
    assert response.ok, reply
    if reply["token"]:
        http.headers["Authorization"] = f"Bearer {reply['token']}"
    return sum(game["new"] for game in reply["games"])


async def _import_row(site: Site, database: str) -> Row:
    data = random_games(1000)
    async with aiohttp.ClientSession() as http:
        started = time.perf_counter()
        assert await _import(site, http, data) == 1000
    return under(f"importing 1,000 games, {database}", time.perf_counter() - started, 3, "s")


async def importing(oware: Path) -> AsyncIterator[Row]:
    with product(oware) as site:
        yield await _import_row(site, "SQLite")
    with PostgreSQL() as postgresql, product(oware, DATABASE_URL=postgresql.new_database()) as site:
        yield await _import_row(site, "PostgreSQL")


async def _growth_in_export(site: Site, http: aiohttp.ClientSession, games: int) -> float:
    before = peak = megabytes(site)
    lines = 0
    async with http.get(f"{site.url}/my-games.ogn") as response:
        async for piece in response.content.iter_any():
            lines += piece.count(b"[")
            peak = max(peak, megabytes(site))
    assert lines == 8 * games, "each game has eight tags"
    return peak - before


async def exporting(oware: Path) -> AsyncIterator[Row]:
    """The server is started again first, or the export could use what the import had freed."""
    data = random_games(1000)
    with product(oware) as site:
        async with aiohttp.ClientSession() as http:
            games = 0
            for size in (HISTORY // 10, HISTORY):
                while games < size:
                    added = await _import(site, http, data.replace(b'"Ama"', b'"%d"' % games))
                    assert added, "the history must fit a player's quota"
                    games += added
                site.restart()
                growth = await _growth_in_export(site, http, games)
                yield under(f"memory that exporting {games:,} games adds", growth, 10, "MB")


BENCHMARKS = [importing, exporting]
