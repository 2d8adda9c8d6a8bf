"""What the match page gives for review, and matches that start from a set position."""

import re

import pytest

from engine.notation.fen import START_FEN
from tests.support.clients import Browser, table

ENDGAME = "1-2-3-0-0-2-1-1-4-0-2-0-16-16-N"


def test_the_tools_are_fetched_apart_from_the_page_once_a_match_has_begun(site):
    id, south, _ = table(site, fen=ENDGAME)
    assert site.http.get(f"/games/{site.client().create()}/review").status_code == 409
    assert "js/review/" not in site.http.get(f"/games/{id}").text

    south.send("resign")
    south.next("state", status="finished")
    assert ENDGAME in site.http.get(f"/games/{id}/review").text


def test_a_set_position_is_named_in_the_invite_and_is_for_one_match_only(site):
    host = Browser(site)
    id = host.create(fen=ENDGAME, rules="abapa", side="north")
    assert site.state(id)["stores"] == [16, 16]
    assert "It starts from a set position." in Browser(site).get(f"/games/{id}").text

    assert "fen" not in host.cookies["terms"]
    assert "side" not in host.cookies["terms"]
    assert f'name="fen" value="{START_FEN}"' in host.get("/position").text
    assert "set position" not in host.get(f"/games/{host.create()}").text


@pytest.mark.parametrize(
    ("fen", "words"),
    [
        ("5-4-4-4-4-4-4-4-4-4-4-4-0-0-S", "this one holds 49"),
        ("4-4-4-4-4-3-0-0-0-0-0-0-25-0-S", "already over"),
        ("seeds", "cannot be read"),
        ("4-" * 100, "at most 60 characters"),
    ],
)
def test_no_match_starts_from_a_wrong_position(site, fen, words):
    reply = Browser(site).submit("/games/new", fen=fen)
    assert reply.status_code == 422
    assert words in reply.text


def test_the_editor_keeps_a_wrong_position_as_text(site):
    reply = site.client().get("/position", fen='"><b>', rules="chess")
    assert 'value="&quot;&gt;&lt;b&gt;"' in reply.text


def test_a_members_name_leads_to_their_profile_and_a_guests_nowhere(site):
    member = Browser(site)
    member.submit("/signup", name="Reviewer", password="seeds and pits 48").raise_for_status()
    id = member.create(side="south")
    site.client().join(id)
    page = Browser(site).get(f"/games/{id}").text
    assert 'id="profile-south" href="/players/Reviewer"' in page
    assert 'id="profile-north">' in page


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ({"rules": "chess"}, "The rules must be one of these: "),
        ({"fen": "seeds"}, "cannot be read"),
        ({"fen": "5-4-4-4-4-4-4-4-4-4-4-4-0-0-S"}, "this one holds 49"),
        ({"fen": "4-4-4-4-4-3-0-0-0-0-0-0-25-0-S"}, "already over"),
        ({"moves": "FaF"}, "F is empty"),
        ({"moves": "F!"}, "A pit is one letter"),
    ],
)
def test_the_analysis_board_says_what_is_wrong_with_its_address(site, query, words):
    reply = site.http.get("/analysis", params=query, headers={"Accept": "text/html"})
    assert reply.status_code == 422
    assert words in reply.text


def test_a_line_says_what_each_of_its_moves_captures(site):
    line = {"fen": "4-4-4-4-4-2-4-1-4-4-4-4-2-3-N", "moves": "aF"}
    assert site.http.get("/api/board", params=line).json()["gains"] == [0, 3]


def test_the_clocks_of_the_last_position_are_those_that_the_match_stored(site):
    id, *_ = table(site, "FaAbB", clock={"initial": 600, "increment": 60})
    clocks = site.http.get(f"/api/games/{id}/positions").json()["clocks"]
    assert clocks[:3] == [[600_000, 600_000]] * 3
    assert clocks[5][0] == site.state(id)["clock"]["south"] > 600_000


def test_playing_on_from_a_position_starts_on_the_side_to_move(site):
    page = site.client().get("/position", fen=ENDGAME, side="north").text
    assert re.search(r'name="side" value="north"[^>]* checked', page)
