"""What one player, and one address, may store by importing."""

import pytest

from games.core.rate_limits import RateLimit
from games.players.models import Player
from games.records import quota
from games.records.importing import games_in, import_games
from games.records.models import Notes


def rounds(count):
    return "".join(f'[Round "{number}"] F f\n' for number in range(count))


@pytest.fixture
def send(db, client, settings):
    settings.ALLOWED_HOSTS, settings.RATE_LIMITS = ["testserver"], True

    def send(text, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return client.post("/api/imports", text, "text/plain", headers=headers).json()

    return send


def test_an_import_stops_at_a_players_last_game_until_they_delete_one(send, client, monkeypatch):
    monkeypatch.setattr(quota, "MOST_HELD_GAMES", 2)
    first = send(rounds(60))
    (problem,) = first["problems"]
    assert (len(first["games"]), problem["game"], Notes.objects.count()) == (2, 3, 2)
    assert "can keep 2 imported games" in problem["message"]
    token = first["token"]
    assert send("FfBe", token)["code"] == "quota"
    assert send(rounds(2), token)["problems"] == []
    headers = {"Authorization": f"Bearer {token}"}
    client.delete(f"/api/imports/{first['games'][0]['id']}", headers=headers)
    assert send("FfBe", token)["games"][0]["new"]


def test_comments_count_towards_a_players_bytes(send):
    token = send("FfBe")["token"]
    Notes.objects.update(size=quota.MOST_HELD_MEGABYTES * 1024**2 - 3000)
    assert send(f"F {{{'é' * 1500}}}", token)["code"] == "quota"
    assert send(f"F {{{'e' * 1500}}}", token)["games"][0]["new"]


def test_new_guests_at_one_address_share_its_quota(send, monkeypatch):
    monkeypatch.setattr(quota, "STORED_BY_ADDRESS", RateLimit(3, 60, "kilobytes in a test"))
    assert [len(send(rounds(2))["games"]) for _ in range(2)] == [2, 1]
    assert send(rounds(2))["code"] == "rate_limited"


def test_the_hosts_command_has_no_quota(db, monkeypatch):
    monkeypatch.setattr(quota, "MOST_HELD_GAMES", 2)
    owner = Player.objects.create(name="Ama")
    assert import_games(games_in(rounds(3).encode()), owner).added == 3
