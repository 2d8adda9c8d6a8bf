import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from games.matches.indexes import UNSETTLED
from games.matches.models import Match
from oware_site.server.handler import THREADS
from tests.support.computer import (
    TIMEOUT,
    against,
    analysis_when,
    exchange,
    finished,
    is_alive,
    workers_of,
)
from tests.support.site import eventually


def test_workers_lower_priority_are_replaced_and_die_with_the_server(new_site):
    site = new_site().start()
    _, _, socket = against(site, level=8)
    exchange(socket)
    first = eventually(lambda: len(found := workers_of(site)) > 1 and found)
    eventually(lambda: all(worker.nice() > min(os.nice(0), 18) for worker in first), TIMEOUT)
    loaded = [part.path for part in psutil.Process(site.process.pid).memory_maps()]
    assert not [path for path in loaded if "numba" in path or "numpy" in path]

    socket.move(socket.state["legal"][0])
    for worker in first:
        worker.kill()
    socket.state_with(TIMEOUT, ply=4)
    assert "did without" not in site.log

    second = eventually(lambda: workers_of(site))
    site.kill()
    eventually(lambda: not any(map(is_alive, second)), TIMEOUT)
    assert "Traceback" not in site.log


def test_with_stuck_workers_it_beats_its_flag_and_a_restart_finishes_the_rest(new_site):
    site = new_site(OWARE_COMPUTER_WORKERS="2").start()
    _, _, timed = against(site, clock={"initial": 4})
    slow_id, _, slow = against(site)
    ended = finished(site, "Ff")
    exchange(timed)
    stuck = eventually(lambda: len(found := workers_of(site)) == 2 and found)
    try:
        for worker in stuck:
            worker.send_signal(signal.SIGSTOP)
        assert exchange(timed)["status"] == "playing"
        slow.move("A")
        site.client().post(f"/api/games/{ended}/analysis").raise_for_status()
        analysis_when(site, ended, "running")

        site.sql(
            """WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 199)
               INSERT INTO analyses SELECT 'other' || i, 0, 1e15, 0, NULL, '' FROM n"""
        )
        refused = site.client().post(f"/api/games/{finished(site, '')}/analysis")
        assert (refused.status_code, refused.json()["code"]) == (429, "queue_full")
        site.kill()
    finally:
        for worker in filter(is_alive, stuck):
            worker.kill()

    site.sql("UPDATE matches SET started_at = 1 WHERE id = ?", slow_id)
    site.start()
    eventually(lambda: site.state(slow_id)["ply"] == 2, TIMEOUT)
    assert len(analysis_when(site, ended, "done")["verdicts"]) == 2


def test_a_class_that_waits_for_values_holds_up_no_page(new_site):
    site, pupils = new_site(OWARE_RATE_LIMITS="on", OWARE_COMPUTER_WORKERS="2").start(), THREADS + 2
    exchange(against(site)[2])
    stopped = eventually(lambda: len(found := workers_of(site)) == 2 and found)
    with ThreadPoolExecutor(pupils) as threads:
        try:
            for worker in stopped:
                worker.send_signal(signal.SIGSTOP)
            asked = [threads.submit(site.client().post, "/api/values") for _ in range(pupils)]
            for _page in range(THREADS):
                assert site.http.get("/").is_success
            assert not any(one.done() for one in asked)
        finally:
            for worker in stopped:
                worker.send_signal(signal.SIGCONT)
    assert [one.result().status_code for one in asked] == [200] * pupils


def test_with_two_processes_each_move_is_made_once_and_one_can_take_over(two_processes):
    one, other = two_processes
    id, person, here = against(one, level=2)
    there = person.socket(id, other)
    for mover, watcher in ((here, there), (there, here)) * 2:
        watcher.state_with(ply=exchange(mover)["ply"])
    # One change seated the computer, and each of the others was a move.
    assert (other.state(id)["ply"], other.state(id)["version"]) == (8, 9)

    ended = finished(one, "Ff")
    orphan = person.create(computer=8, side="north")
    person.post(f"/api/games/{ended}/analysis").raise_for_status()
    one.kill()
    eventually(lambda: other.state(orphan)["ply"] == 1, TIMEOUT)
    analysis_when(other, ended, "done")
    assert "Traceback" not in one.log + other.log


def test_the_searches_of_jobs_read_only_the_matches_that_wait(db):
    assert "matches_for_computer" in Match.objects.filter(awaits_computer=True).explain()
    assert "matches_unsettled" in Match.objects.filter(UNSETTLED).order_by("ended_at").explain()


@pytest.mark.parametrize("module", ["games.computer.worker", "engine.computer.uci"])
def test_numpy_is_loaded_before_any_thread_can_wait_for_input(module):
    """On Windows it would hang."""
    check = f"import sys, {module}; assert 'numpy' in sys.modules and 'numba' not in sys.modules"
    subprocess.run([sys.executable, "-c", check], check=True)
