"""Crashes, a failing database and rude clients, on real processes."""

import json
import random
import resource
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import psutil
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from tests.support.clients import play, table
from tests.support.games import long_game
from tests.support.site import eventually


def play_until_cut(south, north, moves):
    with suppress(ConnectionClosed):
        play(south, north, moves[south.state["ply"] :])


def test_every_state_that_anyone_saw_survives_kill_after_kill(new_site):
    site, moves, dice = new_site().start(), long_game(620), random.Random(1)
    matches = [site.match(rules="abapa", clock={"initial": 30}) for _ in range(12)]
    for _ in range(4):
        tables = [(south.socket(id), north.socket(id)) for id, south, north in matches]
        enough = tables[0][0].state["ply"] + dice.randrange(5, 30)
        with ThreadPoolExecutor(len(tables)) as pool:
            games = [pool.submit(play_until_cut, *sockets, moves) for sockets in tables]
            eventually(lambda: tables[0][0].state["ply"] >= enough)  # noqa: B023
            site.kill()
        site.start()
        for game, sockets in zip(games, tables, strict=True):
            game.result()
            for seen in (seat.state for seat in sockets):
                stored = site.state(seen["id"])
                assert stored["moves"].startswith(seen["moves"])
                assert stored["version"] >= seen["version"]
                if stored["ply"] == seen["ply"]:
                    assert stored["clock"][seen["turn"]] >= seen["clock"][seen["turn"]]


def test_sigterm_closes_sockets_cleanly_and_leaves_one_whole_file(new_site):
    site = new_site().start()
    _, south, _ = table(site, "Ff")
    site.process.send_signal(signal.SIGTERM)
    with pytest.raises(ConnectionClosed) as closed:
        south.next("state")
    assert closed.value.rcvd.code == 1012
    assert site.process.wait(5) == 0
    assert (site.folder / "data/oware.sqlite3-wal").stat().st_size == 0
    assert "Traceback" not in site.log


def refused_unseen(south, north):
    south.send("move", pit="B", ply=2)
    assert south.next("error", seconds=5)["code"] == "unavailable"
    assert north.heard() == []


def test_a_locked_database_refuses_the_move_and_play_resumes(new_site):
    site = new_site().start()
    _, south, north = table(site, "Ff", clock={"initial": 3})
    with closing(site.database()) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        refused_unseen(south, north)
        assert site.client().post("/api/games").json()["code"] == "unavailable"
        eventually(lambda: site.http.get("/healthz").status_code == 503)
    assert play(south, north, "B")["status"] == "playing"
    assert site.http.get("/healthz").status_code == 200


def test_a_crowd_of_moves_is_refused_as_promptly_as_one_and_then_committed_whole(new_site):
    site = new_site().start()
    player = site.client()
    sockets = [player.socket(player.create(side="both")) for _ in range(250)]

    def all_play(pit):
        for one in sockets:
            one.send("move", pit=pit, ply=0)

    with closing(site.database()) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        all_play("A")
        assert {one.next("error", seconds=5)["code"] for one in sockets} == {"unavailable"}
    all_play("B")
    assert {one.next("state")["moves"] for one in sockets} == {"B"}
    assert site.sql("SELECT moves, count(*) FROM matches GROUP BY moves") == [("B", 250)]


def test_a_refused_move_is_not_played_when_the_lock_lifts_a_moment_later(new_site):
    site = new_site().start()
    id, south, north = table(site, "Ff")
    with closing(site.database()) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        # The move must queue behind a heartbeat that is itself waiting for the lock.
        eventually(lambda: "failed in beat" in site.log)
        time.sleep(0.7)
        refused_unseen(south, north)
    assert play(south, north, "C")["moves"] == site.state(id)["moves"] == "FfC"


def test_a_full_disk_refuses_the_move_and_play_resumes(new_site):
    site = new_site().start()
    id, south, north = table(site, "Ff")
    server = psutil.Process(site.process.pid)
    server.rlimit(resource.RLIMIT_FSIZE, (1000, resource.RLIM_INFINITY))
    refused_unseen(south, north)
    server.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    play(south, north, "C")
    assert site.restart().state(id)["moves"] == "FfC"


def test_one_bad_write_does_not_fail_the_others_in_its_group(new_site):
    site = new_site().start()
    tables = [table(site) for _ in range(9)]
    site.sql(f"""CREATE TRIGGER bad BEFORE UPDATE ON matches WHEN old.id = '{tables[4][0]}'
                 BEGIN SELECT raise(ABORT, 'bad'); END""")
    # Stopped, the server finds all the moves waiting at once.
    with site.frozen():
        for _, south, _ in tables:
            south.send("move", pit="A", ply=0)
    bad, south, _ = tables.pop(4)
    assert south.next("error")["code"] == "unavailable"
    assert site.state(bad)["moves"] == ""
    assert all(north.next("state")["moves"] == "A" for _, _, north in tables)
    assert "refused a write among 9" in site.log


def raw_socket(site, id):
    """A client that reads only when the test says so."""
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    client.connect(("127.0.0.1", site.port))
    client.sendall(
        f"GET /ws/games/{id} HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
        "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
    )
    assert b" 101 " in client.recv(20)
    return client


def test_a_spectator_who_never_reads_is_owed_only_the_newest_state(server):
    moves = long_game(620)
    id, south, north = table(server, rules="abapa")
    with raw_socket(server, id) as sleeper:
        play(south, north, moves)
        sleeper.settimeout(10)
        backlog = b""
        while moves.encode() not in backlog:
            backlog += sleeper.recv(65536)
    assert backlog.count(b'"type":"state"') < 300


@pytest.mark.parametrize(
    "frame",
    [Frame(Opcode.TEXT, json.dumps({"type": "resign"}).encode()), Frame(Opcode.PING, b"x" * 100)],
    ids=["messages", "pings"],
)
def test_a_flood_is_left_waiting_while_others_play(new_site, frame):
    site = new_site(OWARE_RATE_LIMITS="on").start()
    id, south, north = table(site)
    flood, server = frame.serialize(mask=True) * 1000, psutil.Process(site.process.pid)
    before, sent = server.memory_info().rss, 0
    with raw_socket(site, id) as flooder, suppress(TimeoutError):
        flooder.settimeout(1)
        while sent < 50_000_000:
            flooder.sendall(flood)
            sent += len(flood)
        pytest.fail("The server took in the whole flood")
    assert play(south, north, "FfBe")["moves"] == "FfBe"
    assert server.memory_info().rss - before < 10_000_000
