"""Starting a match against the computer from a page, and what that match's page offers."""

import re

import pytest

from engine.computer.levels import LEVELS
from games.matches.levels import _CATALOGUED
from tests.support.clients import Browser


def chosen_level(browser):
    return re.search(
        r'<option value="\d" selected>(Level[^<]*)', browser.get("/play/computer").text
    )[1]


def test_the_name_of_every_level_is_offered_to_translators():
    assert tuple(level.name for level in LEVELS.values()) == _CATALOGUED


def test_the_computer_plays_at_once_on_the_chosen_terms(site):
    state = site.state(Browser(site).create(computer="", level=3, side="south", rules="abapa"))
    assert (state["status"], state["origin"], state["rules"]) == ("playing", "computer", "abapa")
    assert state["players"]["north"]["name"].endswith("3")


def test_the_level_is_gentle_until_chosen_and_outlasts_a_match_with_a_friend(site):
    browser = Browser(site)
    assert chosen_level(browser) == "Level 2, Sprout"
    browser.create(computer="", level=5, side="south")
    assert site.state(browser.create())["origin"] == "friend"
    assert chosen_level(browser) == "Level 5, Palm"


@pytest.mark.parametrize("fields", [{"level": 0}, {"level": 9}, {"level": "x"}, {"side": "both"}])
def test_terms_that_the_computer_cannot_play_on_are_refused(site, fields):
    assert Browser(site).submit("/games/new", computer="", **fields).status_code == 422


def test_the_page_has_a_hint_and_no_chat_and_no_level_after_the_last(site):
    page = Browser(site).submit("/games/new", computer="", level=8, side="south").text
    parts = set(re.findall(r' id="([\w-]+)"', page))
    assert parts & {"hint", "chat", "nudge", "next-level"} == {"hint"}


def test_a_first_move_starts_a_match_at_the_remembered_level_and_changes_no_habit(site):
    browser = Browser(site)
    browser.create(computer="", level=3, side="north", rules="abapa")
    page = browser.submit("/play/first-move", pit="B")
    state = site.state(page.url.path.split("/")[-1])
    assert (state["moves"][0], state["rules"]) == ("B", "abapa")
    assert state["computer"] == {"side": "north", "level": 3}
    assert "I go second" in browser.get("/").text


@pytest.mark.parametrize("pit", ["", "a", "Z", "AB"])
def test_a_first_move_that_is_refused_makes_no_match(site, pit):
    browser = Browser(site)
    assert browser.submit("/play/first-move", pit=pit).status_code == 422
    assert browser.listed("/my-games") == []
