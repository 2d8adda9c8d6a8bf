"""A study, from its first move to the end of its link."""

import re

from playwright.sync_api import expect

from tests.browser.match_page import MARKUP, SHORT_GAME, MatchPage
from tests.browser.test_review_tools import pits_after
from tests.support.clients import table


def exploring(page, site, id):
    match = MatchPage(page, site, id, "#1")
    match.press("Explore")
    expect(page.locator("#study")).to_contain_text("saved", ignore_case=True)
    return match


def try_move(match, pit):
    match.play(pit)
    match.expect_pits(pits_after(f"D{pit}"))


def test_a_study_survives_a_poor_link_and_a_second_tab_and_is_shared(site, visitor):
    id, *_ = table(site, SHORT_GAME)
    first, second = [pit for pit in "abcd" if pit != SHORT_GAME[1]][:2]
    page, reader = visitor(), visitor(refusal=404)
    for browser in (page, reader):  # This test need not wait for the computer to start.
        browser.context.route(re.compile("/api/.*values"), lambda route: route.abort())
    other_tab = page.context.new_page()
    match, stale = exploring(page, site, id), exploring(other_tab, site, id)
    status = page.locator("#study")

    page.route("**/api/study", lambda route: route.abort())
    try_move(match, first)
    page.get_by_label("Comment on this position").fill(MARKUP)
    expect(status).to_contain_text("Not saved yet")
    page.goto("about:blank")
    page.unroute("**/api/study")
    match = exploring(page, site, id)
    expect(match.button("Share my study")).to_be_visible()
    expect(page.locator("#variations")).to_contain_text(MARKUP)

    try_move(stale, second)
    expect(other_tab.locator("#variations")).to_contain_text(MARKUP)
    expect(other_tab.locator("#study").get_by_text("Saved", exact=True)).to_be_visible()

    match.press("Share my study")
    link = page.get_by_label("Link to this study")
    expect(link).to_be_visible()
    reader.goto(link.input_value())
    expect(reader.locator("#study")).to_contain_text("What you change here is not saved")
    expect(reader.locator("#variations button")).to_have_text([f"1… {first}", f"1… {second}"])
    expect(reader.locator("#variations")).to_contain_text(MARKUP)
    reader.get_by_label("Comment on this position").fill("Not theirs to change")
    shared_page = reader.url
    # The comment moves this link, and a press that comes just then is rightly ignored.
    reader.get_by_role("link", name="Open my own study").press("Enter")
    expect(reader.locator("#study")).to_contain_text("saved as you go")
    expect(reader.locator("#variations button")).to_have_count(0)

    match.press("Stop sharing")
    expect(link).to_be_hidden()
    reader.goto(shared_page.split("#")[0] + "#explore")
    expect(reader.locator("#study")).to_contain_text("no longer shared")
