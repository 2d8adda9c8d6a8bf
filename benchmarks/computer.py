"""What the computer costs people's matches, how soon a game is analysed, and how a class fares."""

import asyncio
import random
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn

import aiohttp

from benchmarks.live_play import paced_p99
from benchmarks.load import bearer, seated_tables
from benchmarks.servers import product
from benchmarks.table import Row, under
from engine.game import Game, RuleSet
from tests.support.computer import against, analysis_when, exchange, finished
from tests.support.site import Site

MATCHES = 20
PUPILS = 40
LESSON_SECONDS = 600
PLAYED = "DaEcBeBfCaEcAaDeFfBcEaCcFeDdEeCcDdFaEbEfCaDbEeAaCfAcFdAfAbEaCcBbEeAdBeDfFaAbBcCd"
"""The start of a game of level 4 against itself, which has errors enough for a full analysis."""

Report = dict[str, Any]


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


async def _analysed(http: aiohttp.ClientSession, id: str, until: str) -> tuple[float, Report]:
    """Ask for an analysis, and poll until it has its `verdicts` or its `accuracy`."""
    started, path = time.perf_counter(), f"/api/games/{id}/analysis"
    async with http.post(path) as reply:
        report = await reply.json()
    while not report[until] and report["status"] != "done":
        await asyncio.sleep(0.05 + (time.perf_counter() - started) / 20)
        async with http.get(path) as reply:
            report = await reply.json()
    return time.perf_counter() - started, report


async def _analyse_each(http: aiohttp.ClientSession, ids: list[str]) -> None:
    for id in ids:
        await _analysed(http, id, "accuracy")


async def computer(oware: Path) -> AsyncIterator[Row]:
    with product(oware) as site:
        exchange(against(site)[2])  # The workers have started.
        others = [finished(site) for _ in range(6)]
        async with aiohttp.ClientSession(site.url, raise_for_status=True) as http:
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


async def _timed(request: Any) -> tuple[float, bool]:
    """The seconds that a request took, and whether it was refused."""
    started = time.perf_counter()
    async with request as reply:
        await reply.read()
    return time.perf_counter() - started, not reply.ok


async def _press_hint(http: aiohttp.ClientSession, id: str, token: str) -> list[tuple[float, bool]]:
    await asyncio.sleep(2 * random.random())
    return [await _timed(http.post(f"/api/games/{id}/hint", headers=bearer(token)))]


def _random_positions() -> Iterator[str]:
    """The moves to each position of one random game after another."""
    while True:
        game = Game.new(RuleSet.ABAPA)
        while game.outcome is None:
            yield game.moves
            game = game.play(random.choice(game.legal()))


async def _step_through(http: aiohttp.ClientSession, seconds: int) -> list[tuple[float, bool]]:
    """A new position every second, or as soon as the last has its values."""
    answers, positions, ends = [], _random_positions(), time.perf_counter() + seconds
    await asyncio.sleep(random.random())
    while time.perf_counter() < ends:
        asked = {"rules": "abapa", "moves": next(positions)}
        answers.append(await _timed(http.post("/api/values", json=asked)))
        await asyncio.sleep(1 - answers[-1][0])
    return answers


async def _meanwhile(
    http: aiohttp.ClientSession, what: str, pupils: list[Any]
) -> AsyncIterator[Row]:
    """How a class fares, and how a visitor does while it is at work."""
    work, pages = asyncio.gather(*pupils), []
    while not work.done():
        pages.append((await _timed(http.get("/")))[0])
        await asyncio.sleep(0.2)
    answers = [answer for pupil in work.result() for answer in pupil]
    yield _none_refused(f"{what}: refused", [refused for _seconds, refused in answers])
    yield under(f"{what}: the longest wait", max(seconds for seconds, _ in answers), 8, "s")
    yield under(f"{what}: the slowest page meanwhile", 1000 * max(pages), 500, "ms")


def _none_refused(what: str, refusals: list[bool]) -> Row:
    return Row(what, f"{sum(refusals)} of {len(refusals)}", "0", not any(refusals))


def _facts(report: Report) -> list[Report]:
    """The sentences name the players, who differ from match to match."""
    return [verdict | {"text": None} for verdict in report["verdicts"]]


@contextmanager
def _ready_for_a_class(oware: Path) -> Iterator[Site]:
    """With rate limits on, and with the workers and the usual endgame tables ready."""
    with product(oware, OWARE_RATE_LIMITS="on", OWARE_ENDGAME_SEEDS="") as site:
        warm_up = finished(site, "Ff")
        site.client().post(f"/api/games/{warm_up}/analysis")
        analysis_when(site, warm_up, "done")
        yield site


async def lesson(oware: Path) -> AsyncIterator[Row]:
    with _ready_for_a_class(oware) as site:
        async with aiohttp.ClientSession(site.url) as http:
            steps = [_step_through(http, LESSON_SECONDS) for _ in range(PUPILS)]
            async for row in _meanwhile(http, f"{PUPILS} pupils, ten minutes of values", steps):
                yield row


async def review(oware: Path) -> AsyncIterator[Row]:
    with _ready_for_a_class(oware) as site:
        alone, loaded, *ids = (finished(site, PLAYED) for _ in range(PUPILS + 2))
        matches = [against(site)[:2] for _ in range(PUPILS)]
        async with aiohttp.ClientSession(site.url) as http:
            charted, _report = await _analysed(http, alone, "verdicts")
            yield under("an ungraded chart of 80 plies", charted, 1, "s")
            seconds, first = await _analysed(http, alone, "accuracy")
            yield under("the final story", charted + seconds, 8, "s")

            again = asyncio.create_task(_analysed(http, loaded, "accuracy"))
            hints = [_press_hint(http, id, pupil.token) for id, pupil in matches]
            async for row in _meanwhile(http, f"{PUPILS} hints within 2 s", hints):
                yield row
            steps = [_step_through(http, 20) for _ in range(PUPILS)]
            async for row in _meanwhile(http, f"{PUPILS} pupils step through values", steps):
                yield row
            is_same = _facts((await again)[1]) == _facts(first)
            figure = "identical" if is_same else "differs"
            yield Row("the same game analysed under that load", figure, "identical", is_same)

        async with aiohttp.ClientSession(site.url, raise_for_status=True) as http:
            charts = await asyncio.gather(*(_analysed(http, id, "verdicts") for id in ids))
            last = max(seconds for seconds, _report in charts)
            yield under(f"{PUPILS} analyses at once, none refused: the last chart", last, 20, "s")


BENCHMARKS = [computer, review, lesson]
