"""Playing the computer, and looking at its worker processes."""

from contextlib import suppress

import psutil

from tests.support.clients import play
from tests.support.games import long_game
from tests.support.site import eventually

TIMEOUT = 120
"""Seconds. The first worker may have to compile, at low priority."""


def against(site, level=1, side="south", **terms):
    """A match against the computer: its id, the person, and their socket."""
    person = site.client()
    id = person.create(computer=level, side=side, **terms)
    return id, person, person.socket(id)


def exchange(socket):
    """Play some pit, and wait for the computer's reply."""
    ply = socket.move(socket.state["legal"][0])["ply"]
    return socket.state_with(TIMEOUT, ply=ply + 1)


def finished(site, moves=None, **terms):
    """The id of a match between people that South resigned after some moves."""
    id, *people = site.match(rules="abapa", **terms)
    south, north = (person.socket(id) for person in people)
    play(south, north, long_game(80)[:80] if moves is None else moves)
    south.send("resign")
    south.state_with(status="finished")
    return id


def analysis_when(site, id, status):
    def report():
        found = site.http.get(f"/api/games/{id}/analysis").raise_for_status().json()
        return found["status"] == status and found

    return eventually(report, TIMEOUT)


def workers_of(site):
    workers = []
    for child in psutil.Process(site.process.pid).children():
        with suppress(psutil.NoSuchProcess):
            if "games.computer.worker" in child.cmdline():
                workers.append(child)
    return workers


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
