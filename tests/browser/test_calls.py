"""A player who waits for a game is called to it, wherever they are."""

import pytest
from playwright.sync_api import expect

from tests.browser.match_page import HIDE, MatchPage
from tests.support.clients import table
from tests.support.lobby import seek
from tests.support.site import eventually
from tests.support.tournaments import Club

SPIES = """
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) {
    this.addEventListener("ended", () => (sessionStorage.heardOn ??= location.pathname));
    start.call(this, at);
  };
  if (isSecureContext) navigator.wakeLock.request = async () => {
    window.isAwake = true;
    return { release: async () => (window.isAwake = false) };
  };
"""


@pytest.fixture
def club(site, page):
    """A tournament that has yet to start, and that the page's visitor has joined."""
    club = Club(site, 1, manual=True, clock={"initial": 600, "increment": 0})
    page.add_init_script(SPIES)
    page.goto(f"{site.url}/tournaments/{club.id}")
    with page.expect_navigation():
        page.get_by_role("button", name="Join").click()
    return club


def wait_until(page, expression):
    eventually(lambda: page.evaluate(expression), 15)


def test_a_pupil_who_watches_in_a_hidden_tab_hears_the_round_and_is_taken_there(site, page, club):
    wait_until(page, "window.isAwake")
    watched, *_sockets = table(site, "F")
    page.goto(f"{site.url}/games/{watched}?watch=1")
    wait_until(page, "window.isAwake")
    page.keyboard.press("x")
    page.evaluate(HIDE)
    (board,) = club.start()
    expect(page).to_have_url(f"{site.url}/games/{board['game']}")
    assert page.evaluate("sessionStorage.heardOn") == f"/games/{watched}"


def test_a_round_that_started_between_two_pages_calls_once(site, page, club):
    page.goto("about:blank")
    (board,) = club.start()
    page.goto(f"{site.url}/rules", wait_until="commit")
    expect(page).to_have_url(f"{site.url}/games/{board['game']}")
    wait_until(page, f"sessionStorage['arrived:{board['game']}']")
    with page.expect_response(f"**{club.path}/me"):
        page.goto(f"{site.url}/rules")
    page.get_by_role("link", name="My games").click()
    expect(page).to_have_url(f"{site.url}/my-games")


def test_nobody_is_taken_away_from_a_running_clock(site, page, club):
    opponent = site.client()
    id = opponent.create(side="north", clock={"initial": 600, "increment": 0})
    match = MatchPage(page, site, id)
    with page.expect_navigation():
        match.press("Join")
    north = opponent.socket(id)
    match.open_with(north, "Fa")
    (board,) = club.start()
    link = page.get_by_role("link", name="Your next game has started")
    expect(link).to_be_in_viewport()
    box = link.bounding_box()
    assert box["y"] + box["height"] <= match.clock("north").bounding_box()["y"]
    match.open_with(north, "Ab")
    link.click()
    expect(page).to_have_url(f"{site.url}/games/{board['game']}")


def test_a_visitor_who_waits_for_nothing_opens_no_socket_and_sleeps(site, page, club):
    club.post("finish").raise_for_status()
    wait_until(page, "document.getElementById('invite').hidden && !window.isAwake")
    page.goto(f"{site.url}/rules")
    loaded = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert [name for name in loaded if "/js/updates/" in name or "socket" in name] == []


def test_a_lobby_game_is_sounded_in_a_hidden_tab_and_opens_in_the_tab_in_view(site, page):
    page.add_init_script(SPIES)
    page.goto(f"{site.url}/lobby")
    page.get_by_role("button", name="Find me a game").click()
    wait_until(page, "window.isAwake")
    waiting = page.url.removeprefix(site.url)
    page.evaluate(HIDE)
    other = page.context.new_page()
    with other.expect_websocket() as opened:
        other.goto(f"{site.url}/rules")
    opened.value.wait_for_event("framereceived", lambda frame: "pong" in frame)
    game = seek(site.client(), clock={"initial": 420, "increment": 3})["game"]
    expect(page).to_have_url(f"{site.url}/games/{game}")
    expect(other).to_have_url(page.url)
    assert page.evaluate("sessionStorage.heardOn") == waiting
