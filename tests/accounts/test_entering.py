"""Signing up, logging in and out, and whose name is whose."""

import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest

from tests.support.clients import Browser
from tests.support.members import (
    PASSWORD,
    expect_revoked,
    log_in,
    new_name,
    signed_up,
    token_of,
    who,
)


def test_signing_up_keeps_the_guests_matches_for_any_device(site):
    laptop, phone, opponent = Browser(site), Browser(site), site.client()
    id = laptop.create(side="south")
    opponent.join(id)
    socket = opponent.socket(id)
    signed_up(site, browser=laptop)
    assert socket.next("state")["players"]["south"]["name"] == laptop.name
    assert log_in(phone, laptop.name.upper()).url.path == "/my-games"
    assert (laptop.seat(id), phone.seat(id)) == ("south", "south")


@pytest.mark.parametrize("name", ["Kɔfi N'Guessan-Bédié", "Ɛ_1.", "7", "a.ogn"])
def test_every_allowed_name_has_a_profile(site, name):
    member = signed_up(site, name)
    assert member.get(f"/players/{quote(name)}").status_code == 200


def test_of_those_who_sign_up_at_once_with_one_name_one_gets_it(site):
    name, browsers = new_name(), [Browser(site) for _ in range(3)]

    def sign_up(browser, spelling):
        return browser.submit("/signup", name=spelling, password=PASSWORD)

    with ThreadPoolExecutor(3) as pool:
        replies = list(pool.map(sign_up, browsers, [name, name.upper(), name.lower()]))
    assert sum("belongs to a member" in reply.text for reply in replies) == 2
    assert sum(who(browser) is not None for browser in browsers) == 1


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"password": "short"}, "too short"),
        ({"password": "password1"}, "too common"),
        ({"name": "a/b"}, "Start your name"),
        ({"name": "a\0"}, "Null"),
        ({"name": "x" * 31}, "at most 30"),
        ({"name": "deleted player"}, "belongs to a member"),
    ],
)
def test_a_bad_sign_up_is_explained(site, fields, words):
    browser = Browser(site)
    reply = browser.submit("/signup", **{"name": new_name(), "password": PASSWORD} | fields)
    assert words in reply.text
    assert who(browser) is None


def test_a_guest_cannot_pass_for_a_member(site):
    name, (id, early, late) = new_name(), site.match()
    early.post("/api/me", name=name.lower())
    socket = late.socket(id)
    socket.send("resign")
    socket.next("state", status="finished")
    member = signed_up(site, name)
    assert re.fullmatch(r"[A-Z][a-z]+ \d+", socket.next("state")["players"]["south"]["name"])
    for disguise in (name, name.upper(), name.replace(" ", "\u200d")):
        assert late.post("/api/me", name=disguise).json()["code"] == "name_taken"
    invite = site.client().create()
    assert "belongs to a member" in Browser(site).submit(f"/games/{invite}/join", name=name).text
    assert [one.get("/api/me").json()["member"] for one in (member, late)] == [True, False]


def test_a_member_can_respell_their_name_but_not_change_it(site):
    member = signed_up(site)
    bot = token_of(member)
    assert bot.post("/api/me", name="Someone else").json()["code"] == "name_fixed"
    assert bot.post("/api/me", name=member.name.upper()).json()["name"] == member.name.upper()


def test_not_you_starts_a_fresh_guest(site):
    browser = Browser(site)
    first = browser.create(side="south")
    socket = browser.socket(first)
    assert "Not you?" in browser.get("/").text
    assert "will lose the game" in browser.get("/logout").text
    assert browser.seat(first) == "south"
    browser.submit("/logout")
    expect_revoked(socket)
    second = browser.create()
    assert browser.listed("/my-games") == [second]


def test_logging_out_closes_the_sockets_of_that_browser_alone(site):
    laptop, phone = signed_up(site), Browser(site)
    log_in(phone, laptop.name)
    id = laptop.create(side="south")
    leaving, staying = laptop.socket(id), phone.socket(id)
    laptop.submit("/logout")
    expect_revoked(leaving)
    staying.send("abort")
    staying.next("state", status="aborted")


def test_a_token_plays_as_its_member_until_it_is_revoked(site):
    member = signed_up(site)
    by_page, by_api = token_of(member), token_of(member)
    id = by_page.create(side="south")
    assert member.listed("/my-games") == [id]
    assert site.http.get("/account", headers=by_page.headers).status_code == 302
    sockets = [bot.socket(id) for bot in (by_page, by_api)]

    site.http.delete("/api/me/token", headers=by_api.headers).raise_for_status()
    expect_revoked(sockets[1])
    [digest] = re.findall(r'name="revoke" value="(\w+)"', member.get("/account/tokens").text)
    signed_up(site).submit("/account/tokens", revoke=digest)
    assert who(by_page) == member.name
    member.submit("/account/tokens", revoke=digest)
    assert sockets[0].next("error")["code"] == "bad_token"
    expect_revoked(sockets[0])
    assert by_page.get("/api/me").status_code == 401


def test_logging_in_leads_only_to_this_site(site):
    browser = Browser(site)
    browser.get("/")
    browser.follow_redirects = False
    name = signed_up(site).name
    reply = browser.submit("/login?next=//a.invalid", name=name, password=PASSWORD)
    assert reply.headers["Location"] == "/my-games"


def test_logging_out_closes_sockets_on_every_process_and_deleting_works_there(two_processes):
    here, there = two_processes
    member, opponent = signed_up(here), there.client()
    id = member.create(side="south")
    opponent.join(id)
    elsewhere = Browser(there)
    elsewhere.cookies = member.cookies
    socket, watching = elsewhere.socket(id), opponent.socket(id)
    member.submit("/logout")
    expect_revoked(socket)

    guest = Browser(here)
    invite = guest.create(side="south")
    log_in(guest, member.name)
    guest.submit("/account/guest-games", answer="move")
    assert guest.listed("/my-games") == [invite, id]
    guest.submit("/account/delete", password=PASSWORD)
    watching.state_with(status="aborted")
    while watching.state["players"]["south"]["name"] != "Deleted player":
        watching.next("state")
