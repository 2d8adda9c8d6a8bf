"""axe on every page but a match's, which has its own tests. A new page gets a line in PAGES."""

import httpx
import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.match_page import PHONE
from tests.support.clients import Browser, table


def open_options(page):
    page.get_by_role("link", name="Options with a friend").click()
    page.get_by_role("radio", name="Custom").check()


def make_link(page):
    page.get_by_role("button", name="Make my link").click()
    page.get_by_role("button", name="Copy link").wait_for()


def open_link_as_a_stranger(page):
    make_link(page)
    link = page.get_by_label("Your one-time link").input_value()
    page.context.clear_cookies()
    page.goto(link)


def mistype_code(page):
    page.get_by_label("Got a code?").fill("nope")
    page.keyboard.press("Enter")
    page.get_by_text("That code is wrong").wait_for()


def choose_a_weak_password(page):
    page.get_by_label("Name").fill("Ɛfua")
    page.get_by_label("Password").fill("abc")
    page.keyboard.press("Enter")
    page.get_by_text("too short").wait_for()


def solve_lesson(page):
    page.locator('[data-pit="C"]').click()
    page.get_by_role("button", name="Next").wait_for()


def import_games(page):
    page.get_by_label("Or paste").fill("1. F+2 f\n1. f")
    page.get_by_role("button", name="Import the text").click()
    page.get_by_text("1 game was not imported").wait_for()


def host_a_tournament(page):
    page.get_by_label("Name", exact=True).fill("Club night")
    page.get_by_role("button", name="Create tournament").click()
    page.get_by_role("button", name="Join").click()
    page.get_by_role("heading", name="You are in").wait_for()


def run_a_round(page):
    host_a_tournament(page)
    for _player in range(3):
        httpx.post(page.url.replace("/tournaments", "/api/tournaments") + "/join", trust_env=False)
    page.reload()
    page.get_by_role("button", name="Start round 1").click()
    page.wait_for_url("**/games/*")  # Until it has loaded, leaving would lead back to it.
    page.get_by_role("link", name="Club night").click()
    page.get_by_text("Remove a player").click()


def open_the_wall(page):
    run_a_round(page)
    page.goto(page.url + "/wall")
    page.locator('.wall-tile [data-seeds="4"]').first.wait_for()


PAGES = [
    ("/", lambda page: page.get_by_text("More ways to play").click()),
    ("/", open_options),
    ("/play/computer", None),
    ("/my-games", None),
    ("/my-games?result=win&since=never", None),
    ("/games", None),
    ("/leaderboard", None),
    ("/lobby", None),
    ("/tournaments", None),
    ("/tournaments", run_a_round),
    ("/tournaments", open_the_wall),
    ("/rules", None),
    ("/lessons#sowing", solve_lesson),
    ("/lessons#ready", None),
    ("/code", mistype_code),
    ("/handoff", None),
    ("/handoff", make_link),
    ("/handoff", open_link_as_a_stranger),
    ("/import", None),
    ("/import", import_games),
    ("/position?fen=5-4-4-4-4-4-4-4-4-4-4-4-0-0-S", None),
    ("/signup", choose_a_weak_password),
    ("/account", None),
    ("/offline", None),
    ("/no-such-page", None),
]
"""Each path, and what to do there first."""


@pytest.fixture
def cookies(site):
    """Of a player with something in every list. A shared one would be called to a round."""
    _, south, _ = table(site, "Ff")
    south.send("resign")
    south.next("state", status="finished")
    with Browser(site) as player:
        player.create()
        site.client().join(player.create(side="south"))
        return [{"name": c.name, "value": c.value, "url": site.url} for c in player.cookies.jar]


@pytest.mark.parametrize(("path", "prepare"), PAGES)
def test_axe_finds_nothing_light_or_dark(site, browser, cookies, path, prepare):
    # Not a `visitor`, for whom the status of a refusal's page would count as an error.
    with browser.new_context(viewport=PHONE) as context:
        context.add_cookies(cookies)
        page = context.new_page()
        page.emulate_media(reduced_motion="reduce")
        page.goto(site.url + path)
        if prepare:
            prepare(page)
        page.wait_for_load_state()
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            results = Axe().run(page)
            assert results.violations_count == 0, f"{scheme}: {results.generate_report()}"
