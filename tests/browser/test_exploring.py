"""The exploring board: beside a game in play, after it, and for any position."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.match_page import MARKUP, SHORT_GAME, MatchPage
from tests.browser.test_review_tools import expect_accessible, pits_after
from tests.live.test_between_players import agree
from tests.support.clients import play, table


def sow(match, before, moves):
    for count, pit in enumerate(moves, 1):
        match.play(pit)
        match.expect_pits(pits_after(before + moves[:count]))


def take_back(asker, other):
    agree(asker, other, "takeback")
    asker.next("state", version=other.state["version"])


@pytest.mark.usefixtures("warm_computer")
def test_a_spectator_tries_moves_while_the_game_goes_on(site, page):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    id, south, north = table(site, "Fa")
    match = MatchPage(page, site, id).connected()
    assert not [url for url in requests if "/review" in url]

    match.press("Try moves")
    sow(match, "Fa", "Bc")
    expect(match.headline).to_contain_text("What if")
    play(south, north, "A")
    expect(page.locator("#new-moves")).to_have_text("1 new move")
    take_back(south, north)
    expect(page.locator("#new-moves")).to_be_hidden()
    play(south, north, "Bd")
    expect(page.locator("#variations p")).to_have_text(["2… c"])
    match.expect_pits(pits_after("FaBc"))
    expect_accessible(page)

    match.press("Back to live")
    match.expect_pits(pits_after("FaBd"))
    match.expect_pits(play(south, north, "A")["pits"])
    expect(match.button("Story")).to_have_count(0)
    assert not [url for url in requests if url.endswith("/values")]

    north.send("resign")
    expect(match.button("Story")).to_be_visible()
    page.locator("#variations button").click()
    match.expect_pits(pits_after("FaBc"))


def test_a_spectator_who_looks_back_sees_the_clocks_then_and_stays_through_a_takeback(site, page):
    id, south, north = table(site, "FaAbB", clock={"initial": 600, "increment": 60})
    match = MatchPage(page, site, id, "#2").connected()
    expect(match.clock("south")).to_have_text("10:00")
    match.press("Next move")
    expect(match.clock("south")).to_have_text(re.compile("10:5|11:00"))
    expect(match.clock("north")).to_have_text("10:00")

    take_back(south, north)
    expect(match.headline).to_have_text("Move 3 of 4")
    match.expect_pits(pits_after("FaA"))
    match.press("Back to live")
    expect(match.clock("south")).to_have_attribute("data-running", "")


def test_moves_are_listed_in_pairs_with_captures_and_can_be_told_in_words(site, page):
    id, south, north = table(site, "Aa", fen="4-4-4-4-4-2-4-1-4-4-4-4-2-3-S")
    match = MatchPage(page, site, id).connected()
    match.choose("Sound and settings")
    page.get_by_label("Tell each move in words").check()
    play(south, north, "F")
    expect(match.story).to_contain_text("sowed 2 seeds and captured 3.")
    for _ in range(2):
        expect(page.locator("#moves a")).to_have_text(["1. A", "a", "2. F+3"])
        page.reload()


@pytest.mark.usefixtures("warm_computer")
def test_variations_keep_each_other_and_their_comments_until_deleted(site, page):
    id, *_ = table(site, SHORT_GAME)
    match = MatchPage(page, site, id, "#1")
    rows = page.locator("#variations p")
    match.press("Explore")
    sow(match, "D", "aB")
    page.get_by_label("Comment on this position").fill(MARKUP)
    match.press("Previous move")
    match.expect_pits(pits_after("Da"))
    sow(match, "Da", "A")
    match.press("Back to the game")
    sow(match, "D", "b")
    expect(rows).to_have_text([f"1… a2. B{MARKUP}(2. A)", "1… b"])

    rows.get_by_role("button", name="2. B").click()
    expect(page.get_by_label("Comment on this position")).to_have_value(MARKUP)
    expect(page.locator("[data-best]")).to_have_count(1)
    match.press("Delete move")
    expect(rows).to_have_text(["1… a2. A", "1… b"])
    match.press("Next move")
    match.expect_pits(pits_after("DaA"))

    page.get_by_label("Comment on this position").fill("Safer")
    expect(page.locator("#study")).to_contain_text("Saved")
    page.reload()
    match.press("Explore")
    expect(rows).to_have_text(["1… a2. ASafer", "1… b"])


@pytest.mark.usefixtures("warm_computer")
def test_the_analysis_board_explores_any_position_from_the_editor(site, page):
    fen = "4-4-4-4-4-2-4-1-4-4-4-4-2-3-N"
    match = MatchPage(page, site, site.match()[0])
    page.goto(f"{site.url}/position?fen={fen}&rules=abapa")
    page.get_by_role("button", name="Analysis board").click()
    expect(match.headline).to_have_text("North to move")
    match.play("a")
    expect(match.headline).to_have_text("South to move")
    page.keyboard.press("6")
    expect(page.locator("#variations")).to_have_text("1… a2. F+3")
    expect(page).to_have_url(re.compile("moves=aF"))
    expect_accessible(page)

    page.reload()
    match.expect_stores(5, 3)
    expect(page.get_by_role("link", name="Play from here")).to_have_attribute(
        "href", re.compile("5-3-N&rules=abapa&side=north")
    )
    match.press("First position")
    match.expect_stores(2, 3)
    match.press("Latest position")
    match.expect_stores(5, 3)


def test_a_linked_line_is_saved_only_once_its_reader_adds_to_it(site, page):
    saves = []
    page.on("request", lambda sent: sent.method != "GET" and saves.append(sent.url))
    page.clock.install()
    page.goto(f"{site.url}/analysis?moves=Fa")
    expect(page.locator("#variations")).to_have_text("1. Fa")
    page.clock.run_for(10_000)
    page.evaluate("fetch('/healthz')")
    assert not [url for url in saves if "/api/study" in url]
    page.keyboard.press("1")
    expect(page.locator("#study")).to_contain_text("Saved")
    page.goto(f"{site.url}/analysis")
    expect(page.locator("#variations")).to_have_text("1. Fa2. A")


def test_the_editor_and_the_lessons_take_a_french_keyboards_top_row(site, page):
    keyboard = page.context.new_cdp_session(page)

    def strike(key, code):
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})

    page.goto(f"{site.url}/position")
    page.locator('[data-pit="A"]').focus()
    strike("-", "Digit6")
    expect(page.locator('[data-pit="A"]')).to_have_attribute("data-seeds", "6")
    page.goto(f"{site.url}/lessons")
    strike('"', "Digit3")
    expect(page.get_by_role("status")).to_contain_text("Yes!")
