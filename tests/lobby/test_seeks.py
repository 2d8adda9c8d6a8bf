"""Quick pairing. Each test seeks on a clock of its own, since they share one lobby."""

import itertools
import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from threading import Barrier

import pytest

from tests.support.clients import Browser
from tests.support.lobby import age, cancel, listed, poll, seek
from tests.support.members import signed_up, token_of
from tests.support.site import eventually

_seconds = itertools.count(1000)


@pytest.fixture
def clock():
    return {"initial": next(_seconds), "increment": 2}


def expect_100_matches(sites, clock):
    all_connected = Barrier(200, timeout=60)

    def arrive(site):
        # Not `site.http`, whose pool is not safe among so many threads.
        with closing(HTTPConnection("127.0.0.1", site.port, timeout=60)) as connection:
            connection.connect()
            all_connected.wait()
            connection.request("POST", "/api/seeks", json.dumps({"clock": clock}))
            return json.load(connection.getresponse())

    with ThreadPoolExecutor(200) as crowd:
        seeks = list(crowd.map(arrive, sites * (200 // len(sites))))
    games = [one["game"] or poll(sites[0].client(one["token"]), one)["game"] for one in seeks]
    assert None not in games
    assert Counter(Counter(games).values()) == {2: 100}
    return set(games)


def test_200_seeks_at_once_make_exactly_100_matches(site, clock):
    games = expect_100_matches([site], clock)
    made = "SELECT id FROM matches WHERE clock_initial = ? AND south_id != north_id"
    assert {id for (id,) in site.sql(made, clock["initial"])} == games
    # Otherwise they would crowd other tests' matches out of the live list.
    site.sql("DELETE FROM matches WHERE clock_initial = ?", clock["initial"])


def test_and_so_they_do_across_two_processes(two_processes, clock):
    games = expect_100_matches(two_processes, clock)
    stored, query = set(), {"status": "playing"}
    while query.get("cursor", True):
        page = two_processes[1].client().get("/api/games", **query).json()
        stored |= {game["id"] for game in page["games"]}
        query["cursor"] = page["next"]
    assert stored == games


def test_only_the_same_terms_are_paired_and_the_match_is_played_on_them(site, clock):
    ama, kofi = site.client(), site.client()
    waiting = seek(ama, rules="abapa", clock=clock)
    assert seek(site.client(), rules="quick", clock=clock)["game"] is None
    assert seek(site.client(), rules="abapa", clock=clock | {"increment": 3})["game"] is None
    id = seek(kofi, rules="abapa", clock=clock)["game"]
    assert poll(ama, waiting)["game"] == id
    assert {ama.socket(id).seat, kofi.socket(id).seat} == {"south", "north"}
    state = site.state(id)
    assert (state["status"], state["origin"], state["rules"]) == ("playing", "seek", "abapa")
    assert state["clock"]["south"] == clock["initial"] * 1000


def test_nobody_meets_themselves_or_is_paired_twice(site, clock):
    ama, other_clock = site.client(), clock | {"increment": 0}
    first, again = seek(ama, clock=clock), seek(ama, clock=clock)
    assert (again["id"], again["game"]) == (first["id"], None)
    other = seek(ama, clock=other_clock)
    assert seek(site.client(), clock=clock)["game"]
    assert poll(ama, other)["status"] == "ended"
    assert seek(site.client(), clock=other_clock)["game"] is None


def test_a_seek_sent_twice_leads_to_one_match_and_the_next_may_follow_at_once(site, clock):
    ama = site.client()
    seek(site.client(), clock=clock)
    id = seek(ama, clock=clock)["game"]
    seek(site.client(), clock=clock)
    assert seek(ama, clock=clock)["game"] == id
    socket = ama.socket(id)
    socket.send("abort")
    socket.next("state", status="aborted")
    assert seek(ama, clock=clock)["game"] not in (id, None)


def test_polling_keeps_a_seek_alive_and_15_seconds_of_silence_end_it(site, clock):
    ama = site.client()
    waiting = seek(ama, clock=clock)
    for _ in range(3):
        age(site, waiting, seconds=8)
        assert poll(ama, waiting)["status"] == "open"
    age(site, waiting, seconds=15)
    assert poll(ama, waiting)["status"] == "ended"
    assert seek(site.client(), clock=clock)["game"] is None


def test_a_seek_is_cancelled_by_its_owner_alone_and_not_once_it_is_paired(site, clock):
    ama, kofi = site.client(), site.client()
    kofi.create()
    waiting = seek(ama, clock=clock)
    assert waiting["id"] not in kofi.get("/api/seeks").text + kofi.get("/lobby").text
    assert kofi.get(f"/api/seeks/{waiting['id']}").status_code == 404
    assert cancel(kofi, waiting).status_code == 404
    assert cancel(ama, waiting).json()["status"] == "ended"
    waiting = seek(kofi, clock=clock)
    assert waiting["game"] is None
    id = seek(ama, clock=clock)["game"]
    assert cancel(kofi, waiting).json()["game"] == id


def test_a_listed_seek_is_accepted_once_and_never_by_its_owner(site, clock):
    ama = site.client()
    waiting = seek(ama, clock=clock)
    assert listed(ama, clock) == []
    (shown,) = listed(site.client(), clock)
    path = f"/api/seeks/{shown['number']}/accept"
    assert ama.post(path).status_code == 409
    with ThreadPoolExecutor(6) as crowd:
        replies = list(crowd.map(lambda _: site.client().post(path), range(6)))
    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 5
    assert [r.json()["game"] for r in replies if r.is_success] == [poll(ama, waiting)["game"]]


def test_accepting_again_gives_the_same_player_the_same_match(site, clock):
    ama, kofi = site.client(), site.client()
    kofi.create()
    waiting = seek(ama, clock=clock)
    (shown,) = listed(kofi, clock)
    path = f"/api/seeks/{shown['number']}/accept"
    with ThreadPoolExecutor(3) as crowd:
        replies = [*crowd.map(kofi.post, [path] * 3), kofi.post(path)]
    assert {reply.json().get("game") for reply in replies} == {poll(ama, waiting)["game"]}
    stranger = site.client()
    stranger.create()
    assert [other.post(path).status_code for other in (ama, stranger)] == [409, 409]


def test_rated_seeks_are_for_members_and_meet_only_rated_seeks(site, clock):
    ama, kofi = (token_of(signed_up(site)) for _ in range(2))
    assert site.client().post("/api/seeks", rated=True).is_client_error
    seek(ama, clock=clock, rated=True)
    (shown,) = listed(kofi, clock)
    assert site.client().post(f"/api/seeks/{shown['number']}/accept").is_client_error
    assert seek(site.client(), clock=clock)["game"] is None
    assert site.state(seek(kofi, clock=clock, rated=True)["game"])["rated"]


def test_the_closest_rating_is_preferred_but_any_is_better_than_none(site, clock):
    # Seeks on the same terms wait side by side only when blocks keep them apart.
    clients = [site.client() for _ in range(3)]
    waiting = [seek(one, clock=clock | {"increment": 10 + n}) for n, one in enumerate(clients)]
    for one, rating in zip(waiting, (2400, 1450, 1700), strict=True):
        change = "UPDATE lobby_seek SET rating = ?, clock_increment = 2"
        site.sql(f"{change} WHERE key = ?", rating, one["id"])
    for place in (1, 2, 0):
        id = seek(site.client(), clock=clock)["game"]
        assert id is not None
        assert poll(clients[place], waiting[place])["game"] == id


def test_bad_seeks_are_refused(site, clock):
    ama = site.client()
    for terms in ({"rules": "chess"}, {"clock": {"initial": 0}}, {"rated": "yes"}, {"side": "x"}):
        assert ama.post("/api/seeks", **terms).status_code == 422
    assert ama.get("/api/seeks/%00").status_code == 404
    assert ama.post(f"/api/seeks/{10**30}/accept").status_code == 409
    assert Browser(site).submit("/seeks/new", rules="quick", clock="9+9").status_code == 422
    for increment in range(5):
        seek(ama, clock=clock | {"increment": increment})
    assert ama.post("/api/seeks", clock=clock | {"increment": 5}).json()["code"] == "too_many_seeks"


def test_taking_the_computer_instead_ends_the_seek_and_keeps_its_terms(site):
    ama = Browser(site)
    path = ama.submit("/seeks/new", rules="abapa", clock="days", days=11).url.path
    id = ama.submit(f"{path}/computer", computer="", level=1).url.path.split("/")[-1]
    assert (site.state(id)["origin"], site.state(id)["rules"]) == ("computer", "abapa")
    assert ama.get(f"/api{path}").json()["status"] == "ended"


def test_seeks_are_rate_limited_and_old_ones_are_cleared(new_site):
    site = new_site(OWARE_RATE_LIMITS="on").start()
    ama, name = site.client(), signed_up(site).name
    old = seek(ama)
    assert {ama.post("/api/challenges", player=name).status_code for _ in range(21)} == {200, 429}
    assert {ama.post("/api/seeks").status_code for _ in range(121)} == {200, 429}
    age(site, old, seconds=61 * 60)
    site.restart()
    eventually(lambda: ama.get(f"/api/seeks/{old['id']}").status_code == 404)
    assert site.sql("SELECT count(*) FROM lobby_seek") == [(1,)]
