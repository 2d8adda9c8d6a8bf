"""An outage is nobody's absence. A short one is made long by moving every stored time back."""

import asyncio
import re
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta

import psycopg
import pytest

from engine.position import NORTH
from games.core.locks import advisory_key
from games.live import audience, heartbeat
from games.live.audience import Audience
from games.live.heartbeat import LONGEST_GAP, TIME_TO_RECONNECT, Pulse
from games.matches.models import now
from tests.support.clients import table
from tests.support.lobby import age, poll, seek
from tests.support.members import signed_up
from tests.support.site import eventually
from tests.support.tournaments import Club

DAY = 24 * 3600
STORED_TIMES = {
    "live_heartbeat": ["at"],
    "matches": ["deadline", "moved_at"],
    "lobby_seek": ["made_at", "heard_at"],
    "tournaments_tournament": ["next_round_at"],
}


def backdate(database, seconds):
    for name, columns in STORED_TIMES.items():
        changes = ", ".join(f"{column} = {column} - {seconds * 1000}" for column in columns)
        database.execute(f"UPDATE {name} SET {changes}")
    database.execute("UPDATE tournaments_tournament SET version = version + 1")


def is_healthy(site):
    return site.http.get("/healthz").status_code == 200


def killed(site, seconds):
    site.kill()
    with closing(site.database()) as database:
        backdate(database, seconds)
    site.start()


def frozen(site, seconds):
    with closing(site.database()) as database:
        database.execute("BEGIN IMMEDIATE")  # First, or the server might freeze with the lock.
        with site.frozen():
            backdate(database, seconds)
            database.execute("COMMIT")
            time.sleep(LONGEST_GAP / 1000)


def locked_out(site, seconds):
    url = site.environment.get("DATABASE_URL")
    with closing(psycopg.connect(url) if url else site.database()) as database:
        database.execute("SELECT 1 FROM live_heartbeat FOR UPDATE" if url else "BEGIN IMMEDIATE")
        eventually(lambda: not is_healthy(site))
        if url:  # Or a job might judge the backdated seeks by the heartbeat that it read before.
            database.execute("SELECT pg_advisory_xact_lock(%s)", [advisory_key("lobby")])
        backdate(database, seconds)
        database.commit()


def stalls(*sites):
    """The time given back for outages of a few seconds, which a very busy machine adds unasked."""
    gaps = re.findall(r"Gave ([\d.]+) s of downtime", "".join(site.log for site in sites))
    return TIME_TO_RECONNECT * sum(float(gap) < DAY for gap in gaps)


def scheduled(site, **from_now):
    return Club(site, 2, starts_at=(datetime.now(UTC) + timedelta(**from_now)).isoformat())


def awaiting_the_absent(site):
    club = Club(site, 3)
    board, bye = club.start()
    club.post("withdraw", club.players[bye["south"]])
    site.sql("UPDATE matches SET deadline = 1, version = version + 1 WHERE id = ?", board["game"])
    club.once(lambda seen: seen["notice"]["code"] == "awaiting_absent")
    return club


def between_rounds(site):
    """Its pause is stretched, so as not to end before the outage begins."""
    club = Club(site, 4, manual=True)
    club.south_wins(club.start())
    change = "UPDATE tournaments_tournament SET next_round_at = ? WHERE id = ?"
    site.sql(change, now() + 60_000, club.id)
    return club


