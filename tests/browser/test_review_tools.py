"""The tools for a finished match, an imported game's notes, and the position editor."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from engine.game import Game
from tests.browser.match_page import AFTER_F, MARKUP, SHORT_GAME, MatchPage
from tests.support.clients import table

pytestmark = pytest.mark.usefixtures("warm_computer")


def pits_after(moves):
    return Game.new().play_all(moves).pits


def expect_accessible(page):
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def test_other_moves_can_be_tried_and_played_on_from(site, page):
    id, *_ = table(site, SHORT_GAME)
    match = MatchPage(page, site, id, "#0")
    match.press("Explore")
    page.locator("#openings").get_by_role("button", name="South D").click()
    expect(match.headline).to_have_text("Move 1 of 15")
    match.play("a")
    expect(match.headline).to_have_text(
        f"What if: {site.state(id)['players']['south']['name']} to move"
    )
    page.keyboard.press("2")
    match.expect_pits(pits_after("DaB"))
    page.emulate_media(color_scheme="dark")
    expect_accessible(page)

    match.press("Previous move")
    match.expect_pits(pits_after("Da"))
    match.press("Back to the game")
    match.expect_pits(pits_after("D"))
    match.press("Next move")
    match.expect_pits(pits_after("Df"))

    match.play("A")
    match.expect_pits(pits_after("DfA"))
    page.get_by_role("link", name="Play from here").click()
    match.press("Two players, one device")
    expect(match.headline).to_have_text("North to move")
    match.expect_pits(pits_after("DfA"))


def test_a_line_ends_by_repeating_a_position_of_the_game_before_it(site, page):
    round_trip = "AaBbCcDdEeFf"
    fen = "1-0-0-0-0-0-1-0-0-0-0-0-23-23-S"
    id, south, _ = table(site, round_trip[:10], fen=fen, rules="abapa")
    south.send("resign")
    south.next("state", status="finished")
    match = MatchPage(page, site, id)
    match.press("Explore")
    for pit in round_trip[10:]:
        match.play(pit)
    expect(match.story).to_contain_text("The same position came round again")
    expect(match.legal_pits).to_have_count(0)


def test_an_imported_game_shows_its_result_tags_and_comments_as_text(site, page):
    record = f'[Event "{MARKUP}"] [South "Ama"] [Result "27-21"] 1. F {{{MARKUP}}} f'
    [game] = site.http.post("/api/imports", content=record).json()["games"]
    match = MatchPage(page, site, game["id"])
    expect(page.get_by_text("Imported game")).to_be_visible()
    expect(match.headline).to_have_text("Ama won, 27–21")
    match.expect_stores(0, 0)
    match.unfold("About this record")
    expect(page.locator("#tags")).to_contain_text(MARKUP)
    expect(page.locator("#comment")).to_be_empty()
    match.press("Previous move")
    match.expect_pits(AFTER_F)
    expect(page.locator("#comment")).to_have_text(MARKUP)


def test_the_editor_says_what_is_wrong_until_a_game_can_start(site, page):
    page.goto(f"{site.url}/position")
    verdict, invite = page.locator("#verdict"), page.get_by_role("button", name="Play a friend")
    page.locator('[data-pit="c"]').press("1")
    expect(verdict).to_have_text("45 of 48 seeds. Add 3 seeds to a pit or a store.")
    page.locator('[data-store="north"]').click()
    page.get_by_label("Seeds", exact=True).fill("4")
    expect(verdict).to_have_text("49 of 48 seeds. Take 1 seed away.")
    expect(invite).to_be_disabled()
    page.get_by_role("button", name="One seed fewer").click()
    page.get_by_role("radio", name="North", exact=True).check()
    expect(page.get_by_label("FEN")).to_have_value("4-4-4-4-4-4-4-4-1-4-4-4-0-3-N")
    expect(verdict).to_contain_text("North moves first")

    page.get_by_label("FEN").fill("1-1-1-1-1-1-1-1-1-1-0-0-19-19-S")
    expect(verdict).to_contain_text("This game is already over. Too few seeds")
    page.get_by_role("radio", name="Abapa").check()
    invite.click()
    expect(page.get_by_text("It starts from a set position.")).to_be_visible()
