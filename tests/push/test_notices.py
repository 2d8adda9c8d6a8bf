"""What a player is told, and only while they are not looking."""

import pytest

from games.matches.models import now
from games.matches.terms import DAY
from games.push import jobs, looking
from tests.support.clients import Browser, play
from tests.support.members import signed_up, token_of
from tests.support.site import eventually
from tests.support.tournaments import Club
from tests.support.updates import Updates


class Table:
    """A match at its start, in which North has asked for notices."""

    def __init__(self, site, service, **terms):
        self.id, self.south_client, self.north_client = site.match(**terms)
        self.south = self.south_client.socket(self.id)
        self.device = service.subscribe(self.north_client)

    def page(self, hidden=False):
        socket = self.north_client.socket(self.id)
        say(socket, hidden)
        return socket


def say(socket, hidden):
    socket.send("ping", hidden=hidden)
    socket.next("pong")


@pytest.fixture
def table(site, service):
    return Table(site, service, clock={"days": 3})


def test_a_player_who_is_away_is_told_once_of_each_move_and_never_of_chat(site, table, settle):
    name = site.state(table.id)["players"]["south"]["name"]
    table.south.send("chat", text="A secret")
    table.south.move("F")
    assert table.device.next() == {
        "title": "Your move",
        "body": f"{name} is waiting for you.",
        "lang": "en",
        "tag": table.id,
        "url": f"/games/{table.id}",
    }
    table.south.send("offer", kind="draw")
    north = table.page()
    settle()
    north.move("a")
    north.close()
    table.south.state_with(ply=2)
    table.south.move("A")
    assert table.device.next()["tag"] == table.id
    settle()
    first, second = table.device.requests
    assert first["Topic"] == second["Topic"]
    assert table.id not in first["Topic"]
    assert 3 * DAY / 1000 - 600 < int(second["TTL"]) <= 3 * DAY / 1000


@pytest.mark.parametrize("way", ["leaves", "hides the tab", "falls asleep"])
def test_a_player_who_saw_the_move_is_told_when_they_stop_looking(table, settle, monkeypatch, way):
    monkeypatch.setattr(looking, "AWAKE_FOR", DAY)
    north = table.page()
    table.south.move("F")
    say(north, hidden=False)
    settle()
    assert table.device.requests == []
    if way == "leaves":
        north.close()
    elif way == "hides the tab":
        say(north, hidden=True)
    else:
        monkeypatch.setattr(looking, "AWAKE_FOR", 1)
    assert table.device.next()["title"] == "Your move"


def test_one_tab_in_view_is_enough_and_whoever_has_answered_is_owed_nothing(table, settle):
    hidden, north = table.page(hidden=True), table.north_client.socket(table.id)
    table.south.move("F")
    settle()
    north.state_with(ply=1)
    north.move("a")
    north.close()
    hidden.close()
    settle()
    assert table.device.requests == []


def test_the_host_is_told_in_their_language_that_the_friend_has_joined(site, service, settle):
    host, friend = Browser(site), site.guest()
    id = host.create(side="north")
    host.headers["Accept-Language"] = "fr"
    hosts, friends = service.subscribe(host), service.subscribe(friend)
    friend.join(id)
    name = site.state(id)["players"]["south"]["name"]
    notice = hosts.next()
    assert (notice["title"], notice["lang"]) == (f"{name} a rejoint la partie", "fr")
    settle()
    assert friends.requests == []


def test_a_rematch_is_told_when_it_is_offered_and_when_it_is_accepted(site, service, table):
    north = table.north_client.socket(table.id)
    play(table.south, north, "Fa")
    north.send("resign")
    north.state_with(status="finished")
    north.close()
    souths = service.subscribe(table.south_client)
    table.south.next("presence", north=False)
    table.south.send("offer", kind="rematch")
    assert table.device.next()["title"] == "Rematch?"
    table.south.close()
    north = table.north_client.socket(table.id)
    north.send("answer", kind="rematch", accept=True)
    rematch = north.next("state")["rematch"]
    notice = souths.next()
    assert (notice["title"], notice["url"]) == ("Your game has started", f"/games/{rematch}")


def test_an_offer_that_was_seen_is_not_told_afterwards(table, settle):
    north = table.north_client.socket(table.id)
    play(table.south, north, "Fa")
    north.send("resign")
    table.south.state_with(status="finished")
    table.south.send("offer", kind="rematch")
    table.south.next("state")
    settle()
    north.close()
    settle()
    assert table.device.requests == []


def test_a_day_left_is_told_once(site, table, settle):
    north = table.north_client.socket(table.id)
    play(table.south, north, "FaA")
    north.close()
    assert table.device.next()["title"] == "Your move"
    site.sql("UPDATE matches SET deadline = ? WHERE id = ?", now() + DAY - 1, table.id)
    assert table.device.next()["title"] == "A day left"
    site.sql("UPDATE matches SET deadline = deadline + 1 WHERE id = ?", table.id)
    settle()
    assert len(table.device.requests) == 2


def test_a_turn_whose_note_was_lost_is_found_again(site, table, monkeypatch):
    monkeypatch.setattr(jobs, "_note_match", lambda match, moment: None)
    table.south.move("F")
    assert table.device.next()["title"] == "Your move"


def test_a_challenge_is_told_unless_a_page_of_the_site_is_in_view(site, service, settle):
    member = signed_up(site)
    device, page = service.subscribe(member), Updates(token_of(member), "me:challenges")
    site.client().post("/api/challenges", player=member.name).raise_for_status()
    settle()
    assert device.requests == []
    page.ask("ping", hidden=True)
    site.client().post("/api/challenges", player=member.name).raise_for_status()
    assert device.next()["title"] == "You are challenged"
    assert 0 < int(device.requests[0]["TTL"]) <= 180


def test_both_players_are_told_that_their_round_has_started(site, service):
    club = Club(site, 2)
    devices = [service.subscribe(player) for player in club.players.values()]
    (board,) = club.start()
    for notice in (device.next() for device in devices):
        assert (notice["title"], notice["tag"]) == ("Round 1 has started", board["game"])


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_its_service_has_ended_is_dropped(site, table, status):
    table.device.answers = [status]
    table.south.move("F")
    kept = "SELECT 1 FROM push_subscription WHERE endpoint = ?"
    eventually(lambda: not site.sql(kept, table.device.endpoint))


def test_a_busy_service_is_tried_again_and_its_endpoint_stays_out_of_the_log(site, table):
    table.device.answers = [503, 429]
    table.south.move("F")
    assert table.device.next()["title"] == "Your move"
    assert "status 503" in site.log
    assert table.device.path not in site.log


@pytest.mark.parametrize("status", [302, 307])
def test_a_redirect_is_not_followed(service, table, settle, status):
    table.device.answers = [status]
    table.south.move("F")
    settle()
    assert len(table.device.requests) == 1
    assert set(service.paths) <= service.devices.keys()


def test_a_service_that_hangs_delays_no_move_and_no_other_notice(table, settle):
    table.device.is_answering.clear()
    table.south.move("F")
    eventually(lambda: table.device.requests)
    table.page().move("a")
    settle()
    assert table.device.inbox.empty()
    table.device.is_answering.set()
