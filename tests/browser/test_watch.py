"""The Watch page, left open while games come and go."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.clients import play, table
from tests.support.site import eventually


@pytest.fixture
def site(new_site):
    """What Watch shows depends on every game of the site."""
    return new_site().start()


def card(page, id):
    return page.locator(f'.live-game[href$="{id}"]')


def test_a_replay_gives_way_to_a_live_game_whose_result_shows_before_the_next(site, page):
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket.url))
    page.clock.install()
    page.goto(f"{site.url}/watch")
    lead = page.locator(".live-game").first
    expect(lead).to_contain_text("The computer against itself")
    expect(lead.locator('.pit[data-seeds="0"]').first).to_be_attached()

    id, south, north = table(site, "Ff", clock={"initial": 300, "increment": 0})
    expect(lead).to_have_attribute("href", f"/games/{id}")
    expect(lead.locator("[data-side=south] .clock[data-running]")).to_have_text(re.compile("^4:5"))
    play(south, north, "A")
    expect(lead.locator(".pit").first).to_have_attribute("data-seeds", "0")
    second, *players = site.match()
    players[0].socket(second).move("F")
    expect(card(page, second)).to_be_visible()
    assert len(sockets) == 1

    north.send("resign")
    expect(lead).to_contain_text(f"{south.state['players']['south']['name']} won")
    page.clock.run_for(8000)
    expect(lead).to_have_attribute("href", f"/games/{second}")
    players[0].post(f"/api/games/{second}/unlist").raise_for_status()
    expect(lead).to_have_attribute("href", f"/games/{id}")
    lead.get_by_text("Review this game").click()
    expect(page.get_by_role("group", name="Review")).to_be_visible()


def test_a_touched_game_stays_until_the_viewer_asks_for_the_next(site, page):
    (id, south, _), (other, *_) = table(site, "Ff"), table(site, "Ff")
    page.clock.install()
    page.goto(f"{site.url}/watch")
    lead = page.locator(".live-game").first
    expect(lead.locator(".pit")).to_have_count(12)
    lead.focus()
    south.send("resign")
    expect(lead).to_contain_text("won")
    page.clock.fast_forward(600_000)
    expect(card(page, table(site, "F")[0])).to_be_visible()
    expect(lead).to_have_attribute("href", f"/games/{id}")
    expect(lead).to_be_focused()
    page.get_by_role("button", name="Next game").click()
    expect(lead).to_have_attribute("href", f"/games/{other}")
    expect(page.get_by_role("button", name="Next game")).to_be_hidden()


def test_a_replay_runs_to_its_result_and_begins_again_and_a_paused_one_stays(site, page):
    page.clock.install()
    page.goto(f"{site.url}/watch")
    lead = page.locator(".live-game").first
    expect(lead.locator('.pit[data-seeds="4"]').first).to_be_attached()
    eventually(lambda: page.clock.fast_forward(2600) or "won" in lead.inner_text())
    expect(lead.locator(".seat__score")).to_have_text(["22", "26"])
    page.clock.fast_forward(8000)
    expect(lead.locator(".seat__score")).to_have_text(["0", "0"])

    page.get_by_role("button", name="Pause").click()
    page.clock.run_for(2600)
    board = lead.locator(".board").get_attribute("aria-label")
    id, *_ = table(site, "F")
    expect(card(page, id)).to_be_visible()
    page.clock.run_for(6000)
    expect(lead.locator(".board")).to_have_attribute("aria-label", board)
    page.get_by_role("button", name="Resume").click()
    expect(lead).to_have_attribute("href", f"/games/{id}")
