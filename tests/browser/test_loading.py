"""The match page loads what a move needs first, and loses nothing while the rest is on its way."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.match_page import AFTER_F, DESKTOP, MatchPage, browse_as
from tests.browser.test_board import BOXES
from tests.support.clients import Browser

THREE_ROUND_TRIPS = 16
"""Of scripts, on six connections, one of which the stylesheet holds for two round trips."""
LATE = re.compile(r"/live/(tab|invite)\.js")


class EarlyPage(MatchPage):
    """A match's page whose later scripts are held back."""

    def __init__(self, page, site, id, late=LATE):
        self._held, self._is_holding = [], True
        page.route(late, self._hold)
        super().__init__(page, site, id, wait_until="commit")

    def _hold(self, route):
        if self._is_holding:
            self._held.append(route)
        else:
            route.continue_()

    def release(self):
        self._is_holding = False
        for route in self._held:
            route.continue_()
        self.page.wait_for_load_state()


def test_every_script_is_named_in_the_page_so_that_none_waits_for_another(site, page):
    scripts = set()
    page.on("request", lambda request: request.url.endswith(".js") and scripts.add(request.url))
    MatchPage.hosted(page, site)
    named = page.locator("script[src], link[rel=modulepreload]")
    assert scripts <= set(named.evaluate_all("tags => tags.map(tag => tag.src ?? tag.href)"))


def test_the_scripts_of_three_round_trips_are_enough_to_send_a_move(site, page):
    with Browser(site) as host:
        id = host.create(side="south")
        browse_as(page, host)
        site.client().join(id)
        scripts = re.findall(r'"(/static/\S+\.js)"', host.get(f"/games/{id}").text)
    later = {site.url + path for path in scripts[THREE_ROUND_TRIPS:]}
    match = EarlyPage(page, site, id, late=lambda url: url in later)
    match.play("F")
    match.expect_pits(AFTER_F)
    assert site.state(id)["moves"] == "F"
    match.release()


def test_what_is_pressed_or_happens_before_the_later_scripts_come_is_not_lost(site, visitor):
    page = visitor(viewport=DESKTOP)
    match, north = EarlyPage.against_a_program(page, site)
    match.play("F")
    north.state_with(ply=1)
    north.send("chat", text="Good luck")
    north.move("a")
    expect(match.headline).to_have_text("Your move")
    match.unfold("Chat")
    page.get_by_label("Message", exact=True).fill("Hello")
    page.keyboard.press("Enter")
    match.button("Menu").dblclick()

    match.release()
    expect(page.locator("#menu")).to_be_visible()
    expect(page.locator("#chat-lines .chat__line")).to_contain_text(["Good luck", "Hello"])
    expect(page.locator("#moves a")).to_have_text(["1. F", "a"])
    expect(page.locator("#announcer")).to_contain_text("from North a")
    match.connected()


@pytest.mark.parametrize("terms", [{"side": "both"}, {"computer": "", "level": 1, "side": "south"}])
def test_no_control_moves_when_the_later_scripts_come(site, page, terms):
    match = EarlyPage.hosted(page, site, clock="7+3", **terms)
    expect(match.legal_pits).to_have_count(6)
    expect(match.clock("south")).to_have_text("7:00")
    controls = page.locator("#match button:visible")
    boxes = controls.evaluate_all(BOXES)
    match.release()
    expect(page.locator("[data-step=back]")).to_be_disabled()
    assert controls.evaluate_all(BOXES) == boxes


def test_an_early_press_on_cancel_does_not_abort_a_game_that_has_begun_since(site, page):
    match = EarlyPage.hosted(page, site, side="south")
    match.press("Cancel invite")
    site.client().join(match.id)
    expect(match.headline).to_have_text("Your move")
    match.release()
    match.press("Menu")
    match.press("Close the menu")
    match.play("F")
    match.expect_pits(AFTER_F)


def test_a_later_script_that_fails_to_load_is_made_good(site, page):
    visits = []
    page.on("request", lambda request: request.is_navigation_request() and visits.append(request))
    page.route(LATE, lambda route: route.abort() if len(visits) == 1 else route.continue_())
    match, _ = MatchPage.against_a_program(page, site)
    match.connected()
    assert len(visits) == 2
    assert page.evaluate("performance.getEntriesByType('navigation')[0].type") == "reload"


def test_join_takes_one_request_and_a_reload_does_not_send_it_again(site, page):
    match, requests = MatchPage(page, site, site.client().create(side="north")), []
    page.on("request", lambda each: each.is_navigation_request() and requests.append(each.method))
    match.join("Ama")
    expect(match.headline).to_have_text("Your move")
    assert requests == ["POST"]
    assert page.reload().request.method == "GET"
    expect(match.headline).to_have_text("Your move")
