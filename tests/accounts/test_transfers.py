"""Moving a guest's matches to an account, taking one's data away, and deleting an account."""

import io
import json
from contextlib import closing
from zipfile import ZipFile

import pytest

from tests.support.clients import Browser, play
from tests.support.members import PASSWORD, expect_revoked, log_in, signed_up, token_of, who


def in_play(browser, opponent, moves="Ff"):
    """The match, the browser's socket as South, and the opponent's."""
    id = browser.create(side="south")
    opponent.join(id)
    south, north = browser.socket(id), opponent.socket(id)
    play(south, north, moves)
    return id, south, north


def finished(browser, opponent):
    id, south, north = in_play(browser, opponent)
    south.send("chat", text="Me da wo ase")
    south.send("resign")
    north.next("state", status="finished")
    return id, south, north


def imported(browser):
    headers = {"X-CSRFToken": browser.cookies["csrftoken"]}
    reply = browser.post("/api/imports", content="F f B e", headers=headers)
    return reply.raise_for_status().json()["games"][0]["id"]


def south_becomes(socket, name):
    while socket.state["players"]["south"]["name"] != name:
        socket.next("state")


@pytest.fixture
def member(site):
    return signed_up(site)


def test_a_guests_matches_move_if_they_say_so_but_none_against_the_account(site, member):
    phone, bot = Browser(site), token_of(member)
    playing, _, opponent = in_play(phone, site.client())
    over, _, past_opponent = finished(phone, site.client())
    invite, record, guest = phone.create(), imported(phone), who(phone)
    against = [in_play(phone, bot)[0], finished(phone, bot)[0]]

    question = log_in(phone, member.name).text
    assert "had 4 games" in question
    assert "2 games of" in question
    assert phone.seat(playing) is None
    phone.submit("/account/guest-games", answer="move")

    south_becomes(opponent, member.name)
    south_becomes(past_opponent, member.name)
    play(member.socket(playing), opponent, "B")
    assert {playing, over, invite} <= set(member.listed("/my-games"))
    assert imported(member) == record
    assert member.get(f"/api/games/{over}/chat").json()["lines"][0]["name"] == member.name
    for id in against:
        assert member.seat(id) == "north"
        assert site.state(id)["players"]["south"]["name"] == guest


def test_matches_that_were_left_cannot_be_taken_later(site, member):
    phone = Browser(site)
    phone.create()
    log_in(phone, member.name)
    assert "Are the games of" in phone.get("/account").text
    phone.submit("/account/guest-games", answer="leave")
    phone.submit("/account/guest-games", answer="move")
    assert phone.listed("/my-games") == []


def test_a_player_can_download_all_their_data(site, member):
    id, _, _ = finished(member, site.client())
    bot, stranger = token_of(member), site.match()[0]
    archive = ZipFile(io.BytesIO(member.get("/account/data.zip").content))
    files = {name: archive.read(name).decode() for name in archive.namelist()}
    assert json.loads(files["account.json"])["name"] == member.name
    assert f'[South "{member.name}"]' in files["games.ogn"]
    assert json.loads(files["matches.jsonl"])["id"] == id
    assert json.loads(files["chat.jsonl"])["text"] == "Me da wo ase"
    assert json.loads(files["tokens.jsonl"])["label"] == "My bot"
    assert not any(secret in str(files) for secret in (bot.token, stranger, "argon2"))
    assert Browser(site).get("/account/data.zip").url.path == "/login"


def test_opponents_keep_the_games_of_a_deleted_account_without_its_name(site, member):
    over, _, past_opponent = finished(member, site.client())
    playing, own_socket, opponent = in_play(member, site.client())
    begun, invite = in_play(member, site.client(), "F")[0], member.create()
    record, bot = imported(member), token_of(member)
    [(row,)] = site.sql("SELECT id FROM players_player WHERE name = ?", member.name)
    assert "not your password" in member.submit("/account/delete", password="wrong").text
    assert site.state(playing)["status"] == "playing"

    assert "is deleted" in member.submit("/account/delete", password=PASSWORD).text
    expect_revoked(own_socket)
    south_becomes(past_opponent, "Deleted player")
    south_becomes(opponent, "Deleted player")
    assert opponent.state["result"]["winner"] == "north"
    assert past_opponent.state["may"]["north"] == []
    assert past_opponent.refused("offer", kind="rematch")["code"] == "player_deleted"
    assert site.state(over)["moves"] == "Ff"
    assert [site.state(id)["status"] for id in (begun, invite)] == ["aborted"] * 2
    assert site.http.get(f"/api/games/{record}").status_code == 404
    assert bot.get("/api/me").status_code == 401
    assert site.sql("SELECT * FROM players_session WHERE player_id = ?", row) == []
    assert site.sql("SELECT * FROM live_chatline WHERE match_id = ?", over) == []
    with closing(site.database()) as database:
        assert not any(member.name[-8:] in line for line in database.iterdump())
    assert signed_up(site, member.name).listed("/my-games") == []
