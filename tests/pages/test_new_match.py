"""The form for a new match."""

import pytest

from tests.support.clients import Browser
from tests.support.forms import Form


@pytest.mark.parametrize(
    ("fields", "control"),
    [
        ({}, None),
        ({"clock": "none", "minutes": "nonsense", "days": "99"}, None),
        ({"clock": "1+1"}, {"initial": 60, "increment": 1}),
        ({"clock": "3+2"}, {"initial": 180, "increment": 2}),
        ({"clock": "7+3"}, {"initial": 420, "increment": 3}),
        ({"clock": "15+5"}, {"initial": 900, "increment": 5}),
        (
            {"clock": "custom", "minutes": 180, "increment": 180},
            {"initial": 10800, "increment": 180},
        ),
        ({"clock": "days", "days": 14}, {"days": 14}),
    ],
)
def test_a_match_gets_the_clock_that_was_chosen(site, fields, control):
    assert site.state(Browser(site).create(**fields))["control"] == control


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"clock": "2+2"}, "Clock: Select a valid choice."),
        ({"clock": "custom", "increment": 0}, "Minutes each: Give a whole number from 1 to 180."),
        ({"clock": "custom", "minutes": 0.5, "increment": 0}, "from 1 to 180"),
        ({"clock": "custom", "minutes": 5, "increment": -1}, "from 0 to 180"),
        ({"clock": "days", "days": 15}, "from 1 to 14"),
    ],
)
def test_a_clock_out_of_range_is_refused_with_the_range(site, fields, words):
    reply = Browser(site).submit("/games/new", **fields)
    assert reply.status_code == 422
    assert words in reply.text


def test_a_list_names_the_clock(site):
    browser = Browser(site)
    browser.create(clock="7+3")
    assert "7+3 · Quick finish" in browser.get("/my-games").text


def test_remembered_choices_that_make_no_sense_are_forgotten(site):
    page = site.http.get("/play/friend", headers={"Cookie": "terms=clock=days&days=99"}).text
    site.http.cookies.clear()
    assert 'value="none" checked' in page


def test_a_guest_does_not_inherit_a_members_rated_games(site):
    browser = Browser(site)
    browser.cookies.set("terms", "rated=True")
    assert Form.on(browser, "/", "/games/new").send().status_code == 200


@pytest.mark.parametrize(
    "path",
    ["/play/friend", "/play/computer", "/play/one-device", "/position", "/lobby", "/tournaments"],
)
def test_every_form_that_chooses_rules_says_what_they_are(site, path):
    page = Browser(site).get(path).text
    assert "fewer than 12 seeds" in page
    assert "West Africa and the Caribbean" in page


def test_only_a_set_position_names_the_sides_since_north_may_move_first(site):
    options, editor = (Browser(site).get(path).text for path in ("/play/friend", "/position"))
    assert ("I go first" in options, "South" in options) == (True, False)
    assert ("I go first" in editor, "Your side" in editor) == (False, True)
