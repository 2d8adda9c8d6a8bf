"""Back and Reload never send a form again."""

from playwright.sync_api import expect

from tests.browser.match_page import MatchPage


def posts_of(page):
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    return posts


def test_back_after_making_a_link_asks_for_no_resubmission(site, page):
    MatchPage.hosted(page, site)
    page.goto(f"{site.url}/handoff")
    posts = posts_of(page)
    page.get_by_role("button", name="Make my link").click()
    expect(page.get_by_label("Your one-time link")).to_be_visible()
    page.get_by_role("link", name="Back").click()
    page.wait_for_url("**/my-games")
    page.go_back()
    expect(page.get_by_role("button", name="Make my link")).to_be_visible()
    assert len(posts) == 1


def test_a_page_that_answered_a_form_is_reloaded_without_it(site, page):
    page.goto(f"{site.url}/import")
    posts = posts_of(page)
    page.get_by_label("Or paste").fill("1. F f 2. B e")
    with page.expect_navigation():
        page.get_by_role("button", name="Import the text").click()
    page.reload()
    expect(page.get_by_text("Bring in games")).to_be_visible()
    assert len(posts) == 1
