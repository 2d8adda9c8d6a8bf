"""A match goes on through cut connections, second tabs, reloads and restarts."""

import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.line import Line
from tests.browser.match_page import AFTER_F, SHORT_GAME, MatchPage
from tests.support.clients import play, table
from tests.support.network import SlowLink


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


def test_a_socket_that_died_without_closing_is_found_within_ten_seconds(site, page):
    id, south, _ = table(site)
    page.clock.install()
    with SlowLink(site.port) as link:
        match = MatchPage(page, site, id, through=link).connected()
        match.stop_time()
        link.go_dead()
        south.move("F")
        page.clock.run_for(9000)
        expect(match.offline_notice).to_be_visible()
        page.clock.resume()
        match.expect_pits(AFTER_F)
        expect(match.offline_notice).to_be_hidden()


def test_a_phone_that_wakes_with_a_dead_socket_jumps_to_the_present_at_once(site, page):
    id, south, north = table(site)
    page.clock.install()
    with SlowLink(site.port) as link:
        match = MatchPage(page, site, id, through=link).connected()
        match.stop_time()
        link.go_dead()
        state = play(south, north, SHORT_GAME[:6])
        # An hour has gone by and no timer will fire, so only waking can find the fault.
        page.clock.set_system_time(time.time() + 3600)
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        match.expect_pits(state["pits"])
        expect(match.announcements).to_contain_text(["gone on to move 6"])


def test_a_connection_that_never_answers_is_given_up_and_tried_again(site, page):
    page.clock.install()
    line = Line(page)
    line.receives = False
    match = MatchPage.hosted(page, site, side="both")
    match.play("F")
    match.stop_time()
    page.clock.run_for(8000)
    expect(match.offline_notice).to_be_visible()
    line.receives = True
    page.clock.resume()
    match.expect_pits(AFTER_F)


def test_a_game_with_400_ms_of_delay_and_a_cut_every_few_moves_loses_nothing(site, page):
    joined, north = MatchPage.against_a_program(page, site, clock={"initial": 180, "increment": 2})
    with SlowLink(site.port, delay=0.2) as link:
        match = MatchPage(page, site, joined.id, through=link).connected()
        for ply, letter in enumerate(SHORT_GAME):
            if letter.isupper():
                match.play(letter)
            else:
                north.state_with(ply=ply)
                north.move(letter)
            if ply % 5 == 2:
                link.cut()
        expect(match.headline).to_have_text("You won, 42–6")
    assert site.state(match.id)["moves"] == SHORT_GAME
    expect(match.announcements.filter(has_text="You won")).to_have_count(1)


def test_the_page_weighs_under_100_kb_and_needs_no_other_host(site, page):
    requests = []
    page.on("request", lambda request: requests.append(request))
    MatchPage.hosted(page, site)
    page.wait_for_load_state("networkidle")
    sizes = [request.sizes() for request in requests]
    assert sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes) < 100_000
    assert {urlsplit(request.url).netloc for request in requests} == {urlsplit(site.url).netloc}
