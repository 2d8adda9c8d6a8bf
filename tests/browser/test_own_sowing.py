"""A player's own seeds are sown at the tap, and the rest waits for the server."""

import pytest
from playwright.sync_api import expect

from tests.browser.line import Line
from tests.browser.match_page import AFTER_F, MatchPage

COUNT_FLIGHTS = """
  window.flights = 0;
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...given) {
    window.flights += this.matches(".seed");
    return animate.apply(this, given);
  };
"""


def held(page, site, **terms):
    line = Line(page)
    match, north = MatchPage.against_a_program(page, site, **terms)
    match.connected()
    line.sends = False
    return line, match, north


@pytest.mark.parametrize(("motion", "flights"), [("no-preference", 2 + 4), ("reduce", 0)])
def test_seeds_are_sown_once_and_captured_only_when_the_server_says(site, visitor, motion, flights):
    page = visitor(reduced_motion=motion)
    page.add_init_script(COUNT_FLIGHTS)
    line, match, _ = held(page, site, fen="4-4-4-4-4-2-1-1-4-4-4-4-4-4-S")
    match.play("F")
    match.expect_counts([4, 4, 4, 4, 4, 0, 2, 2, 4, 4, 4, 4])
    expect(match.headline).to_have_text("Sending…")
    match.expect_stores(4, 4)
    line.cut()
    match.expect_pits([4, 4, 4, 4, 4, 0, 0, 0, 4, 4, 4, 4])
    match.expect_stores(8, 4)
    assert page.evaluate("flights") == flights


def test_a_move_that_is_overtaken_or_refused_puts_its_seeds_back(site, visitor):
    page = visitor(reduced_motion="no-preference")
    line, match, north = held(page, site)
    match.play("F")
    match.expect_counts(AFTER_F)
    line.until(lambda: line.moves)
    line.server.send(line.moves[0].replace('"F"', '"a"'))
    expect(page.locator("#refusal")).to_contain_text("Your move was not played.")
    match.expect_pits([4] * 12)

    match.play("F")
    north.send("resign")
    expect(match.story).to_contain_text("resigned")
    match.expect_pits([4] * 12)
    expect(page.locator("#board .seed")).to_have_count(48)


def test_a_premove_is_sown_once_the_opponents_seeds_have_landed(site, visitor):
    page = visitor(reduced_motion="no-preference")
    page.add_init_script(COUNT_FLIGHTS)
    line = Line(page)
    match, north = MatchPage.against_a_program(page, site, side="north")
    match.connected().pit("a").click()
    expect(page.locator("[data-chosen]")).to_have_count(1)
    line.sends = False
    north.move("F")
    match.expect_counts([4, 4, 4, 4, 4, 0, 0, 6, 6, 6, 5, 5])
    assert page.evaluate("flights") == 4 + 5
