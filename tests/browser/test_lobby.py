"""Finding an opponent, being challenged, and watching, as people do them."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.members import signed_up, token_of
from tests.support.network import SlowLink
from tests.support.site import eventually

A_MATCH = re.compile(r"/games/\w{12}$")


def expect_accessible(page):
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def test_a_seek_is_listed_live_and_accepting_it_takes_both_to_the_board(site, visitor):
    ama, kofi = visitor(), visitor()
    ama.clock.install()
    kofi.goto(f"{site.url}/lobby")
    ama.goto(site.url)
    ama.get_by_text("More ways to play").click()
    ama.get_by_role("link", name="Find an opponent").click()
    ama.get_by_role("radio", name="15+5").check()
    ama.get_by_role("button", name="Find me a game").click()
    expect(ama.get_by_text("Looking for an opponent")).to_be_visible()
    ama.wait_for_load_state()
    ama.clock.fast_forward(15_000)
    expect(ama.get_by_role("button", name="Play the computer")).to_be_visible()
    expect_accessible(ama)
    kofi.locator(".seek", has_text="15+5").get_by_role("button", name="Play").click()
    expect(kofi).to_have_url(A_MATCH)
    expect(ama).to_have_url(kofi.url)


def test_a_challenge_arrives_on_any_page_and_leaves_a_players_board_clear(site, visitor):
    member, ama, kofi = signed_up(site), visitor(), visitor()
    kofi.context.add_cookies(
        [{"name": n, "value": v, "url": site.url} for n, v in member.cookies.items()]
    )
    id = member.create(side="south")
    site.client().join(id)
    kofi.goto(f"{site.url}/games/{id}")

    def challenge():
        ama.goto(f"{site.url}/players/{member.name}")
        ama.get_by_text("Challenge", exact=True).click()
        ama.get_by_role("button", name="Send the challenge").click()
        expect(ama.get_by_role("heading", name=f"Waiting for {member.name}")).to_be_visible()

    challenge()
    expect(kofi.get_by_text("You are challenged")).to_be_visible()
    inbox, board = (kofi.locator(part).bounding_box() for part in ("#inbox", "#board"))
    assert inbox["y"] + inbox["height"] <= board["y"]
    kofi.get_by_text("You are challenged").click()
    expect(kofi.get_by_text("You have a game in play")).to_be_visible()
    expect_accessible(kofi)
    kofi.get_by_role("button", name="Decline").click()
    expect(ama.get_by_text("declined")).to_be_visible()

    challenge()
    kofi.goto(f"{site.url}/rules")
    kofi.get_by_role("button", name="Accept").click()
    expect(ama).to_have_url(A_MATCH)
    expect(kofi).to_have_url(ama.url)


def test_a_challenge_outlasts_a_reload_on_a_slow_link_but_not_its_senders_leaving(site, page):
    member = signed_up(site)
    kofi = token_of(member)

    def challenges():
        return [one["number"] for one in kofi.get("/api/challenges").json()["seeks"]]

    with SlowLink(site.port, delay=0.15) as link:
        page.goto(f"http://127.0.0.1:{link.port}/players/{member.name}")
        page.get_by_text("Challenge", exact=True).click()
        with page.expect_response("**/api/seeks/*"):
            page.get_by_role("button", name="Send the challenge").click()
        (number,) = challenges()
        with page.expect_response("**/api/seeks/*") as status:
            page.reload()
        assert status.value.json()["status"] == "open"
        expect(page.get_by_role("heading", name=f"Waiting for {member.name}")).to_be_visible()
        assert eventually(challenges) == [number]

        page.goto(f"http://127.0.0.1:{link.port}/rules")
        eventually(lambda: not challenges(), seconds=5)
        page.go_back()
        assert eventually(challenges) == [number]
        game = kofi.post(f"/api/seeks/{number}/accept").json()["game"]
        expect(page).to_have_url(re.compile(game))


def test_block_asks_first_and_says_what_it_did(site, page):
    member, pest = signed_up(site), site.guest()
    page.context.add_cookies(
        [{"name": n, "value": v, "url": site.url} for n, v in member.cookies.items()]
    )
    pest.post("/api/challenges", player=member.name).raise_for_status()
    page.goto(f"{site.url}/rules")
    for name in ("Block", "Cancel", "Block"):
        page.get_by_role("button", name=name, exact=True).click()
    assert member.get("/api/blocks").json()["blocks"] == []
    page.get_by_role("button", name="Yes, block").click()
    expect(page.locator("#inbox-notice")).to_contain_text("You have blocked")
    assert len(member.get("/api/blocks").json()["blocks"]) == 1
