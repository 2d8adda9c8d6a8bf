"""Profiles, "My games", their filters and their exports."""

import re
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest

from tests.support.clients import Browser, play

DAY = 24 * 60 * 60 * 1000
PROFILE = "/players/Ɛsi Historian"


def named(site, name):
    client = site.client()
    client.post("/api/me", name=name).raise_for_status()
    return client


def finished(south, north, loser, **terms):
    """With no loser, a draw."""
    id = south.create(side="south", **terms)
    north.join(id)
    sockets = {south: south.socket(id), north: north.socket(id)}
    play(*sockets.values(), "Ff")
    for socket in [sockets[loser]] if loser else sockets.values():
        socket.send(**{"type": "resign"} if loser else {"type": "offer", "kind": "draw"})
    sockets[south].state_with(status="finished")
    return id


@pytest.fixture(scope="module")
def club(site):
    """A member with one match of every kind."""
    esi, kofi, yaw = (named(site, f"{name} Historian") for name in ("Ɛsi", "Kofi", "Yaw"))
    site.sql("UPDATE players_player SET username = name_key WHERE name = 'Ɛsi Historian'")
    ids = {
        "won": finished(esi, kofi, kofi, clock={"initial": 180, "increment": 2}),
        "lost": finished(kofi, esi, esi, rules="abapa", clock={"days": 3}),
        "drawn": finished(yaw, esi, None),
        "private": finished(kofi, esi, kofi, private=True),
        "playing": esi.create(),
        "invite": esi.create(),
        "one_device": esi.create(side="both"),
    }
    yaw.join(ids["playing"])
    alone = esi.socket(ids["one_device"])
    alone.send("resign")
    alone.next("state", status="finished")
    record = '[South "Ɔpoku"]\n[North "Nana"]\n[Date "1965.??.??"]\n[Result "25-23"]\n1. F f'
    reply = site.http.post("/api/imports", content=record.encode(), headers=esi.headers)
    ids["imported"] = reply.json()["games"][0]["id"]
    site.sql("UPDATE matches SET started_at = ? WHERE id = ?", 2 * DAY - 1, ids["won"])
    site.sql("UPDATE matches SET started_at = ? WHERE id = ?", 2 * DAY, ids["lost"])
    kinds = {id: kind for kind, id in ids.items()}
    return SimpleNamespace(esi=esi, kofi=kofi, yaw=yaw, stranger=site.client(), kinds=kinds)


def on_page(club, viewer, path, **query):
    page = viewer.get(path, **query).raise_for_status().text
    return {club.kinds[id] for id in re.findall(r'href="/games/(\w{12})"', page)}


def in_api(club, viewer, **query):
    games = viewer.get("/api/games", player="ɛsi historian", **query).json()["games"]
    return {club.kinds[game["id"]] for game in games}


def exported(viewer, path, **query):
    return viewer.get(path, **query).raise_for_status().text.count("[Variant ")


def figures(viewer, path):
    rows = re.findall(r'<th scope="row">(.*?)</th>(.*?)</tr>', viewer.get(path).text, re.S)
    return {name: tuple(map(int, re.findall(r"\d+", cells))) for name, cells in rows}


PUBLIC = {"won", "lost", "drawn", "playing"}


@pytest.mark.parametrize(
    ("who", "seen"),
    [
        ("stranger", PUBLIC),
        ("yaw", PUBLIC),
        ("kofi", PUBLIC | {"private"}),
        ("esi", PUBLIC | {"private", "one_device", "imported"}),
    ],
)
def test_the_list_the_api_and_the_export_show_each_viewer_the_same_matches(club, who, seen):
    viewer = getattr(club, who)
    assert on_page(club, viewer, PROFILE) == in_api(club, viewer) == seen
    assert exported(viewer, f"{PROFILE}/games.ogn") == len(seen)


def test_the_figures_count_a_private_match_for_its_players_alone(club):
    assert figures(club.stranger, PROFILE) == figures(club.yaw, PROFILE)
    assert figures(club.stranger, PROFILE) == {
        "3 games": (1, 1, 1),
        "Moving first": (1, 0, 0),
        "Moving second": (0, 1, 1),
        "Quick finish": (1, 1, 0),
        "Abapa": (0, 0, 1),
    }
    for viewer, path in ((club.kofi, PROFILE), (club.esi, PROFILE), (club.esi, "/my-games")):
        assert figures(viewer, path)["4 games"] == (2, 1, 1)
    assert figures(club.kofi, "/my-games")["3 games"] == (1, 0, 2)


