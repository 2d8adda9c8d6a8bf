"""Guests, and what counts as being one."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.clients import Browser
from tests.support.members import edit_session


def guests(site):
    return site.sql("SELECT count(*) FROM players_player")[0][0]


def test_looking_and_being_refused_make_no_guest(site):
    id, _, _ = site.match()
    before, browser = guests(site), Browser(site)
    for path in ("/", "/my-games", "/rules", f"/games/{id}"):
        browser.get(path).raise_for_status()
    site.client().post("/api/games", rules="chess")
    site.client().post(f"/api/games/{id}/join")
    assert guests(site) == before


def test_a_guest_has_a_day_name_until_they_type_their_own(site):
    id, south, north = site.match()
    socket = north.socket(id)
    assert re.fullmatch(r"[A-Z][a-z]+ \d+", socket.state["players"]["south"]["name"])
    assert south.post("/api/me", name="  Ɛfua\u202e  e\u0301\n").json()["name"] == "Ɛfua é"
    assert socket.next("state")["players"]["south"]["name"] == "Ɛfua é"


@pytest.mark.parametrize(("name", "words"), [("x" * 31, "30"), (" \0\u200d", "visible")])
def test_a_bad_name_is_refused(site, name, words):
    assert words in site.client().post("/api/me", name=name).json()["message"]


def test_a_double_click_makes_one_guest(site):
    id, clicks = site.client().create(side="none"), [Browser(site), Browser(site)]
    clicks[0].get("/")
    clicks[1].cookies = clicks[0].cookies
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda click: click.submit(f"/games/{id}/join"), clicks))
    assert [click.seat(id) for click in clicks] == ["south", "south"]
    assert site.state(id)["status"] == "waiting"


def test_a_guest_who_is_back_after_six_weeks_keeps_their_seat_for_another_year(site):
    browser = Browser(site)
    id = browser.create(side="south")
    site.client().join(id)
    key = browser.cookies["sessionid"]
    days_left = "SELECT round(julianday(expire_date) - julianday('now')) FROM players_session "
    assert site.sql(days_left + "WHERE session_key = ?", key) == [(365,)]
    edit_session(browser, renewed="2000-01-01")
    site.sql(
        "UPDATE players_session SET expire_date = datetime(expire_date, '-42 days') "
        "WHERE session_key = ?",
        key,
    )

    assert browser.seat(id) == "south"
    assert browser.listed("/my-games") == [id]
    assert site.sql(days_left + "WHERE session_key = ?", key) == [(365,)]


@pytest.mark.parametrize("origin", ["http://evil.example", "http://127.0.0.1:1"])
def test_another_sites_page_cannot_act_as_a_player(site, origin):
    browser = Browser(site)
    id = browser.create(side="south")
    before = guests(site)
    assert browser.socket(id, origin).seat is None
    assert (
        browser.post("/api/me", json={"name": "x"}, headers={"Origin": origin}).status_code == 403
    )
    assert site.http.post("/api/games", headers={"Origin": origin}).status_code == 403
    assert guests(site) == before


def test_a_cookie_counts_only_with_the_csrf_check(site):
    browser = Browser(site)
    browser.create()
    assert browser.post("/api/games").status_code == 403
    assert browser.post("/games/new").status_code == 403
    reply = browser.post("/api/games", headers={"X-CSRFToken": browser.cookies["csrftoken"]})
    assert reply.json()["token"] is None


def test_tokens_are_stored_hashed_and_a_bad_one_is_refused(site):
    client = site.client()
    id = client.create()
    assert client.token not in str(site.sql("SELECT * FROM players_token"))
    assert client.post("/api/games").json()["token"] is None
    assert site.client("wrong").post("/api/games").status_code == 401
    assert site.client("wrong").get(f"/api/games/{id}").status_code == 401


def test_the_password_of_a_schools_proxy_is_no_token(site):
    browser = Browser(site)
    browser.headers["Authorization"] = "Basic cHVwaWw6c2VjcmV0"
    id = browser.create(side="south")
    assert browser.listed("/my-games") == [id]
    assert browser.socket(id).seat == "south"
    assert browser.post("/api/games").status_code == 403


def test_a_join_that_is_refused_renames_nobody(site):
    browser = Browser(site)
    browser.submit(f"/games/{site.client().create()}/join", name="Ama")
    page = browser.submit(f"/games/{site.match()[0]}/join", name="Latecomer")
    assert "but you can watch" in page.text
    assert browser.get("/api/me").json()["name"] == "Ama"
