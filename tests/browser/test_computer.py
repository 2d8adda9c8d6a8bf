"""Playing the computer, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.browser.match_page import MatchPage
from tests.browser.test_review_tools import expect_accessible

pytestmark = pytest.mark.usefixtures("warm_computer")

F_WINS = "4-4-4-4-3-1-1-0-0-0-0-4-23-0-S"
"""F captures the two seeds that South lacks."""


def test_one_click_plays_the_computer_which_hints_and_takes_back(site, page):
    page.goto(site.url)
    page.get_by_role("link", name="Options with the computer").click()
    page.get_by_label("I go first").check()
    page.get_by_role("button", name="Play the computer").click()
    page.wait_for_url("**/games/*")
    match = MatchPage(page, site, page.url.rpartition("/")[2]).connected()

    match.press("Hint")
    pit = page.locator("[data-best]").get_attribute("data-pit")
    expect(match.announcements.last).to_have_text(f"Hint: sow South {pit}.")
    expect_accessible(page)
    match.play(pit)
    expect(page.locator("#moves a")).to_have_count(2)
    expect(page.locator("[data-best]")).to_have_count(0)
    match.press("Take back")
    match.expect_pits([4] * 12)
    expect(match.announcements.filter(has_text="You asked")).to_have_count(0)


def test_the_computer_sows_only_when_the_players_seeds_have_all_fallen(site, visitor):
    page = visitor(reduced_motion="no-preference")
    match = MatchPage.hosted(page, site, computer="", level=1, side="south").connected()
    page.evaluate("""() => {
      const { animate } = Element.prototype;
      window.flights = [];
      Element.prototype.animate = function (...how) {
        const flight = animate.apply(this, how);
        flights.push("off");
        flight.finished.then(() => flights.push("landed"), () => flights.push("cut short"));
        return flight;
      };
    }""")
    match.play("A")
    page.wait_for_function("() => flights.length > 8")
    assert page.evaluate("flights")[:9] == ["off"] * 4 + ["landed"] * 4 + ["off"]


def test_a_win_offers_the_next_level_and_a_new_game_keeps_it(site, page):
    match = MatchPage.hosted(page, site, computer="", level=1, side="south", fen=F_WINS)
    expect(match.button("Next: Level 2, Sprout")).to_be_hidden()
    match.play("F")
    match.press("Next: Level 2, Sprout")
    expect(page.locator(".facts")).to_contain_text("Level 2, Sprout")
    match.connected().press("Resign")
    match.press("Yes, resign")
    with page.expect_navigation():
        match.press("New game")
    expect(page.locator(".facts")).to_contain_text("Level 2, Sprout")
