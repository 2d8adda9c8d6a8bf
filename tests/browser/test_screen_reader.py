"""The ordinary page, used with a keyboard and heard through its live region."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.match_page import SHORT_GAME, MatchPage

LISTEN = """() => {
  window.heard = [];
  new MutationObserver((changes) => {
    const added = changes.flatMap((change) => [...change.addedNodes]);
    heard.push(...added.map((node) => node.textContent));
  }).observe(document.getElementById("announcer"), { childList: true, subtree: true });
}"""


def tab_to(match, name):
    for _ in range(40):
        match.page.keyboard.press("Tab")
        if match.button(name).evaluate("button => button === document.activeElement"):
            return
    raise AssertionError(f"Tab never reached {name}")


def test_a_whole_game_is_played_by_keyboard_and_everything_is_announced_once(site, page):
    match, north = MatchPage.against_a_program(page, site)
    match.connected().page.evaluate(LISTEN)
    for ply, letter in enumerate(SHORT_GAME):
        if letter.isupper():
            expect(match.pit(letter)).to_have_attribute("data-legal", "")
            page.keyboard.press(str("ABCDEF".index(letter) + 1))
            north.state_with(ply=ply + 1)
            continue
        if ply == 3:
            north.send("offer", kind="draw")
            expect(match.offer).to_be_visible()
            for key in ("o", "Tab", "Enter"):
                page.keyboard.press(key)
            expect(match.offer).to_be_hidden()
            expect(page.locator("#standing")).to_be_focused()
        if ply == 5:
            page.context.set_offline(True)
            expect(match.offline_notice).to_be_visible()
            page.context.set_offline(False)
            expect(match.offline_notice).to_be_hidden()
        north.move(letter)
    expect(match.headline).to_have_text("You won, 42–6")
    tab_to(match, "Rematch")
    page.keyboard.press("Enter")
    expect(match.offer).to_be_visible()

    heard = page.evaluate("heard")
    moves = [words for words in heard if " sowed " in words]
    assert [words.split(" from ")[1][len("South ")] for words in moves] == list(SHORT_GAME)
    positions = site.http.get(f"/api/games/{match.id}/positions").json()["positions"][1:]
    captures = [bool(position["last"]["captured"]) for position in positions]
    assert ["and captured in" in words for words in moves] == captures
    for news in ("offers a draw", "The offer is closed", "You won", "You offered a rematch"):
        assert sum(news in words for words in heard) == 1, news


def test_a_listed_key_reads_out_the_board_as_often_as_it_is_asked(site, page):
    match, south = MatchPage.against_a_program(page, site, side="north")
    south.move("F")
    expect(match.headline).to_have_text("Your move")
    for key in "?bb":
        page.keyboard.press(key)
    expect(page.get_by_role("definition").get_by_text("Read out the board")).to_be_visible()
    own_row = "Your row: a 5, b 5, c 5, d 5, e 4, f 4. Your store: 0."
    expect(match.announcements.filter(has_text=own_row)).to_have_count(2)
    expect(match.announcements.last).to_contain_text("A 4, B 4, C 4, D 4, E 4, F 0")
    page.keyboard.press("2")
    south.state_with(moves="Fb")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_wrong_with_clocks_offers_chat_and_settings(site, visitor, scheme):
    page = visitor(color_scheme=scheme)
    match, north = MatchPage.against_a_program(page, site, clock={"initial": 900, "increment": 5})
    match.open_with(north, "FaA")
    north.send("chat", text="Hello!")
    north.send("offer", kind="draw")
    match.pit("B").click()
    match.unfold("Chat")
    expect(match.offer).to_be_visible()
    in_play = Axe().run(page)
    match.choose("settings")
    match.unfold("Keys")
    for results in (in_play, Axe().run(page)):
        assert results.violations_count == 0, results.generate_report()


def test_the_top_row_of_a_french_keyboard_sows_with_or_without_shift(site, page):
    match, north = MatchPage.against_a_program(page, site)
    keyboard = page.context.new_cdp_session(page)
    for key, code, shift, moves in [("é", "Digit2", 0, "B"), ("3", "Digit3", 8, "BaC")]:
        expect(match.headline).to_have_text("Your move")
        event = {"type": "keyDown", "key": key, "code": code, "modifiers": shift}
        keyboard.send("Input.dispatchKeyEvent", event)
        north.state_with(moves=moves)
        north.move("a" if moves == "B" else "b")
        expect(page.locator("#moves a")).to_have_count(len(moves) + 1)


def test_the_menu_takes_the_keyboard_and_gives_it_back(site, page):
    match, _ = MatchPage.against_a_program(page, site)
    menu = page.get_by_role("dialog", name="Menu")
    match.button("Menu").press("Enter")
    expect(menu).to_be_focused()
    tab_to(match, "Flip board")
    page.keyboard.press("Escape")
    expect(menu).to_be_hidden()
    expect(match.button("Menu")).to_be_focused()
    page.keyboard.press("Enter")
    page.keyboard.press("Shift+Tab")
    expect(menu).to_be_hidden()
