"""The home page and the pages that it leads to, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.match_page import CLASSROOM_HOST, DESKTOP, NARROW_PHONE, MatchPage
from tests.support.clients import play, table
from tests.support.members import PASSWORD, signed_up
from tests.support.network import SlowLink


def friend_options(page):
    return page.get_by_role("link", name="Options with a friend")


def state_on(page, site):
    page.wait_for_url("**/games/*")
    return site.state(page.url.rpartition("/")[2])


def test_the_choices_for_a_match_are_used_and_remembered_for_its_kind(site, page):
    page.goto(site.url)
    friend_options(page).click()
    expect(page.get_by_label("Abapa")).to_have_accessible_description(re.compile("West Africa"))
    for choice in ("Abapa", "I go second", "Private"):
        page.get_by_label(choice).check()
    for _time in range(2):
        page.get_by_role("button", name="Play a friend").click()
        state = state_on(page, site)
        assert (state["rules"], state["private"]) == ("abapa", True)
        assert state["players"]["south"] is None
        page.goto(site.url)
    expect(friend_options(page)).to_contain_text("No clock · Abapa · I go second · Private")
    computer = page.get_by_role("link", name="Options with the computer")
    expect(computer).to_contain_text("Level 2, Sprout · No clock · Quick finish")


def test_a_custom_clock_is_checked_used_and_remembered(site, page):
    page.goto(f"{site.url}/play/friend")
    minutes = page.get_by_label("Minutes each")
    page.get_by_role("radio", name="Custom").check()
    page.get_by_label("Seconds added a move").fill("0")
    minutes.fill("999")
    page.get_by_role("button", name="Play a friend").click()
    expect(minutes).to_be_focused()
    minutes.fill("25")
    minutes.press("Enter")
    assert state_on(page, site)["clock"]["south"] == 25 * 60 * 1000

    page.goto(site.url)
    expect(friend_options(page)).to_contain_text("25+0 · Quick finish")
    page.get_by_role("button", name="Play a friend").click()
    assert state_on(page, site)["control"] == {"initial": 25 * 60, "increment": 0}


@pytest.mark.usefixtures("warm_computer")
def test_two_taps_on_the_home_board_make_one_game_which_states_its_goal(site, page):
    with SlowLink(site.port, delay=0.1) as link:
        address = f"http://127.0.0.1:{link.port}"
        page.goto(address)
        expect(page.locator("[data-legal]")).to_have_count(6)
        page.evaluate("""() => {
            const tap = (pit) => document.querySelector(`[data-pit="${pit}"]`).click();
            tap("C");
            setTimeout(tap, 150, "D");
        }""")
        expect(page.locator("#story", has_text="Capture 25 seeds to win")).to_be_in_viewport()
        state = state_on(page, site)
        assert (state["origin"], state["moves"][0]) == ("computer", "C")
        # On a slow link the reply comes before the page does, and is told as a missed move.
        page.evaluate("localStorage.clear()")
        page.reload()
        expect(page.locator("#announcer")).to_contain_text("sowed")
        expect(page.locator("#story", has_text="Capture 25 seeds to win")).to_be_in_viewport()
        page.goto(f"{address}/my-games")
        expect(page.locator(".match-row")).to_have_count(1)


def test_a_challenge_waits_with_the_rest_and_shows_once(site, page):
    member = signed_up(site)
    page.context.add_cookies(
        [{"name": n, "value": v, "url": site.url} for n, v in member.cookies.items()]
    )
    page.goto(site.url)
    heading = page.get_by_role("heading", name="Waiting for you")
    expect(heading).to_be_hidden()
    site.guest().post("/api/challenges", player=member.name).raise_for_status()
    expect(heading).to_be_visible()
    page.get_by_role("button", name="Decline").click()
    expect(heading).to_be_hidden()


def test_an_offer_of_a_rematch_comes_to_the_home_page_and_goes(site, page):
    match, north = MatchPage.against_a_program(page, site)
    north.send("resign")
    page.goto(site.url)
    expect(page.get_by_role("button", name="Play again")).to_be_visible()
    north.send("offer", kind="rematch")
    offer = page.locator("#leading").get_by_role("link", name="offers a rematch")
    expect(offer).to_have_attribute("href", f"/games/{match.id}")
    north.send("answer", kind="rematch", accept=False)
    expect(offer).to_have_count(0)


def test_a_new_token_can_be_copied(site, page):
    page.context.add_cookies(
        [{"name": n, "value": v, "url": site.url} for n, v in signed_up(site).cookies.items()]
    )
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{site.url}/account/tokens")
    page.locator("[name=label]").fill("My bot")
    with page.expect_navigation():
        page.get_by_role("button", name="Make a token").click()
    page.get_by_role("button", name="Copy token").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert site.client(page.evaluate("navigator.clipboard.readText()")).get("/api/me").is_success


def test_waiting_matches_lead_and_leave_play_a_friend_on_the_first_screen(site, visitor):
    page = visitor(viewport=NARROW_PHONE)
    site.client().join(MatchPage.hosted(page, site, side="south").id)
    for _ in range(5):
        MatchPage.against_a_program(page, site)
    page.goto(site.url)
    expect(page.get_by_role("link", name="Your move").first).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Play a friend")).to_be_in_viewport(ratio=1)
    page.get_by_text("4 more").click()
    expect(page.get_by_role("link", name="Your move")).to_have_count(6)


def test_the_code_on_an_invite_opens_it_from_the_home_page_until_it_expires(site, visitor):
    host, friend = visitor(), visitor()
    host.clock.install()
    id = MatchPage.hosted(host, site).id
    host.get_by_role("button", name="Show a code").click()
    expect(host.get_by_text("It works for 10 minutes")).to_be_visible()
    friend.goto(site.url)
    expect(host.locator("#code-where")).to_contain_text(f"{site.url}/code")
    friend.get_by_text("More ways to play").click()
    friend.get_by_role("link", name="Type a code").click()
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


def test_the_best_live_game_moves_under_the_board_on_a_desktop(new_site, visitor):
    site, page = new_site().start(), visitor(viewport=DESKTOP)
    page.goto(site.url)
    id, south, north = table(site)
    pits = page.locator(f'.live-game[href$="{id}"] .pit')
    play(south, north, "F")
    expect(pits.nth(11)).to_have_attribute("data-seeds", "4")
    play(south, north, "f")
    expect(pits.nth(11)).to_have_attribute("data-seeds", "0")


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
