"""The pages of a tournament, with no scripts."""

import re

import pytest

from tests.support.clients import Browser
from tests.support.members import signed_up
from tests.support.site import eventually

PLAN = {
    "name": "Club night",
    "clock": "3+2",
    "rules": "abapa",
    "system": "swiss",
    "rounds": "3",
    "pace": "manual",
}


@pytest.fixture
def person(site):
    people = []

    def make():
        people.append(Browser(site))
        return people[-1]

    yield make
    for one in people:
        one.close()


def hosted(host, **plan):
    return host.submit("/tournaments", **PLAN | plan).raise_for_status().url.path


def entered(person, path, *names):
    players = {name: person() for name in names}
    for name, player in players.items():
        player.submit(f"{path}/join", name=name).raise_for_status()
    return players


def test_the_form_sets_the_terms(person):
    host = person()
    made = host.get("/api" + hosted(host, clock="custom", minutes="9", increment="0")).json()
    assert (made["rules"], made["planned_rounds"], made["manual"]) == ("abapa", 3, True)
    assert made["control"] == {"initial": 540, "increment": 0}
    assert (made["private"], made["chat"]) == (True, "phrases")
    path = hosted(host, public="on", chat="off", first_move_seconds="300", host_name="Mrs Owusu")
    made = host.get(f"/api{path}").json()
    assert (made["private"], made["chat"], made["first_move_seconds"]) == (False, "off", 300)
    assert made["host"] == "Mrs Owusu"


def test_the_host_closes_entries_and_opens_them_again(person):
    host, late = person(), person()
    path = hosted(host)
    assert "Open entries" in host.submit(f"{path}/entries").text
    assert "Entries are closed" in late.get(path).text
    assert "Close entries" in host.submit(f"{path}/entries", open="").text
    assert "You are not in yet" in late.get(path).text


def test_a_round_robin_needs_no_number_of_rounds(person):
    host = person()
    assert "Round robin" in host.get(hosted(host, system="round_robin", rounds="")).text


@pytest.mark.parametrize(
    "fault",
    [
        {"rounds": "0"},
        {"system": "knockout"},
        {"starts_at": "soon"},
        {"starts_at": "2001-01-01T10:00"},
        {"starts_at": "0001-01-01T00:00", "utc_offset": "600"},
        {"utc_offset": "99999"},
    ],
)
def test_a_wrong_plan_is_explained_and_what_was_typed_is_kept(person, fault):
    reply = person().submit("/tournaments", **PLAN | fault)
    assert reply.status_code == 422
    assert 'role="alert"' in reply.text
    assert 'value="Club night"' in reply.text


def test_a_tournament_is_listed_only_to_its_host_and_players(person):
    host = person()
    path = hosted(host)
    [player] = entered(person, path, "Ama").values()
    stranger = person()
    stranger.create()
    listed = [path in one.get("/tournaments").text for one in (host, player, stranger)]
    assert listed == [True, True, False]


def test_a_code_opens_the_tournament_until_it_is_over(person):
    host = person()
    path = hosted(host)
    code = person().submit(f"{path}/code").json()["code"]
    assert person().submit("/code", code=code).url.path == path
    assert "This tournament was cancelled" in host.submit(f"{path}/finish").text
    assert host.submit(f"{path}/code").json()["code"] == "tournament_over"


def test_the_forms_that_host_and_join_say_who_is_playing(site, person):
    member = signed_up(site)
    for path in ("/tournaments", hosted(person())):
        forms = re.findall(r"<form.*?</form>", member.get(path).text, re.DOTALL)
        assert any(member.name in form and "Not you?" in form for form in forms), path


def test_only_the_host_has_the_controls(person):
    host = person()
    path = hosted(host)
    ama = entered(person, path, "Ama", "Kofi")["Ama"]
    assert "Start round 1" in host.get(path).text
    refused = ama.submit(f"{path}/start").text
    assert "host can do that" in refused
    assert "Start round 1" not in refused


def test_each_player_is_told_where_they_stand(person):
    host = person()
    path = hosted(host)
    players = entered(person, path, "Ama", "Kofi", "Esi")
    host.submit(f"{path}/start")
    game, bye = host.get(f"/api{path}").json()["rounds"][0]
    south, north, resting = (players[n] for n in (game["south"], game["north"], bye["south"]))
    assert "You have a bye this round" in resting.get(path).text
    assert "Your game is on" in south.get(path).text
    assert "You have withdrawn" in resting.submit(f"{path}/withdraw").text
    assert "You have a bye this round" in resting.submit(f"{path}/join").text

    host.submit(f"{path}/remove", name=game["north"])
    assert "The host has removed you" in north.get(path).text
    eventually(lambda: "Start round 2" in host.get(path).text)
    host.submit(f"{path}/finish")
    assert "2 players share first place" in south.get(path).text
    assert "Your place: 1 of 2." in south.get(path).text
    assert "Your place" not in north.get(path).text


def test_whoever_misses_a_game_can_say_that_they_are_back(site, person):
    host = person()
    path = hosted(host)
    players = entered(person, path, "Ama", "Kofi", "Esi", "Yaw")
    host.submit(f"{path}/start")
    board = host.get(f"/api{path}").json()["rounds"][0][0]
    site.sql("UPDATE matches SET deadline = 1, version = version + 1 WHERE id = ?", board["game"])
    missing = players[board["south"]]
    eventually(lambda: "I am back" in missing.get(path).text)
    assert "<h2>You are in</h2>" in missing.submit(f"{path}/join").text


def test_a_long_list_is_paged_but_always_shows_your_own_row(site, person):
    host = person()
    path = hosted(host)
    for _player in range(51):
        site.client().post(f"/api{path}/join").raise_for_status()
    [last] = entered(person, path, "Lastcomer").values()
    assert "Lastcomer" not in person().get(path).text
    assert "Lastcomer" in person().get(path, params={"page": 2}).text
    assert "(you)" in last.get(path, params={"page": "x", "round": "9"}).text


@pytest.mark.parametrize("page", ["", "/wall"])
def test_an_unknown_tournament_is_not_found(person, page):
    assert person().get(f"/tournaments/nothing{page}").status_code == 404
