"""The way from the home page to the story of a game, in Firefox and in WebKit."""

import pytest

from tests.browser.match_page import SHORT_GAME
from tests.browser.test_review_tools import pits_after
from tests.other_browsers.browsers import Firefox, WebKit
from tests.other_browsers.page import Page

OFFLINE = "You are offline"


@pytest.fixture
def site(new_site):
    return new_site(DJANGO_SETTINGS_MODULE="tests.other_browsers.watched_site")


@pytest.fixture(params=[Firefox, WebKit])
def page(request, site, tmp_path):
    """It closes before the site does. Any error in it fails the test."""
    if missing := request.param.missing_programs():
        pytest.skip(f"{missing[0]} is not installed")
    with request.param(tmp_path) as browser:
        browser.start()
        yield (page := Page(browser))
        assert page.errors() == ""


def play_on(page, north, until):
    for ply in range(north.state["ply"], until):
        if SHORT_GAME[ply].isupper():
            page.play(SHORT_GAME[ply])
            north.state_with(ply=ply + 1)
        else:
            north.move(SHORT_GAME[ply])
            page.expect_pits(north.state["pits"])


def test_a_game_is_played_through_a_restart_and_reviewed(page, site):
    page.browser.visit(site.start().url)
    page.press("Options with a friend")
    page.press("I go first")
    page.press("Play a friend")
    page.expect("Waiting for a friend")
    id = page.browser.evaluate("location.pathname").removeprefix("/games/")
    friend = site.client()
    friend.join(id)
    play_on(page, friend.socket(id), until=6)

    site.kill()
    page.expect(OFFLINE)
    page.play(SHORT_GAME[6])
    site.start()
    north = friend.socket(id)
    north.state_with(moves=SHORT_GAME[:7])
    page.expect_no(OFFLINE)
    play_on(page, north, until=len(SHORT_GAME))
    page.expect("You won, 42–6", "#headline")

    page.press("turning point")
    first, *_ = friend.get(f"/api/games/{id}/analysis").json()["turning_points"]
    page.expect(first["text"], "#verdict-words")
    page.expect_pits(pits_after(SHORT_GAME[: first["ply"]]))

    page.press("Explore")
    page.press("First position")
    page.expect_pits(pits_after(""))
    page.play("A")
    page.expect_pits(pits_after("A"))
    page.expect("1. A", "#variations")
    assert site.state(id)["moves"] == SHORT_GAME
    assert "Traceback" not in site.log, site.log
