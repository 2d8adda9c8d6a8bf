"""The invite and the join card, and Share."""

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.match_page import CLASSROOM_HOST, NARROW_PHONE, SHORT_GAME, MatchPage
from tests.browser.test_review_tools import expect_accessible
from tests.support.clients import table
from tests.support.site import eventually

NAME_FIELD = "Your name, for your friend to see"
# Chromium on Linux has no share sheet, so this one notes what it is given.
SHARE_SHEET = """
  navigator.canShare = () => true;
  navigator.share = async ({ files, ...rest }) => {
    window.shared = files ? [files[0].type, files[0].size] : rest;
  };
"""


def shared(page):
    return page.wait_for_function("window.shared").json_value()


def whatsapp_message(page):
    page.context.route("https://wa.me/**", lambda route: route.fulfill(body=""))
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Send on WhatsApp").click()
    opened.value.wait_for_url("https://wa.me/**")
    return parse_qs(urlsplit(opened.value.url).query)["text"][0]


def test_a_name_that_is_only_typed_reaches_the_friend_and_is_not_asked_again(site, visitor):
    host = MatchPage.hosted(visitor(), site)
    title = MatchPage(visitor(), site, host.id).page.locator("#join-title")
    expect(title).to_have_text("A friend invites you to play Oware")
    host.page.get_by_label(NAME_FIELD).fill("Ɔbɛng <i>")
    expect(title).to_have_text("Ɔbɛng <i> invites you to play Oware")
    words = "Ɔbɛng <i> invites you to play Oware. Open the link to join:"
    assert whatsapp_message(host.page) == f"{words} {host.page.url}"

    host.page.add_init_script(SHARE_SHEET)
    host.page.reload()
    host.press("Send the link")
    assert shared(host.page) == {"text": words, "url": host.page.url}
    expect(host.page.get_by_label(NAME_FIELD)).to_have_count(0)


def test_a_name_is_kept_when_the_page_is_left_at_once(site, page):
    host = MatchPage.hosted(page, site)
    page.wait_for_load_state("networkidle")
    page.get_by_label(NAME_FIELD).fill("Hasty Esi")
    page.goto("about:blank")
    eventually(lambda: {"name": "Hasty Esi"} in site.state(host.id)["players"].values(), 15)


def test_a_name_that_is_refused_says_why_beside_its_field(site, visitor):
    page = visitor(refusal=409)
    MatchPage.hosted(page, site)
    page.get_by_label(NAME_FIELD).fill("Deleted player")
    expect(page.locator("#host-fault")).to_contain_text("belongs to a member")
    page.get_by_label(NAME_FIELD).fill("Another name")
    expect(page.locator("#host-fault")).to_be_empty()


@pytest.mark.parametrize("locale", ["en", "fr"])
def test_the_main_action_of_each_card_needs_no_scrolling(site, visitor, locale):
    host = MatchPage.hosted(visitor(locale=locale), site, rules="abapa", clock="days", days=3)
    host.page.locator("#host-name").fill("Nana Akosua Frimpomaa Sarpong")
    friend = MatchPage(visitor(locale=locale), site, host.id)
    expect(friend.page.locator("#join-title")).to_contain_text("Nana")
    for width, height in [(320, 568), (360, 600), (640, 360), (740, 360)]:
        for page in (host.page, friend.page):
            page.set_viewport_size({"width": width, "height": height})
            action = page.locator(":is(.invite, .join) .button--primary:visible")
            expect(action).to_be_in_viewport(ratio=1)
            assert page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, width]


def test_on_a_small_screen_one_button_brings_both_codes_into_view(site, visitor):
    page = MatchPage.hosted(visitor(viewport=NARROW_PHONE), site).page
    qr = page.get_by_label("QR code of the link")
    expect(qr).to_be_hidden()
    page.get_by_role("button", name="Show a code").click()
    expect(qr).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#code-characters")).to_be_in_viewport(ratio=1)


def test_the_last_lesson_leads_back_to_the_invite(site, page):
    match = MatchPage(page, site, site.client().create())
    page.get_by_role("link", name="New to Oware?").click()
    page.goto(f"{site.url}/lessons#ready")
    page.get_by_role("link", name="Back to your friend's invite").click()
    match.join()
    assert site.state(match.id)["status"] == "playing"


def test_share_comes_with_the_second_player_and_sends_the_link_or_the_picture(site, page):
    page.add_init_script(SHARE_SHEET)
    scripts = []
    page.on("request", lambda request: scripts.append(request.url))
    match = MatchPage.hosted(page, site, private="on", side="south")
    expect(match.button("Send the link")).to_be_visible()
    expect(match.button("Share")).to_be_hidden()
    site.client().join(match.id)
    expect(match.button("Share")).to_be_visible()
    assert not any("share-dialog" in url for url in scripts)

    match.button("Share").dblclick()
    expect(page.get_by_role("dialog")).to_contain_text("Anyone who gets its link can watch it")
    page.keyboard.press("1")
    match.press("Send the link")
    assert shared(page)["url"] == page.url
    match.press("Send the picture")
    assert shared(page) == ["image/jpeg", len(site.http.get(f"/games/{match.id}.jpg").content)]
    expect_accessible(page)
    page.keyboard.press("Escape")
    expect(match.button("Share")).to_be_focused()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert site.state(match.id)["ply"] == 0


def test_over_plain_http_share_copies_a_move_and_saves_the_picture_and_the_record(new_site, page):
    site = new_site()
    site.url = site.environment["OWARE_PUBLIC_URL"] = f"http://{CLASSROOM_HOST}:{site.port}"
    id, _, _ = table(site.start(), SHORT_GAME)
    match = MatchPage(page, site, id, "#3")
    expect(page.locator("#moves [aria-current]")).to_have_attribute("href", "#3")
    match.press("Share")
    link = page.get_by_label("Link to this game")
    expect(link).to_have_value(f"{site.url}/games/{id}#3")
    match.press("Copy link")
    expect(match.button("Copied")).to_be_visible()
    for name, path in {"Save the picture": "jpg?ply=3", "Download the record": "ogn"}.items():
        with page.expect_download() as download:
            page.get_by_role("link", name=name).click()
        assert download.value.path().read_bytes() == site.http.get(f"/games/{id}.{path}").content

    page.get_by_label("Open at move 3").uncheck()
    assert whatsapp_message(page).endswith(f"at Oware, 42–6. {site.url}/games/{id}")
