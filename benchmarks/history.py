"""Every list and page on a site of 1,000,000 matches, beside the same on one of 10,000."""

import subprocess
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median

from benchmarks.servers import checkout_of, product
from benchmarks.table import Row
from engine.notation.fen import START_FEN
from tests.support.services import PostgreSQL
from tests.support.site import Site

SMALL, LARGE = 10_000, 1_000_000
MEMBERS = ["Ama", "Kofi", "Esi"]
"""Each has their name as a token, and a session."""
LONG_GAME, SHORT_GAME = "TheLongGame0", "TheShortGame"
ROUNDS = 7
MOST_MILLISECONDS, MOST_GROWTH = 50, 2

Visit = tuple[str, str | None]
"""A path, and the member who asks for it."""


def session_key_of(member: str) -> str:
    return f"TheSessionOf{member}"


def _days_ago(days: int) -> datetime:
    return datetime.now(UTC) - timedelta(days=days)


def _before(days: int) -> str:
    return f"cursor={int(_days_ago(days).timestamp()) * 1000}-0"


def visits(count: int) -> dict[str, list[Visit]]:
    """Each row of the table shows the worst of its visits."""
    # The oldest match is 1,096 days old. A last page has about as many matches at either size.
    last, last_of_ama = (_before(1096 - max(1, 1095 * rows // count)) for rows in (20, 1000))
    histories: list[Visit] = [("/my-games?", "Ama"), ("/api/games?player=Ama&", "Kofi")]
    histories += [("/players/Ama?", None), ("/players/Ama?", "Kofi")]

    def filtered(*queries: str) -> list[Visit]:
        return [(path + query, who) for path, who in histories for query in queries]

    dates = f"since={_days_ago(900):%Y-%m-%d}&until={_days_ago(600):%Y-%m-%d}"
    return {
        "home page": [("/", None), ("/", "Ama")],
        "live list": [("/live", None), ("/api/games?status=playing", None)],
        "recent games, first page": [("/games", None), ("/api/games?status=finished", None)],
        "recent games, last page": [
            (f"/games?{last}", None),
            (f"/api/games?status=finished&{last}", None),
        ],
        "history, first page": filtered(""),
        "history, last page": filtered(last_of_ama),
        "history, in play": [("/api/games?player=Ama&status=playing", None)],
        "history by opponent": filtered("opponent=Kofi"),
        "history by result": filtered("result=win", "result=draw"),
        "history by rule set": filtered("rules=abapa"),
        "history by clock": filtered("clock=3%2B2", "clock=none"),
        "history by date": filtered(dates),
        "history, filters that one match or none fits": filtered(
            "opponent=Esi", "clock=days", "opponent=Nobody", "result=draw&rules=quick&clock=7%2B3"
        ),
        "explorer": [(f"/api/explorer?fen={START_FEN}", None)],
    }


def timed(site: Site, visit: Visit) -> float:
    path, member = visit
    headers = {"Authorization": f"Bearer {member}"} if member else {}
    if member and not path.startswith("/api/"):
        # With only a token, the home page would be drawn as for a newcomer.
        headers["Cookie"] = f"sessionid={session_key_of(member)}"
    site.http.cookies.clear()
    started = time.perf_counter()
    site.http.get(path, headers=headers).raise_for_status()
    return 1000 * (time.perf_counter() - started)


def compared(first: tuple[Site, Visit], second: tuple[Site, Visit]) -> tuple[float, float]:
    """Medians, turn and turn about, so that a busy moment of the machine falls on both."""
    pairs = [(timed(*first), timed(*second)) for _ in range(ROUNDS)]
    return median(pair[0] for pair in pairs), median(pair[1] for pair in pairs)


def _row(what: str, pairs: list[tuple[float, float]], beside: str) -> Row:
    slowest, growth = max(pair[1] for pair in pairs), max(pair[1] / pair[0] for pair in pairs)
    return Row(
        what,
        f"{slowest:.0f} ms; {growth:.1f}× {beside}",
        f"{MOST_MILLISECONDS} ms; {MOST_GROWTH}×",
        slowest <= MOST_MILLISECONDS and growth <= MOST_GROWTH,
        slowest,
    )


def rows(database: str, small: Site, large: Site) -> Iterator[Row]:
    for (what, few), many in zip(visits(SMALL).items(), visits(LARGE).values(), strict=True):
        pairs = [compared((small, a), (large, b)) for a, b in zip(few, many, strict=True)]
        yield _row(f"{database}: {what}", pairs, "10,000 matches")
    for path in ("/games/ID", "/api/games/ID", "/api/games/ID/positions"):
        short, long = ((large, (path.replace("ID", id), None)) for id in (SHORT_GAME, LONG_GAME))
        yield _row(f"{database}: 2,000 plies, `{path}`", [compared(short, long)], "60 plies")


def seed(oware: Path, site: Site, count: int) -> None:
    site.stop()
    command = [str(oware.with_name("python")), "-m", "benchmarks.seeding", str(count)]
    subprocess.run(command, env=site.environment, cwd=checkout_of(oware), check=True)
    site.start()


@contextmanager
def _seeded(oware: Path, environments: list[dict[str, str]]) -> Iterator[list[Site]]:
    with ExitStack() as stack:
        sites = [stack.enter_context(product(oware, False, **each)) for each in environments]
        for site, count in zip(sites, (SMALL, LARGE), strict=True):
            seed(oware, site, count)
            for _ in range(6):
                site.match()
        yield sites


async def history(oware: Path) -> AsyncIterator[Row]:
    with _seeded(oware, [{}, {}]) as sites:
        for row in rows("SQLite", *sites):
            yield row


async def history_on_postgresql(oware: Path) -> AsyncIterator[Row]:
    with PostgreSQL() as server:
        databases = [{"DATABASE_URL": server.new_database()} for _ in range(2)]
        with _seeded(oware, databases) as sites:
            for row in rows("PostgreSQL", *sites):
                yield row


BENCHMARKS = [history, history_on_postgresql]
