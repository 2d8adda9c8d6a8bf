"""Clocks on a real server."""

import time

from tests.support.clients import Socket, play, table
from tests.support.network import SlowLink
from tests.support.site import eventually


def test_a_match_ends_on_time_with_nobody_connected(site):
    id, south, north = table(site, "Ff", clock={"initial": 1})
    south.close()
    north.close()
    result = eventually(lambda: site.state(id)["result"])
    assert result == {"winner": "north", "reason": "timeout", "score": [0, 0]}


def test_moves_that_race_the_flag_end_the_same_for_everyone(site):
    tables = [table(site, "F", clock={"initial": 1}) for _ in range(12)]
    for _, south, north in tables:
        play(south, north, "f")
    time.sleep(0.7)
    for _, south, _ in tables:
        time.sleep(0.08)
        south.send("move", pit="B", ply=2)
    for id, south, north in tables:
        state = north.state_with(status="finished")
        assert state["result"]["winner"] == {"Ff": "north", "FfB": "south"}[state["moves"]]
        assert south.state_with(status="finished") == state == site.state(id)


def test_measured_lag_is_refunded(server):
    id, client, opponent = server.match(clock={"initial": 60})
    with SlowLink(server.port, delay=0.2) as link:
        south, north = Socket(link.port, id, client.headers).greeted(), opponent.socket(id)
        south.move("F")
        north.state_with(ply=1)
        started = time.monotonic()
        north.move("f")
        south.state_with(ply=2)
        south.send("move", pit="B", ply=2)
        charged = 60_000 - north.state_with(ply=3)["clock"]["south"]
        taken = 1000 * (time.monotonic() - started)
    assert 0 <= charged <= taken - 390


def test_a_crash_costs_no_clock_time(new_site):
    site = new_site().start()
    id, south, north = site.match(clock={"initial": 5})
    play(south.socket(id), north.socket(id), "Ff")
    clock = site.restart().state(id)["clock"]
    assert clock["south"] > 20_000
    assert clock["north"] == 5000


def test_a_laptops_sleep_costs_no_clock_time(new_site):
    site = new_site().start()
    _, south, north = table(site, "Ff", clock={"initial": 3})
    with site.frozen():
        time.sleep(4)
        south.send("move", pit="B", ply=2, version=south.state["version"])
    assert north.next("state", ply=3)["clock"]["south"] > 20_000
