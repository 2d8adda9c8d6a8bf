import io
import json
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from zipfile import ZipFile

import pytest

from tests.support.clients import Browser
from tests.support.members import PASSWORD
from tests.support.ratings import beat, changes, rated_match, rated_player, resign

# Two newcomers part at 1662 and 1338.
FIRST_WIN = 162


@pytest.fixture
def pair(site):
    return rated_player(site), rated_player(site)


def charted(browser, name):
    page = browser.get(f"/players/{name}").raise_for_status().text
    charts = re.findall(r'data-career="[^"]*"><script[^>]*>(.*?)</script>', page)
    return [rating for chart in charts for _, rating, _ in json.loads(chart)]


def assert_each_follows_the_last(player, ids):
    stakes = [changes(player, id)["south"] for id in ids]
    assert stakes[0]["rating"] == 1500
    for earlier, later in pairwise(stakes):
        assert later["rating"] == earlier["rating"] + earlier["change"]


def test_a_win_moves_both_ratings_under_its_own_rules_alone(pair):
    ama, kofi = pair
    assert changes(ama, beat(ama, kofi)) == {
        "south": {"rating": 1500, "provisional": True, "change": FIRST_WIN},
        "north": {"rating": 1500, "provisional": True, "change": -FIRST_WIN},
    }
    for rules, rating in {"quick": 1500 + FIRST_WIN, "abapa": 1500}.items():
        id = rated_match(ama, kofi, rules=rules)
        assert ama.get(f"/api/games/{id}/ratings").json()["south"]["rating"] == rating
    archive = ZipFile(io.BytesIO(ama.browser.get("/account/data.zip").content))
    assert round(json.loads(archive.read("ratings.jsonl"))["rating"]) == 1500 + FIRST_WIN
    assert json.loads(archive.read("rating-changes.jsonl"))["rating_before"] == 1500


def test_aborted_and_unrated_matches_change_nothing_and_a_draw_counts(pair):
    ama, kofi = pair
    socket = ama.socket(rated_match(ama, kofi))
    socket.send("abort")
    socket.state_with(status="aborted")
    kofi.join(unrated := ama.create())
    resign(kofi, unrated)
    id = rated_match(ama, kofi)
    for player in pair:
        player.socket(id).send("offer", kind="draw")
    assert changes(ama, id)["south"] == {"rating": 1500, "provisional": True, "change": 0}


def test_a_rated_match_is_between_two_members_from_the_start(site, pair):
    ama, _ = pair
    for terms in ({"fen": "5-3-4-4-4-4-4-4-4-4-4-4-0-0-S"}, {"computer": 1}, {"side": "both"}):
        assert ama.post("/api/games", rated=True, **terms).status_code == 422
    guest, id = site.client(), ama.create(rated=True)
    guest.create()
    for stranger in (guest, site.client()):
        assert stranger.post("/api/games", rated=True).json()["code"] == "members_only"
        assert stranger.post(f"/api/games/{id}/join").json()["code"] == "members_only"
    assert "Log in to join" in Browser(site).get(f"/games/{id}").text
    assert site.state(ama.browser.create(rated="on"))["rated"]
    assert not site.state(ama.browser.create(rated="on", one_device=""))["rated"]


def test_the_join_card_says_who_is_playing_and_asks_only_guests_for_a_name(site, pair):
    path, guest = f"/games/{site.client().create()}", Browser(site)
    assert "Not you?" not in guest.get(path).text
    guest.create()
    for browser in (guest, pair[0].browser):
        assert "Not you?" in browser.get(path).text
    for words in ("Your name (optional)", "My name"):
        assert words in guest.get(path).text
        assert words not in pair[0].browser.get(path).text


def test_a_private_match_is_in_no_chart_or_count_but_its_players_own(site, pair):
    (ama, kofi), stranger = pair, Browser(site)
    beat(ama, kofi, private=True)
    assert ama.name not in stranger.get("/leaderboard").text
    assert "1662" not in stranger.get(f"/players/{ama.name}").text.replace(ama.name, "")
    for _ in range(2):
        beat(ama, kofi)
    own = charted(ama.browser, ama.name)
    assert len(own) == 3
    assert charted(stranger, ama.name) == own[1:]
    row = stranger.get("/leaderboard").text.split(ama.name)[1].split("</tr>")[0]
    assert re.findall(r">(\d+)</td>", row) == ["2"]


def test_a_deleted_account_loses_its_match_and_leaves_the_leaderboard_as_a_closed_one_does(
    site, pair
):
    ama, kofi = pair
    beat(kofi, ama)
    id = rated_match(ama, kofi)
    south, north = ama.socket(id), kofi.socket(id)
    north.state_with(ply=south.move("A")["ply"])
    north.move("a")
    assert kofi.name in site.http.get("/leaderboard").text
    kofi.browser.submit("/account/delete", password=PASSWORD).raise_for_status()
    assert changes(ama, id)["south"]["change"] > FIRST_WIN
    assert changes(ama, id)["north"] is None
    page = site.http.get("/leaderboard").text
    assert (ama.name in page, kofi.name in page) == (True, False)
    site.sql("UPDATE players_player SET is_active = 0 WHERE name = ?", ama.name)
    assert ama.name not in site.http.get("/leaderboard").text
    assert site.http.get("/leaderboard?rules=chess").status_code == 404


def test_matches_that_a_crash_left_unrated_are_rated_in_the_order_that_they_ended(new_site):
    site = new_site().start()
    ama, kofi = rated_player(site), rated_player(site)
    ids = [rated_match(ama, kofi) for _ in range(3)][::-1]
    site.sql(
        "CREATE TRIGGER fault BEFORE INSERT ON rating_changes WHEN NEW.side = 'north' "
        "BEGIN SELECT RAISE(ABORT, 'halfway'); END"
    )
    for id, loser in zip(ids, (ama, kofi, ama), strict=True):
        resign(loser, id)
    site.kill()
    site.sql("DROP TRIGGER fault")
    site.start()
    assert_each_follows_the_last(ama, ids)
    assert site.sql("SELECT public_matches FROM ratings") == [(3,), (3,)]


def test_two_processes_rate_each_match_once(two_processes):
    one, other = two_processes
    ama, kofi = rated_player(one), rated_player(one)
    ids = [rated_match(ama, kofi) for _ in range(8)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(resign, [kofi, other.client(kofi.token)] * 4, ids))
    ids.sort(key=lambda id: changes(ama, id)["south"]["rating"])
    assert_each_follows_the_last(ama, ids)
    assert len(charted(ama.browser, ama.name)) == 8
