"""Choosing a move before it is played: a premove, or a move to confirm."""

from playwright.sync_api import expect

from tests.browser.match_page import MatchPage


def test_the_last_premove_chosen_is_played_as_soon_as_the_opponent_has_moved(site, page):
    match, north = MatchPage.against_a_program(page, site)
    match.open_with(north, "F")
    match.pit("A").click()
    match.pit("B").click()
    expect(page.locator("[data-chosen]")).to_have_attribute("data-pit", "B")
    north.move("a")
    assert north.state_with(ply=3)["moves"] == "FaB"


def test_a_premove_that_turns_out_illegal_is_cancelled(site, page):
    match, north = MatchPage.against_a_program(page, site, fen="4-0-4-4-4-4-4-4-4-4-4-4-2-2-S")
    match.open_with(north, "F")
    match.pit("B").click()
    north.move("a")
    expect(page.get_by_text("Your premove was cancelled. This pit is empty.")).to_be_visible()
    expect(page.locator("[data-chosen]")).to_have_count(0)


def test_a_takeback_cancels_a_premove(site, page):
    match, north = MatchPage.against_a_program(page, site)
    match.open_with(north, "FaA")
    match.pit("B").click()
    north.send("offer", kind="takeback")
    match.press("Accept")
    north.state_with(ply=1)
    expect(page.locator("[data-chosen]")).to_have_count(0)
    match.open_with(north, "bC")
    assert north.state["moves"] == "FbC"


def test_a_double_click_makes_no_premove(site, page):
    match, north = MatchPage.against_a_program(page, site)
    match.pit("F").evaluate("pit => { pit.click(); pit.click(); }")
    north.state_with(ply=1)
    expect(page.locator("[data-chosen]")).to_have_count(0)


def test_with_confirming_on_neither_a_slip_nor_a_premove_is_played_unasked(site, page):
    match, north = MatchPage.against_a_program(page, site)
    match.choose("settings")
    page.get_by_label("Confirm each move").check()
    match.press("Close the menu")
    match.play("A")
    match.play("F")
    match.play("F")
    north.state_with(moves="F")
    expect(match.headline).to_contain_text("to move")
    match.pit("B").click()
    north.move("a")
    expect(page.locator("#intent")).to_contain_text("Sow this pit?")
    expect(match.announcements.last).to_contain_text("Sow South B?")
    assert site.state(match.id)["moves"] == "Fa"
    match.press("Confirm")
    north.state_with(moves="FaB")
