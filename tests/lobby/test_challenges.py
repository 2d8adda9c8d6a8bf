"""Challenges and blocks, and what becomes of them with an account."""

import io
from zipfile import ZipFile

import pytest

from tests.support.clients import Browser
from tests.support.lobby import age, cancel, listed, poll, seek
from tests.support.members import PASSWORD, log_in, signed_up, token_of


@pytest.fixture
def member(site):
    """A member's browser, with a `program` that plays as them."""
    browser = signed_up(site)
    browser.program = token_of(browser)
    return browser


def challenge(client, member, **terms):
    return client.post("/api/challenges", player=member.name, **terms).raise_for_status().json()


def awaiting(member):
    return [one["number"] for one in member.program.get("/api/challenges").json()["seeks"]]


def answer(member, verb):
    (number,) = awaiting(member)
    return member.program.post(f"/api/challenges/{number}/{verb}").raise_for_status().json()


def test_only_the_member_who_is_challenged_sees_it_and_can_accept(site, member):
    ama, stranger, clock = site.client(), site.client(), {"days": 9}
    sent = challenge(ama, member, clock=clock)
    (number,) = awaiting(member)
    assert listed(stranger, clock) == []
    assert seek(stranger, clock=clock)["game"] is None
    assert stranger.post(f"/api/seeks/{number}/accept").status_code == 409
    assert stranger.post(f"/api/challenges/{number}/decline").status_code == 404
    id = member.program.post(f"/api/seeks/{number}/accept").json()["game"]
    assert poll(ama, sent)["game"] == id
    assert member.seat(id) in ("south", "north")


def test_a_challenge_is_declined_cancelled_or_expires(site, member):
    ama = site.client()
    sent = challenge(ama, member)
    answer(member, "decline")
    assert poll(ama, sent)["status"] == "declined"
    cancel(ama, challenge(ama, member))
    assert awaiting(member) == []
    sent = challenge(ama, member)
    age(site, sent, seconds=3 * 60, column="made_at")
    assert (poll(ama, sent)["status"], awaiting(member)) == ("ended", [])


def test_each_answer_can_be_sent_twice(site, member):
    ama = site.client()

    def twice(method, path, client=member.program):
        first, again = (site.http.request(method, path, headers=client.headers) for _ in range(2))
        assert first.raise_for_status().json() == again.raise_for_status().json()
        return first.json()

    def challenged():
        challenge(ama, member)
        return awaiting(member)[0]

    assert twice("DELETE", f"/api/seeks/{challenge(ama, member)['id']}", ama)["status"] == "ended"
    assert twice("POST", f"/api/challenges/{challenged()}/decline") == {"seeks": []}
    (block,) = twice("POST", f"/api/challenges/{challenged()}/block")["blocks"]
    assert twice("DELETE", f"/api/blocks/{block['number']}") == {"blocks": []}
    assert twice("POST", f"/api/seeks/{challenged()}/accept")["game"]


def test_some_challenges_are_refused(site, member):
    assert member.program.post("/api/challenges", player=member.name).status_code == 422
    assert site.client().post("/api/challenges", player="No\0body").is_client_error
    assert site.client().post("/api/challenges", player=member.name, rated=True).is_client_error
    assert awaiting(member) == []


def test_a_block_keeps_two_apart_until_it_is_undone(site, member):
    ama, clock = site.client(), {"days": 8}
    challenge(ama, member)
    (block,) = answer(member, "block")["blocks"]
    assert ama.post("/api/challenges", player=member.name).json()["code"] == "blocked"
    seeks = seek(member.program, clock=clock), seek(ama, clock=clock)
    assert [one["game"] for one in seeks] == [None, None]
    assert listed(ama, clock) == listed(member.program, clock) == []
    undo = f"/api/blocks/{block['number']}"
    assert site.http.delete(undo, headers=ama.headers).status_code == 404
    assert block["name"] in member.get("/lobby").text
    member.submit(f"/lobby/blocks/{block['number']}/undo").raise_for_status()
    assert poll(ama, seeks[1])["game"] == poll(member.program, seeks[0])["game"] is not None


def test_a_block_follows_a_guest_to_their_account_and_goes_when_that_is_deleted(site, member):
    guest, account = Browser(site), signed_up(site)
    guest.create()
    guest.submit("/seeks/new", player=member.name, rules="quick")
    answer(member, "block")
    log_in(guest, account.name)
    guest.submit("/account/guest-games", answer="move").raise_for_status()
    assert [b["name"] for b in member.program.get("/api/blocks").json()["blocks"]] == [account.name]
    archive = ZipFile(io.BytesIO(member.get("/account/data.zip").content))
    assert account.name in archive.read("blocks.jsonl").decode()

    account.submit("/seeks/new", rules="quick", clock="days", days=7)
    assert len(listed(site.client(), {"days": 7})) == 1
    account.submit("/account/delete", password=PASSWORD).raise_for_status()
    assert listed(site.client(), {"days": 7}) == []
    assert member.program.get("/api/blocks").json() == {"blocks": []}


def test_a_challenge_warns_of_a_game_in_play_but_not_of_a_slow_one(site):
    member = signed_up(site)
    site.guest().post("/api/challenges", player=member.name).raise_for_status()
    site.client().join(member.create(clock="days", days=3))
    assert "Accept" in (page := member.get("/lobby/challenges").text)
    assert "in play" not in page
    site.client().join(id := member.create(clock="3+2"))
    assert member.listed("/lobby/challenges") == [id]
