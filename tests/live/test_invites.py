"""Making a match and taking its seats."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.clients import Browser, Socket


def test_an_empty_request_makes_an_invite_with_the_defaults(site):
    reply = site.http.post("/api/games")
    made = reply.json()
    assert reply.status_code == 201
    assert made["url"] == f"{site.url}/games/{made['id']}"
    assert made["seat"] in ("south", "north")
    assert "set-cookie" not in reply.headers
    state = site.client(made["token"]).socket(made["id"]).state
    assert (state["status"], state["rules"], state["legal"]) == ("waiting", "quick", "")


def test_the_hosts_socket_starts_the_game_when_the_friend_joins(site):
    host = site.client()
    id = host.create(side="north")
    socket = host.socket(id)
    assert socket.refused("move", pit="a", ply=0)["code"] == "not_started"
    assert site.client().join(id) == "south"
    assert socket.next("state")["status"] == "playing"


def test_a_watcher_who_joins_is_told_their_seat(site):
    id, friend = site.client().create(side="south"), site.client()
    friend.post("/api/me", name="Friend")
    socket = friend.socket(id)
    friend.join(id)
    assert socket.next("hello")["seat"] == "north"


def test_a_preview_robot_sees_who_invites_and_leaves_the_seat_free(site):
    host = site.client()
    host.post("/api/me", name="The host")
    id = host.create(rules="abapa")
    page = site.http.get(f"/games/{id}")
    site.http.cookies.clear()
    head = page.text.partition("</head>")[0]
    assert "The host invites" in head
    assert "Abapa" in head
    assert "sessionid" not in page.cookies
    assert site.http.get(f"/games/{id}/join").status_code == 405
    assert site.state(id)["status"] == "waiting"


def test_of_many_who_join_at_once_one_is_seated(site):
    id = site.client().create()
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda _: site.client().post(f"/api/games/{id}/join"), range(8)))
    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 7
    assert {reply.json().get("code") for reply in replies} == {None, "match_full"}


def test_joining_again_never_gives_a_second_seat(site):
    host = site.client()
    id = host.create(side="none")
    assert host.socket(id).seat is None
    assert host.join(id) == host.join(id) == "south"
    assert site.state(id)["status"] == "waiting"


def test_whoever_joins_too_late_is_told_and_watches(site):
    id, _, _ = site.match()
    assert "but you can watch" in Browser(site).submit(f"/games/{id}/join").text


def test_only_the_host_cancels_an_invite(site):
    host = site.client()
    id = host.create(side="none")
    assert Socket(site, id).greeted().refused("abort")["code"] == "not_seated"
    socket = host.socket(id)
    socket.send("abort")
    assert socket.next("state")["status"] == "aborted"
    assert site.client().post(f"/api/games/{id}/join").json()["code"] == "match_over"


def test_an_invite_expires_after_seven_days_and_an_untimed_match_never(site):
    invite, (started, _, _) = site.client().create(), site.match()
    lasts = "SELECT deadline - started_at FROM matches WHERE id = ?"
    assert site.sql(lasts, invite) == [(7 * 24 * 60 * 60 * 1000,)]
    assert site.sql(lasts, started) == [(None,)]
    site.sql("UPDATE matches SET deadline = 1 WHERE id = ?", invite)
    site.client().socket(invite).state_with(status="aborted")


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"rules": "chess"}, "rules"),
        ({"rule": "abapa"}, "rule"),
        ({"side": "east"}, "side"),
        ({"private": "maybe"}, "private"),
        ({"clock": {"initial": 0}}, "initial"),
        ({"clock": {"days": 15}}, "14"),
        ({"clock": {"initial": 60, "days": 1}}, "days"),
        ({"fen": "4-4"}, "cannot be read"),
        ({"fen": "9-4-4-4-4-4-4-4-4-4-4-4-0-0-S"}, "holds 53"),
        ({"fen": "1-2-2-2-2-2-2-2-2-2-2-2-25-0-S"}, "already over"),
    ],
)
def test_bad_terms_are_refused_by_name(site, terms, words):
    reply = site.client().post("/api/games", **terms)
    assert reply.status_code == 422
    assert reply.json().keys() == {"code", "message"}
    assert words in reply.json()["message"]


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("POST", "/api/games", b"{", 400),
        ("POST", "/api/games", b"\xff", 400),
        ("POST", "/api/games", b"[]", 422),
        pytest.param("POST", "/api/games", b" " * 6_000_000, 413, id="huge"),
        ("POST", "/api/games/nosuchmatch0/join", b"", 404),
        ("GET", "/api/games/%00", b"", 404),
        ("GET", "/api/games?cursor=x", b"", 422),
        ("GET", "/api/games?status=waiting", b"", 422),
        ("GET", "/api/board?moves=AA", b"", 422),
        ("GET", "/api/nothing", b"", 404),
        ("DELETE", "/api/games", b"", 405),
    ],
)
def test_every_refusal_has_a_code_and_a_message(site, method, path, body, status):
    reply = site.http.request(method, path, content=body)
    assert reply.status_code == status
    assert reply.json().keys() == {"code", "message"}


def test_an_unknown_match_gets_a_helpful_page(site):
    reply = site.http.get("/games/nosuchmatch0")
    assert reply.status_code == 404
    assert "copied whole" in reply.text