def expect_waits_to_outlast(outage, site, *others):
    """Those that need no help from SQL to begin."""
    ama, kofi, esi = (site.client() for _ in range(3))
    name, invite = signed_up(site).name, ama.create()
    missed, far_off = scheduled(site, hours=1), scheduled(site, days=9)
    seek(site.client(), clock={"initial": 60})
    unbegun = seek(site.client(), clock={"initial": 60})["game"]
    sought, sent = seek(kofi), esi.post("/api/challenges", player=name).json()

    outage(site, 8 * DAY)
    assert [poll(kofi, sought)["status"], poll(esi, sent)["status"]] == ["open", "open"]
    eventually(lambda: is_healthy(site))
    assert [poll(kofi, sought)["status"], poll(esi, sent)["status"]] == ["open", "open"]
    assert 60_000 < site.state(unbegun)["first_move_within"] <= 80_000 + stalls(site, *others)
    assert 10_000 < missed.seen()["next_round_in"] <= 20_000
    assert DAY - 60 < far_off.seen()["next_round_in"] / 1000 < DAY
    assert site.client().join(invite)
    assert "Traceback" not in site.log


@pytest.mark.parametrize("outage", [killed, frozen, locked_out])
def test_every_stored_wait_outlasts_an_outage(new_site, outage):
    site = new_site().start()
    resting, club = between_rounds(site), awaiting_the_absent(site)
    expect_waits_to_outlast(outage, site)
    assert 10_000 < resting.seen()["next_round_in"] <= 23_000
    seen = club.seen()
    assert (seen["status"], seen["notice"]["code"]) == ("playing", "awaiting_absent")
    assert 40_000 < seen["next_round_in"] <= 80_000


def test_and_is_extended_once_by_two_processes(two_processes):
    expect_waits_to_outlast(locked_out, *two_processes)


def test_nothing_that_fell_due_in_an_outage_is_judged_before_it_is_given_back(new_site):
    site = new_site().start()
    club, overdue, ama = awaiting_the_absent(site), Club(site, 2), site.client()
    sought = seek(ama)
    site.sql("""CREATE TRIGGER stale BEFORE UPDATE ON live_heartbeat WHEN new.at > old.at
                BEGIN SELECT raise(ABORT, 'stale'); END""")
    with closing(site.database()) as database:
        backdate(database, 62)
    # This one was due before the outage, and shows when the director has been round.
    site.sql("UPDATE tournaments_tournament SET next_round_at = 1 WHERE id = ?", overdue.id)
    overdue.once(lambda seen: seen["rounds"])
    assert club.seen()["status"] == "playing"
    assert poll(ama, sought)["status"] == "open"


def test_what_had_lapsed_before_an_outage_stays_lapsed(new_site):
    site = new_site().start()
    ama, name = site.client(), signed_up(site).name
    silent, expired = seek(ama), ama.post("/api/challenges", player=name).json()
    age(site, silent, seconds=20)
    age(site, expired, seconds=185, column="made_at")
    killed(site, 45)
    assert [poll(ama, one)["status"] for one in (silent, expired)] == ["ended", "ended"]


def test_a_player_whose_opponent_is_away_is_told_of_an_outage(new_site):
    site = new_site().start()
    _, south, north = table(site, "Ff")
    south.heard()
    north.close()
    south.next("presence", north=False)
    frozen(site, 45)
    south.next("presence", north=False, after_outage=True)
    site.client().socket(south.state["id"])
    assert "after_outage" not in south.next("presence", spectators=1)


def test_an_absence_is_counted_afresh_after_an_outage(monkeypatch):
    moment, pulse = 1_000_000, Pulse()
    monkeypatch.setattr(audience, "pulse", pulse)
    monkeypatch.setattr(audience, "now", lambda: moment)
    monkeypatch.setattr(heartbeat.writer, "run", lambda _beat: asyncio.sleep(0, moment))
    attendance = audience.Attendance("id", Audience())

    async def serve(seconds):
        nonlocal moment
        for _ in range(seconds):
            moment += 1000
            await pulse.beat()
        return attendance.away(NORTH, moment)

    async def scenario():
        nonlocal moment
        await serve(5)
        attendance._tell()
        assert await serve(10) == 10_000
        moment += 45_000
        assert attendance.away(NORTH, moment) == 0
        await pulse.beat()
        assert await serve(40) == 40_000

    asyncio.run(scenario())
