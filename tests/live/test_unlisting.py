"""Saying whether a match is listed, and taking it off the lists."""

import re

import pytest

from tests.support.clients import Browser, play
from tests.support.members import signed_up, token_of, who
from tests.support.site import eventually

# No other test plays from here.
FEN = "1-1-1-13-4-4-1-1-1-13-4-4-0-0-S"


def listed(site, **query):
    return [game["id"] for game in site.client().get("/api/games", **query).json()["games"]]


@pytest.mark.parametrize(
    ("terms", "words"), [({}, "for anyone to watch"), ({"private": "on"}, "will not be listed")]
)
def test_the_invite_and_the_join_page_say_whether_it_will_be_listed(site, terms, words):
    host = Browser(site)
    id = host.create(**terms)
    for browser in (host, Browser(site)):
        shown = re.findall(r'data-if-private="\w+">([^<]+)', browser.get(f"/games/{id}").text)
        assert words in shown[0]


def test_a_player_unlists_a_match_in_play_and_its_rematch_with_it(site):
    id, south, north = site.match()
    assert id in listed(site, status="playing")
    for stranger in (site.client(), site.guest()):
        assert stranger.post(f"/api/games/{id}/unlist").status_code == 403
    first, again = (north.post(f"/api/games/{id}/unlist").json() for _ in range(2))
    assert first["private"]
    assert first == again
    assert id not in listed(site, status="playing")

    sockets = [south.socket(id), north.socket(id)]
    sockets[0].send("resign")
    for socket in sockets:
        socket.state_with(status="finished")
        socket.send("offer", kind="rematch")
    assert site.state(eventually(lambda: site.state(id)["rematch"]))["private"]


def test_a_finished_match_leaves_the_lists_and_the_explorer(site):
    def explored():
        moves = site.client().get("/api/explorer", fen=FEN).json()["moves"]
        return {move["pit"]: move["games"] for move in moves}

    played = []
    for moves in ("Aa", "Aa", "Bb"):
        id, south, north = site.match(fen=FEN)
        socket = south.socket(id)
        play(socket, north.socket(id), moves)
        socket.send("resign")
        socket.next("state", status="finished")
        played.append((id, south))
    eventually(lambda: explored() == {"A": 2, "B": 1})
    for id, south in played[1:]:
        assert id in listed(site, status="finished")
        south.post(f"/api/games/{id}/unlist").raise_for_status()
        assert id not in listed(site, status="finished") + listed(site, player=who(south))
    eventually(lambda: explored() == {"A": 1})


def test_a_rated_match_stays_listed(site):
    member = token_of(signed_up(site))
    assert member.post(f"/api/games/{member.create(rated=True)}/unlist").json()["code"] == "rated"
