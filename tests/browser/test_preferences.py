"""What the viewer prefers, and how the page calls for their attention."""

import re

from playwright.sync_api import expect

from tests.browser.match_page import AFTER_F, MatchPage

COUNT_NOTES = """
window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };
"""


def test_preferences_are_remembered_and_the_theme_is_there_at_the_first_paint(site, visitor):
    page = visitor(reduced_motion="no-preference")
    match = MatchPage.hosted(page, site, side="both")
    match.choose("settings")
    page.get_by_label("Dark").check()
    page.get_by_label("None").check()
    page.get_by_label("Show each pit's count").uncheck()
    page.reload()
    expect(match.pit("A").locator(".count")).to_have_css("font-size", "0px")
    page.evaluate("() => { Element.prototype.animate = () => { throw new Error('it flew'); }; }")
    match.play("F")
    match.expect_pits(AFTER_F)

    page.add_init_script(
        "requestAnimationFrame(() => (window.first = {...document.documentElement.dataset}))"
    )
    page.goto(f"{site.url}/games")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    assert page.wait_for_function("() => window.first").json_value() == {"theme": "dark"}


def test_moves_sound_until_sound_is_turned_off(site, page):
    page.add_init_script(COUNT_NOTES)
    match, north = MatchPage.against_a_program(page, site)
    match.open_with(north, "FaAb")
    notes = page.evaluate("notes")
    assert notes > 0
    page.keyboard.press("m")
    match.open_with(north, "Bc")
    assert page.evaluate("notes") == notes


def test_the_tabs_title_and_icon_show_that_it_is_your_turn(site, page):
    match, north = MatchPage.against_a_program(page, site)
    icon = page.locator("#tab-icon")
    match.open_with(north, "F")
    expect(page).not_to_have_title(re.compile("Your move"))
    expect(icon).to_have_attribute("href", re.compile("icon.svg"))
    north.move("a")
    expect(page).to_have_title(re.compile("Your move"))
    expect(icon).to_have_attribute("href", re.compile("icon-turn.svg"))
