"""The people whom a player plays, and the match that "Play again" reserves for one of them."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.clients import Browser
from tests.support.friends import again, friends, scores
from tests.support.updates import Updates


def state(site, id):
    return site.http.get(f"/api/games/{id}").json()


def test_playing_again_reserves_a_match_on_the_last_terms_with_the_sides_swapped(site):
    id, ama, kofi = friends(site, rules="abapa", clock="days", days=3)
    assert (scores(ama), scores(kofi)) == ([(1, 0, 0)], [(0, 0, 1)])
    updates = Updates(kofi, "me:games")
    next = again(ama, id)
    updates.next(topic="me:games")
    assert next in kofi.listed("/")
    assert "wants to play again" in kofi.get(f"/games/{next}").text
    assert "Waiting for <bdi>Kofi</bdi>" in ama.get(f"/games/{next}").text

    kofi.submit(f"/games/{next}/join")
    started = state(site, next)
    assert (started["status"], started["rules"]) == ("playing", "abapa")
    assert started["control"] == {"days": 3}
    assert (kofi.seat(next), ama.seat(next)) == ("south", "north")


def test_nobody_else_can_take_a_reserved_seat(site):
    id, ama, _kofi = friends(site)
    next, known = again(ama, id), site.client()
    known.create()
    for stranger in (known, site.client()):
        assert stranger.post(f"/api/games/{next}/join").json()["code"] == "reserved"
        assert stranger.post(f"/api/games/{next}/decline").status_code == 404
        assert stranger.post(f"/api/games/{id}/again").json()["code"] == "not_seated"
    assert "This seat is kept for" in Browser(site).get(f"/games/{next}").text
    assert state(site, next)["status"] == "waiting"


def test_a_pair_has_one_match_however_often_both_press(site):
    id, ama, kofi = friends(site)
    with ThreadPoolExecutor(4) as pool:
        (next,) = set(pool.map(again, [ama, kofi, ama.copy(), kofi.copy()], [id] * 4))
    assert state(site, next)["status"] == "playing"
