"""The home page and the rules page, in Chromium."""

from playwright.sync_api import expect

from tests.support.clients import play, table


def test_the_choices_for_a_match_are_used_and_remembered(site, page):
    page.goto(site.url)
    page.get_by_text("Options:").click()
    for choice in ("Abapa (tournament)", "North, second", "Private"):
        page.get_by_label(choice).check()
    page.get_by_role("button", name="Play a friend").click()
    page.wait_for_url("**/games/*")
    state = site.state(page.url.rpartition("/")[2])
    assert (state["rules"], state["private"], state["players"]["south"]) == ("abapa", True, None)

    page.goto(site.url)
    expect(page.locator("#terms")).to_have_text("Abapa (tournament) · North, second · Private")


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
