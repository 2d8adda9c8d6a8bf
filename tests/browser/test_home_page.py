"""The home page and the pages that it leads to, in Chromium."""

from playwright.sync_api import expect

from tests.browser.match_page import CLASSROOM_HOST, NARROW_PHONE, MatchPage
from tests.support.clients import play, table
from tests.support.members import PASSWORD, signed_up


def test_the_choices_for_a_match_are_used_and_remembered(site, page):
    page.goto(site.url)
    page.get_by_text("Options:").click()
    for choice in ("Abapa", "North, second", "Private"):
        page.get_by_label(choice).check()
    page.get_by_role("button", name="Play a friend").click()
    page.wait_for_url("**/games/*")
    state = site.state(page.url.rpartition("/")[2])
    assert (state["rules"], state["private"], state["players"]["south"]) == ("abapa", True, None)

    page.goto(site.url)
    expect(page.locator("#terms")).to_have_text("No clock · Abapa · North, second · Private")


def test_a_custom_clock_is_checked_used_and_remembered(site, page):
    page.goto(site.url)
    options, minutes = page.get_by_text("Options:"), page.get_by_label("Minutes each")
    options.click()
    page.get_by_role("radio", name="Custom").check()
    page.get_by_label("Seconds added a move").fill("0")
    minutes.fill("999")
    options.click()
    page.get_by_role("button", name="Play a friend").click()
    expect(minutes).to_be_focused()
    minutes.fill("25")
    minutes.press("Enter")
    page.wait_for_url("**/games/*")
    assert site.state(page.url.rpartition("/")[2])["clock"]["south"] == 25 * 60 * 1000

    page.goto(site.url)
    expect(page.locator("#terms")).to_have_text("25+0 · Quick finish")
    options.click()
    page.get_by_role("radio", name="Days a move").check()
    expect(page.locator("#terms")).to_have_text("3 days a move · Quick finish")


def test_waiting_matches_lead_and_leave_play_a_friend_on_the_first_screen(site, visitor):
    page = visitor(viewport=NARROW_PHONE)
    site.client().join(MatchPage.hosted(page, site, side="south").id)
    for _ in range(5):
        MatchPage.against_a_program(page, site)
    page.goto(site.url)
    expect(page.get_by_role("link", name="Your move")).to_have_count(6)
    expect(page.get_by_role("link", name="Your move").first).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Play a friend")).to_be_in_viewport(ratio=1)


def test_the_code_on_an_invite_opens_it_from_the_home_page_until_it_expires(site, visitor):
    host, friend = visitor(), visitor()
    host.clock.install()
    id = MatchPage.hosted(host, site).id
    host.get_by_role("button", name="Show a code").click()
    expect(host.get_by_text("It works for 10 minutes")).to_be_visible()
    friend.goto(site.url)
    friend.get_by_label("Got a code?").fill(host.inner_text("#code-characters").lower())
    friend.keyboard.press("Enter")
    friend.wait_for_url(f"**/games/{id}")
    host.clock.fast_forward("10:01")
    expect(host.get_by_text("The code has expired.")).to_be_visible()
    expect(host.locator("#code-characters")).to_be_hidden()


def test_my_games_leads_to_a_link_that_seats_another_device_over_plain_http(new_site, visitor):
    site = new_site()
    site.environment["OWARE_PUBLIC_URL"] = address = f"http://{CLASSROOM_HOST}:{site.port}"
    site.start()
    laptop, phone = visitor(), visitor()
    laptop.goto(address)
    laptop.get_by_role("button", name="Play a friend").click()
    laptop.wait_for_url("**/games/*")
    laptop.goto(f"{address}/my-games")
    laptop.get_by_role("link", name="Continue on another device").click()
    laptop.get_by_role("button", name="Make my link").click()
    laptop.get_by_role("img", name="QR code").wait_for()
    laptop.wait_for_load_state()
    laptop.get_by_role("button", name="Copy link").click()
    expect(laptop.get_by_role("button", name="Copied")).to_be_visible()
    phone.goto(laptop.get_by_label("Your one-time link").input_value())
    phone.get_by_role("button", name="Continue here").click()
    expect(phone.get_by_role("link", name="Waiting for a friend")).to_be_visible()


def test_the_small_board_of_a_live_game_moves(site, page):
    id, south, north = table(site)
    page.goto(site.url)
    pits = page.locator(f'.live-game[href$="{id}"] .pit')
    expect(pits.nth(5)).to_have_attribute("data-seeds", "4")
    play(south, north, "F")
    expect(pits.nth(5)).to_have_attribute("data-seeds", "0")


def test_a_diagram_of_the_rules_does_what_its_caption_says(site, page):
    page.goto(f"{site.url}/rules")
    for name, stores in (("capture", ("5", "0")), ("sweep", ("25", "23"))):
        diagram = page.locator(f'[data-diagram="{name}"]')
        diagram.get_by_role("button").click()
        for side, seeds in zip(("south", "north"), stores, strict=True):
            expect(diagram.locator(f'[data-store="{side}"]')).to_have_attribute("data-seeds", seeds)


def test_a_member_left_logged_in_is_named_on_the_first_screen_and_can_be_replaced(site, visitor):
    page, name = visitor(viewport=NARROW_PHONE), signed_up(site).name
    page.goto(f"{site.url}/login?next=/")
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("This is a shared computer").check()
    page.get_by_role("button", name="Log in").click()
    expect(page.get_by_text(f"You play here as {name}")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Play a friend")).to_be_in_viewport(ratio=1)
    assert [one["expires"] for one in page.context.cookies() if one["name"] == "sessionid"] == [-1]
    page.get_by_role("link", name="Not you?").click()
    page.get_by_role("button", name="Log out").click()
    expect(page.get_by_text("No sign-up")).to_be_visible()
