"""What the match page tells someone who was away, or who has no seat."""

from playwright.sync_api import expect

from tests.browser.match_page import MatchPage
from tests.support.clients import table

COUNT_FLIGHTS = """
window.flights = 0;
const { animate } = Element.prototype;
Element.prototype.animate = function (...how) { flights++; return animate.apply(this, how); };
"""
SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
A_CAPTURES = "1-4-4-4-4-4-4-4-4-4-4-1-3-3-N"
"""North's f sows one seed into A, and captures two."""


def test_a_move_made_while_the_page_was_closed_is_replayed_and_told_once(site, visitor):
    page = visitor(reduced_motion="no-preference")
    page.add_init_script(COUNT_FLIGHTS)
    match, north = MatchPage.against_a_program(page, site, fen=A_CAPTURES)
    page.goto("about:blank")
    state = north.move("f")

    match = MatchPage(page, site, match.id)
    expect(match.story).to_contain_text("sowed 1 seed and captured 2.")
    expect(match.announcements).to_contain_text(["sowed 1 seed and captured 2."])
    match.expect_pits(state["pits"])
    match.expect_stores(3, 5)
    assert page.evaluate("flights") > 0

    page.reload()
    match.connected().page.wait_for_load_state("networkidle")
    expect(match.story).not_to_contain_text("sowed")
    assert page.evaluate("flights") == 0


def test_a_move_made_behind_another_tab_is_told_on_coming_back(site, page):
    match, north = MatchPage.against_a_program(page, site)
    match.open_with(north, "FaA")
    page.evaluate(SET_HIDDEN, True)
    match.open_with(north, "b")
    expect(match.story).to_be_empty()
    page.evaluate(SET_HIDDEN, False)
    expect(match.story).to_contain_text("sowed 6 seeds.")
    match.open_with(north, "Bc")
    expect(match.story).to_be_empty()


def test_whoever_is_too_late_on_an_open_invite_is_told_so(site, page):
    match = MatchPage(page, site, site.client().create())
    expect(match.button("Join")).to_be_visible()
    site.client().join(match.id)
    expect(page.locator("#spectating")).to_have_text("Both seats are taken. You are watching")
    expect(page.locator("#too-late")).to_be_visible()
    expect(match.button("Join")).to_be_hidden()


def test_a_spectator_is_told_that_they_are_watching_and_a_player_is_not(site, page):
    id, *_ = table(site, "Fa")
    MatchPage(page, site, id).connected()
    expect(page.get_by_text("You are watching")).to_be_visible()
    expect(page.locator("#too-late")).to_be_hidden()
    MatchPage.against_a_program(page, site)[0].connected()
    expect(page.get_by_text("You are watching")).to_be_hidden()
