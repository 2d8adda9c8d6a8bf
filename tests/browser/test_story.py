"""The story of a finished match: its turning points, chart, lines and puzzles."""

import re

import pytest
from playwright.sync_api import expect

from engine.game import Game
from tests.browser.match_page import DESKTOP, MARKUP, MatchPage
from tests.browser.test_review_tools import expect_accessible
from tests.support.clients import table

pytestmark = pytest.mark.usefixtures("warm_computer")

BIG_CAPTURE = "1-1-1-1-1-5-2-2-2-2-2-4-12-12-S"
"""F captures 15 seeds, and wins."""
CARELESS_GAME = "AaBbCcDdEeFfAaBb"
SHORT_PHONE = {"width": 360, "height": 600}


def resigned(site, moves, **terms):
    id, south, _ = table(site, moves, **terms)
    south.send("resign")
    south.next("state", status="finished")
    return id


def missed_capture(site, page):
    """The page of a player who has overlooked a win at the first move, once its story is told."""
    match, north = MatchPage.against_a_program(page, site, fen=BIG_CAPTURE)
    match.open_with(north, "A")
    north.send("resign")
    expect(page.locator("#turning-points li")).to_have_count(1)
    return match


def test_a_players_story_comes_by_itself_and_leaves_the_result_in_view(site, visitor):
    page = visitor(viewport=SHORT_PHONE)
    match = missed_capture(site, page)
    expect(match.headline).to_be_in_viewport(ratio=1)
    expect(match.button("Rematch")).to_be_in_viewport(ratio=1)

    card = page.locator("#turning-points li")
    expect(card).to_contain_text("sowed “A”, but “F” captures 15 seeds")
    expect(card.get_by_role("img", name="South's pits: 1, 1, 1, 1, 1, 5.")).to_be_visible()
    expect(card.locator(".pit:has([data-grade=blunder]) .count")).to_have_attribute(
        "data-letter", "A"
    )
    expect(card.locator(".pit:has([data-grade=better]) .count")).to_have_attribute(
        "data-letter", "F"
    )
    expect(card.locator("[data-at-stake]")).to_have_count(5)
    expect(page.locator("#moves").get_by_role("link", name="A Blunder")).to_be_visible()
    expect(page.locator(".story__player").first).to_contain_text("0% accuracy")

    match.press("The turning point")
    match.expect_pits(Game.from_fen(BIG_CAPTURE).play("A").pits)
    expect(page.locator("#verdict-words")).to_be_in_viewport(ratio=1)
    expect(match.announcements.last).to_contain_text(re.compile(r"Blunder at 1\. [A-F]"))
    match.press("Better line")
    expect(page.locator("#board [data-mark=captured]")).to_have_count(5)
    expect_accessible(page)
    match.press("Explore")
    expect(page.locator("#board [data-grade]")).to_have_count(0)
    expect(card).to_be_hidden()


def test_an_error_becomes_a_puzzle(site, page):
    match, reply = missed_capture(site, page), page.locator("#puzzle-reply")
    match.press("Learn from your mistakes")
    expect(reply).to_contain_text("Sow a better pit for South")
    expect(page.locator("#board [data-grade]")).to_have_count(0)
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


def test_a_visitor_starts_no_analysis_until_they_open_it_and_the_next_finds_it_open(site, visitor):
    page, id = visitor(viewport=DESKTOP), resigned(site, "Ae", fen=BIG_CAPTURE)
    with page.expect_response("**/analysis") as looked:
        match = MatchPage(page, site, id)
    assert looked.value.request.method == "GET"
    expect(match.button("Story")).to_have_attribute("aria-expanded", "false")
    assert site.http.get(f"/api/games/{id}/analysis").json()["status"] == "none"
    match.press("Story")
    expect(page.locator("#turning-points li").first).to_be_in_viewport()

    later = MatchPage(visitor(viewport=DESKTOP), site, id)
    expect(later.button("Story")).to_have_attribute("aria-expanded", "true")
    expect(later.button(re.compile(r"Blunder at 1\. [A-F]"))).to_be_in_viewport()
    expect(later.headline).to_be_in_viewport(ratio=1)


def test_the_chart_the_replay_and_the_main_button_lead_through_a_game(site, page):
    id, south, _ = table(site, CARELESS_GAME)
    match = MatchPage(page, site, id).connected()
    expect(match.button("Story")).to_have_count(0)
    south.send("resign")

    match.press("Story")
    chart = page.get_by_role("slider", name="Who was ahead")
    expect(chart).to_have_attribute("aria-valuetext", re.compile(r"Move 8… b\. (About|.*% to win)"))
    match.press("First turning point")
    first, second, *_ = site.http.get(f"/api/games/{id}/analysis").json()["turning_points"]
    expect(page.locator("#verdict-words")).to_have_text(first["text"])
    page.keyboard.press("Enter")
    expect(page.locator("#verdict-words")).to_have_text(second["text"])

    chart.press("Home")
    expect(match.headline).to_have_text("The start")
    match.press("Replay")
    expect(match.headline).to_have_text("Move 1 of 16")
    match.press("First position")
    expect(match.button("Replay")).to_be_visible()

    match.unfold("Move times")
    times = page.get_by_role("slider", name="The time that each move took")
    times.press("ArrowRight")
    expect(times).to_have_attribute("aria-valuetext", re.compile(r"Move 1\. A\. .*: [\d.]+ s"))
    expect(page.locator("#board")).to_be_in_viewport(ratio=1)
    expect_accessible(page)


def test_an_imported_players_name_stays_text_in_the_story(site, page):
    record = f'[South "{MARKUP[:18]}>"] [FEN "{BIG_CAPTURE}"] [Result "0-1"] 1. A'
    [game] = site.http.post("/api/imports", content=record).json()["games"]
    MatchPage(page, site, game["id"]).press("Story")
    expect(page.locator("#turning-points")).to_contain_text(f"{MARKUP[:18]}> sowed")


def test_a_story_that_fails_says_why_and_can_be_asked_for_again(site, page):
    page.route("**/analysis", lambda route: route.abort())
    match = MatchPage(page, site, resigned(site, "F"))
    match.press("Story")
    expect(page.locator("#story-status")).to_contain_text("did not reach the server")
    page.unroute("**/analysis")
    match.press("Try again")
    expect(page.locator("#story-none")).to_have_text(
        "The game ended before anything could turn it."
    )


def test_a_computer_that_is_slow_to_start_is_said_to_be_warming_up(site, page):
    id = resigned(site, "F")
    waiting = site.http.get(f"/api/games/{id}/analysis").json() | {"status": "queued"}
    page.route("**/analysis", lambda route: route.fulfill(json=waiting))
    MatchPage(page, site, id).press("Story")
    expect(page.locator("#story-status")).to_contain_text("warming up")
