"""Playing the computer and reading its analysis, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from engine.game import Game
from tests.browser.match_page import MatchPage
from tests.browser.test_review_tools import expect_accessible
from tests.support.clients import table

F_WINS = "4-4-4-4-3-1-1-0-0-0-0-4-23-0-S"
"""F captures the two seeds that South lacks."""
BIG_CAPTURE = "1-1-1-1-1-5-2-2-2-2-2-4-12-12-S"
"""F captures 15 seeds, and wins."""


@pytest.fixture(autouse=True, scope="module")
def _warm_computer(site):
    """On a new site, the first search waits for the compiler."""
    id, south, _ = table(site, "A")
    south.send("resign")
    south.next("state", status="finished")
    for _ in range(30):
        if site.http.post(f"/api/games/{id}/values", json={}).is_success:
            return
    pytest.fail("The computer never answered")


def test_one_click_plays_the_computer_which_hints_and_takes_back(site, page):
    page.goto(site.url)
    page.get_by_role("link", name="Options with the computer").click()
    page.get_by_label("South, first").check()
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


def test_the_analysis_finds_a_missed_capture_and_makes_a_puzzle_of_it(site, page):
    scripts = []
    page.on("request", lambda request: scripts.append(request.url))
    match, north = MatchPage.against_a_program(page, site, fen=BIG_CAPTURE)
    match.open_with(north, "Ae")
    north.send("resign")
    expect(match.button("Story")).to_be_visible()
    assert not [url for url in scripts if "/analysis" in url]

    match.press("Story")
    page.get_by_role("button", name=re.compile(r"Move 1: “A” lost \d+ seeds; “F” kept")).click()
    expect(page.locator("#standings [role=slider]")).to_have_attribute("aria-valuenow", "1")
    match.press("Better line")
    match.expect_pits(Game.from_fen(BIG_CAPTURE).play("F").pits)
    match.press("Previous move")
    match.press("Explore")
    page.get_by_label("Show each pit's value").check()
    expect(page.locator('[data-pit="F"][data-best] .count')).to_have_attribute("data-note", "Wins")
    match.press("Back to the game")
    expect_accessible(page)

    reply = page.locator("#puzzle-reply")
    match.press("Story")
    match.press("Learn from your mistakes")
    expect(page.locator("[data-best]")).to_have_count(0)
    for pit, words in {"A": "the move that was played", "B": "There is a better move"}.items():
        match.play(pit)
        expect(reply).to_contain_text(words)
        match.press("Try again")
    match.play("F")
    expect(reply).to_have_text("Yes! “F” is the best move.")
    page.emulate_media(color_scheme="dark")
    expect_accessible(page)
    match.press("Next")
    expect(reply).to_have_text("You found 1 of 1.")


def test_an_analysis_that_fails_says_why_and_can_be_asked_for_again(site, page):
    id, south, _ = table(site, "Ff")
    south.send("resign")
    south.next("state", status="finished")
    match = MatchPage(page, site, id)
    page.route("**/analysis", lambda route: route.abort(), times=1)
    match.press("Story")
    expect(page.locator("#analysis-status")).to_contain_text("did not reach the server")
    match.press("Try again")
    expect(page.get_by_role("slider", name="Who stood better")).to_be_visible()
