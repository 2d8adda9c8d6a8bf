"""A Swiss tournament of the largest size. Each function measures some rows of the table."""

import asyncio
import time
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.servers import processor_seconds, product
from benchmarks.table import Row, under
from tests.support.clients import table
from tests.support.site import Site
from tests.support.tournaments import Club

PLAYERS = 500
ROUNDS = 7


def _slowest_move_during_a_start(club: Club) -> tuple[float, float]:
    """Seconds for the round to start, and for the slowest action in another match meanwhile."""
    _id, south, north = table(club.site)
    slowest = 0.0
    with ThreadPoolExecutor(1) as pool:
        began = time.perf_counter()
        starting = pool.submit(club.start)
        while not starting.done():
            if south.state["status"] != "playing":
                _id, south, north = table(club.site)
            state = south.state
            mover, other = (north, south) if state["ply"] % 2 else (south, north)
            moved = time.perf_counter()
            other.state_with(ply=mover.move(next(iter(state["legal"])))["ply"])
            slowest = max(slowest, time.perf_counter() - moved)
            time.sleep(0.01)
        starting.result()
        return time.perf_counter() - began, slowest


def _poll_milliseconds(club: Club, path: str) -> float:
    """Of the server's processor time, which is what hundreds of pollers add up."""
    before, polls = processor_seconds(club.site), 200
    for _poll in range(polls):
        club.host.get(path).raise_for_status()
    return 1000 * (processor_seconds(club.site) - before) / polls


def _measure(site: Site) -> list[Row]:
    club = Club(site, 0, rounds=ROUNDS, manual=True)
    for number in range(PLAYERS):
        club.players[name := f"Pupil {number}"] = player = site.client()
        club.post("join", player, name=name).raise_for_status()
    starts, moves = [], []
    for _round in range(ROUNDS):
        start, move = _slowest_move_during_a_start(club)
        starts.append(start)
        moves.append(1000 * move)
        club.south_wins(club.seen()["rounds"][-1])
    whole, light = (_poll_milliseconds(club, club.path + end) for end in ("", "/me"))
    return [
        under(f"pairing and seating {PLAYERS} players, worst of {ROUNDS}", max(starts), 2, "s"),
        under("the slowest move meanwhile", max(moves), 100, "ms"),
        under("processor time to send that whole tournament", whole, 20, "ms"),
        under("processor time to send one's own place in it", light, 5, "ms"),
    ]


async def tournament(oware: Path) -> AsyncIterator[Row]:
    with product(oware) as site:
        for row in await asyncio.to_thread(_measure, site):
            yield row


BENCHMARKS = [tournament]