def test_a_profile_gives_the_viewers_score_against_its_player(club):
    assert "Your score: 1 won, 0 drawn, 2 lost" in club.kofi.get(PROFILE).text
    assert "Your score" not in club.stranger.get(PROFILE).text + club.esi.get(PROFILE).text


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ({"opponent": "kofi  historian"}, {"won", "lost", "private"}),
        ({"opponent": "ɔpoku"}, {"imported"}),
        ({"opponent": "kofi"}, {"won", "lost", "private"}),
        ({"opponent": '"kofi"'}, set()),
        ({"opponent": '"Kofi Historian"'}, {"won", "lost", "private"}),
        ({"opponent": "ɛsi"}, set()),
        ({"opponent": "ɔPO"}, {"imported"}),
        ({"opponent": '"ɔpo"'}, set()),
        ({"opponent": ".*"}, set()),
        ({"opponent": "NANA"}, {"imported"}),
        ({"opponent": "%"}, set()),
        ({"result": "win"}, {"won", "private"}),
        ({"result": "draw"}, {"drawn"}),
        ({"result": "loss"}, {"lost"}),
        ({"rules": "abapa", "since": "1970-01-01"}, {"lost"}),
        ({"clock": "3+2"}, {"won"}),
        ({"clock": "3 2"}, {"won"}),
        ({"clock": "minutes"}, {"won"}),
        ({"clock": "days"}, {"lost"}),
        ({"clock": "none", "result": "win"}, {"private"}),
        ({"since": "1970-01-02", "until": "1970-01-02"}, {"won"}),
        ({"since": "0001-01-01", "until": "1969-12-31"}, {"imported"}),
    ],
)
def test_a_filter_holds_on_the_page_in_the_api_and_in_the_export(club, query, found):
    assert on_page(club, club.esi, "/my-games", **query) == in_api(club, club.esi, **query) == found
    assert exported(club.esi, "/my-games.ogn", **query) == len(found)
    link = f'href="/my-games.ogn?{urlencode(query).replace("&", "&amp;")}"'
    assert (link in club.esi.get("/my-games", **query).text) == bool(found)


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ({"result": "maybe"}, "win, draw, loss"),
        ({"since": "2026-02-30"}, "Give a date like"),
        ({"since": "2026-02-02", "until": "2026-02-01"}, "comes before"),
        ({"opponent": "a" * 31}, "at most 30"),
        ({"opponent": "a\0"}, "Null characters"),
        ({"cursor": "soon"}, "not a page"),
    ],
)
def test_a_bad_filter_is_refused_in_words(club, query, words):
    for path in (PROFILE, "/api/games"):
        reply = club.stranger.get(path, player="Kofi Historian", **query)
        assert reply.status_code == 422
        assert words in reply.text


def test_the_opponent_filter_reveals_no_private_match(club):
    now = {"playing"}  # It is listed, and stands above the filters.
    assert on_page(club, club.stranger, PROFILE, opponent="kofi") - now == {"won", "lost"}
    assert on_page(club, club.stranger, PROFILE, opponent="nana") - now == set()


@pytest.mark.parametrize(
    ("zone", "day", "found"),
    [
        ("America/New_York:-240", "1970-01-02", {"won", "lost"}),
        ("Not/Known:-300", "1970-01-02", {"won", "lost"}),
        ("America:60", "1970-01-03", {"won", "lost"}),
        ("../etc:9999", "1970-01-02", {"won"}),
        ("Etc/GMT-14:840", "1965-01-01", {"imported"}),
    ],
)
def test_a_page_filters_by_the_viewers_own_day(site, club, zone, day, found):
    headers = club.esi.headers | {"Cookie": f"time_zone={zone}"}
    page = site.http.get("/my-games", params={"since": day, "until": day}, headers=headers).text
    assert {club.kinds[id] for id in re.findall(r'href="/games/(\w{12})"', page)} == found


def test_computer_games_are_counted_apart_and_found_in_any_language(site):
    ama = site.client()
    id = finished(ama, site.client(), ama)
    site.sql("UPDATE matches SET origin = 'computer', north_id = -1 WHERE id = ?", id)
    assert figures(ama, "/my-games")["0 games"] == (0, 0, 0)
    assert figures(ama, "/my-games")["Against the computer"] == (0, 0, 1)
    for name in ("Computer", "Ordinateur niv. 1", "ordinateur", "level 1"):
        assert id in ama.get("/my-games", opponent=name).text
    assert id not in ama.get("/my-games", opponent="Ordinateur niv. 2").text
    profile = ama.get("/players/Computer level 1").text
    assert "computer opponent" in profile
    assert "closed" not in profile


def test_a_void_game_is_no_draw_and_its_record_says_so(site):
    ama, kofi = site.client(), site.client()
    finished(ama, kofi, kofi)
    id = finished(ama, kofi, None)
    site.sql("UPDATE matches SET reason = 'unfinished' WHERE id = ?", id)
    assert figures(ama, "/my-games")["1 game"] == (1, 0, 0)
    record = ama.get(f"/games/{id}.ogn").text
    assert '[Result "*"]' in record
    assert '[Termination "unfinished"]' in record
    site.sql("UPDATE matches SET status = 'aborted', reason = '' WHERE id = ?", id)
    assert '[Termination "aborted"]' in ama.get(f"/games/{id}.ogn").text


def test_a_filter_needs_a_player_and_a_profile_needs_a_member(club):
    assert club.stranger.get("/api/games", rules="abapa").json()["code"] == "bad_filter"
    assert club.stranger.get("/players/Kofi Historian").status_code == 404


def test_my_games_holds_invites_and_marks_what_counts_for_nothing(site, club):
    assert on_page(club, club.esi, "/my-games") == set(club.kinds.values())
    page = re.sub("<.*?>", "", club.esi.get("/my-games").text)
    assert "One device" in page
    assert "Imported · 1965\n" in page
    assert Browser(site).listed("/my-games") == []
    assert exported(club.stranger, "/my-games.ogn") == 0


def test_pages_run_on_through_games_from_before_1970(site):
    records = [f'[Date "{1940 + n}.01.01"]\n[Result "25-23"]\n1. F f\n' for n in range(45)]
    reply = site.http.post("/api/imports", content="\n".join(records)).json()
    owner = site.client(reply["token"])
    owner.post("/api/me", name="Keeper of old games")
    found, query = [], {}
    while query.get("cursor", "first"):
        page = owner.get("/api/games", player="Keeper of old games", **query).json()
        found += [game["id"] for game in page["games"]]
        query = {"cursor": page["next"]}
    assert found == [game["id"] for game in reversed(reply["games"])]
    assert len(found) == 45
