"""A match goes on through cut connections, second tabs, reloads and restarts."""

import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.match_page import AFTER_F, MatchPage


class Line:
    """Stands between a page and the server, and can hold back what either of them says."""

    def __init__(self, page):
        self.page = page
        self.sends = self.receives = True
        self.moves = []
        self.is_up = False
        page.route_web_socket("**/ws/games/*", self._connect)

    def _connect(self, browser):
        self.server = browser.connect_to_server()
        browser.on_message(self._send)
        self.server.on_message(lambda frame: self._receive(frame, browser))

    def _receive(self, frame, browser):
        if self.receives:
            browser.send(frame)
            self.is_up |= json.loads(frame)["type"] == "state"

    def _send(self, frame):
        if json.loads(frame)["type"] == "move":
            self.moves.append(frame)
        if self.sends:
            self.server.send(frame)

    def until(self, condition):
        """Playwright passes frames on only while it is being called."""
        for _ in range(2000):
            if condition():
                return
            self.page.evaluate("new Promise(requestAnimationFrame)")
        raise AssertionError("it never happened")


@pytest.mark.parametrize("reached_the_server", [True, False])
def test_a_move_made_as_the_connection_drops_is_played_once(site, page, reached_the_server):
    line = Line(page)
    match = MatchPage.hosted(page, site, side="both")
    line.until(lambda: line.is_up)
    line.sends, line.receives = reached_the_server, False
    match.play("F")
    line.until(lambda: line.moves and site.state(match.id)["ply"] == int(reached_the_server))

    page.context.set_offline(True)
    expect(match.offline_notice).to_be_visible()
    line.sends = line.receives = True
    page.context.set_offline(False)

    match.expect_pits(AFTER_F)
    expect(match.offline_notice).to_be_hidden()
    expect(page.locator("#refusal")).to_be_hidden()
    assert site.state(match.id)["moves"] == "F"


def test_clicks_in_two_tabs_make_one_move(site, page):
    first, _ = MatchPage.against_a_program(page, site)
    other_tab = page.context.new_page()
    line = Line(other_tab)
    second = MatchPage(other_tab, site, first.id)
    line.until(lambda: line.is_up)

    line.sends = False
    second.play("A")
    line.until(lambda: line.moves)
    first.play("F")
    first.expect_pits(AFTER_F)
    line.server.send(line.moves[0])

    second.expect_pits(AFTER_F)
    expect(second.page.locator("[data-lifted]")).to_have_count(0)
    assert site.state(first.id)["moves"] == "F"


def test_a_game_resumes_after_a_reload_and_after_a_restart(new_site, page):
    site = new_site().start()
    match = MatchPage.hosted(page, site, side="both")
    match.play("F")
    match.expect_pits(AFTER_F)
    page.reload()
    match.expect_pits(AFTER_F)

    site.kill()
    expect(match.offline_notice).to_be_visible()
    match.play("a")
    site.start()
    match.expect_pits([4, 4, 4, 4, 4, 0, 0, 6, 6, 6, 5, 5])
    assert site.state(match.id)["moves"] == "Fa"


def test_the_page_weighs_under_100_kb_and_needs_no_other_host(site, page):
    requests = []
    page.on("request", lambda request: requests.append(request))
    MatchPage.hosted(page, site)
    page.wait_for_load_state("networkidle")
    sizes = [request.sizes() for request in requests]
    assert sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes) < 100_000
    assert {urlsplit(request.url).netloc for request in requests} == {urlsplit(site.url).netloc}


def test_every_script_is_named_in_the_page_so_that_none_waits_for_another(site, page):
    scripts = set()
    page.on("request", lambda request: request.url.endswith(".js") and scripts.add(request.url))
    MatchPage.hosted(page, site)
    named = page.locator("script[src], link[rel=modulepreload]")
    assert scripts <= set(named.evaluate_all("tags => tags.map(tag => tag.src ?? tag.href)"))
