"""Playing a match on its page, from the invite to the ending."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.match_page import AFTER_F, CLASSROOM_HOST, DESKTOP, SHORT_GAME, MatchPage


def test_two_players_and_a_spectator_see_a_whole_game_and_find_it_again(site, visitor):
    south = MatchPage.hosted(visitor(), site, side="south")
    north = MatchPage(visitor(), site, south.id).join("Ama")
    spectator = MatchPage(visitor(viewport=DESKTOP), site, south.id)
    expect(south.page.get_by_text("1 watching")).to_be_visible()
    expect(spectator.legal_pits).to_have_count(0)

    for letter in SHORT_GAME:
        (south if letter.isupper() else north).play(letter)

    expect(south.headline).to_have_text("You won, 42–6")
    for match in (south, north, spectator):
        expect(match.story).to_contain_text("captured more than half of the seeds")
        match.expect_stores(42, 6)

    north.page.get_by_role("link", name="My games").click()
    north.page.locator(f'a[href="/games/{north.id}"]').first.click()
    north.press("First position")
    north.expect_pits([4] * 12)
    north.page.keyboard.press("ArrowRight")
    north.expect_pits([4, 4, 4, 0, 5, 5, 5, 5, 4, 4, 4, 4])


def test_two_players_can_share_one_device(site, page):
    match = MatchPage.hosted(page, site, side="both")
    match.play("F")
    expect(match.headline).to_have_text("North to move")
    match.play("a")
    match.expect_pits([4, 4, 4, 4, 4, 0, 0, 6, 6, 6, 5, 5])


def test_an_invite_says_when_its_link_is_local_and_can_be_cancelled(site, page):
    match = MatchPage.hosted(page, site, rules="abapa")
    expect(page.locator(".invite")).to_contain_text("Abapa")
    expect(page.get_by_text("works only on this computer")).to_contain_text("make share")
    match.press("Cancel invite")
    expect(match.headline).to_have_text("This invite is closed")


def test_an_invite_unfurls_with_a_picture_of_its_board(site, page):
    MatchPage.hosted(page, site)
    picture = page.locator('meta[property="og:image"]').get_attribute("content")
    assert picture.startswith(site.url)
    assert site.http.get(picture).headers["Content-Type"].startswith("image/")


def test_copying_the_link_and_playing_work_over_plain_http(new_site, page):
    site = new_site()
    site.url = site.environment["OWARE_PUBLIC_URL"] = f"http://{CLASSROOM_HOST}:{site.port}"
    host = site.start().client()
    match = MatchPage(page, site, host.create(side="none")).join()
    assert page.evaluate("isSecureContext") is False

    match.press("Copy link")
    expect(match.button("Copied")).to_be_visible()
    match.choose("My name")
    page.keyboard.press("ControlOrMeta+v")
    link = f"{site.url}/games/{match.id}"
    expect(page.get_by_label("Your name")).to_have_value(link[:30])

    opponent = site.client()
    if opponent.join(match.id) == "south":
        opponent.socket(match.id).move("A")
    match.legal_pits.first.click()
    expect(match.headline).to_contain_text("to move")


def test_a_changed_name_reaches_everyone_and_stays_text(site, visitor):
    match, _ = MatchPage.against_a_program(visitor(), site)
    spectator = MatchPage(visitor(), site, match.id)
    match.choose("My name")
    match.page.get_by_label("Your name").fill("<b>Esi</b>")
    match.press("Save")
    expect(spectator.headline).to_have_text("<b>Esi</b> to move")


def test_resigning_asks_first(site, page):
    match, north = MatchPage.against_a_program(page, site)
    match.press("Resign")
    match.press("Play on")
    match.play("F")
    north.state_with(ply=1, status="playing")
    match.press("Resign")
    match.press("Yes, resign")
    expect(match.story).to_contain_text("resigned")
    assert north.state_with(status="finished")["result"]["winner"] == "north"


def test_a_move_by_keyboard_is_previewed_played_and_announced(site, page):
    match, _ = MatchPage.against_a_program(page, site)
    match.pit("E").focus()
    page.keyboard.press("Tab")
    expect(match.pit("d")).to_have_attribute("data-landing", "")
    page.keyboard.press("Enter")
    match.expect_pits(AFTER_F)
    expect(match.pit("F")).to_have_attribute("data-mark", "sown")
    expect(page.locator("#announcer")).to_contain_text("sowed 4 seeds from South F")


def test_a_long_press_previews_a_move_without_playing_it(site, visitor):
    match, north = MatchPage.against_a_program(visitor(has_touch=True), site)
    box = match.pit("A").bounding_box()
    finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    screen = match.page.context.new_cdp_session(match.page)
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    expect(match.pit("E")).to_have_attribute("data-landing", "")
    a_second_later = {"type": "touchEnd", "touchPoints": [], "timestamp": time.time() + 1}
    screen.send("Input.dispatchTouchEvent", a_second_later)
    match.pit("F").tap()
    assert north.state_with(ply=1)["moves"] == "F"


@pytest.mark.parametrize(
    ("fen", "pit", "why"),
    [
        ("6-0-5-0-0-2-1-1-0-0-0-0-17-16-S", "F", "would leave your opponent with no seeds"),
        ("1-0-0-0-8-6-0-0-0-0-0-0-17-16-S", "A", "play a pit that reaches their row"),
    ],
)
def test_a_barred_pit_says_why(site, page, fen, pit, why):
    match, _ = MatchPage.against_a_program(page, site, fen=fen)
    match.pit(pit).click()
    expect(page.get_by_text(why)).to_be_visible()
    expect(match.pit(pit)).not_to_have_attribute("data-legal", "")


def test_a_sweep_that_changes_the_lead_is_foretold_shown_and_explained(site, visitor):
    page = visitor(reduced_motion="no-preference")
    match, _ = MatchPage.against_a_program(page, site, fen="1-0-0-0-0-1-1-0-3-3-3-0-19-17-S")
    expect(page.get_by_text("12 seeds in play")).to_be_visible()
    match.pit("F").hover()
    expect(page.get_by_text("This ends the game: you lose 22–26.")).to_be_visible()
    match.play("F")

    expect(match.headline).to_contain_text("won, 26–22")
    expect(match.story).to_contain_text("Fewer than 12 seeds")
    expect(match.story).to_contain_text("changed the lead")
    expect(match.story).to_contain_text("17 captured + 9 swept = 26")
    match.expect_stores(22, 26)
    match.expect_pits([0] * 12)
    match.press("Previous move")
    match.expect_stores(21, 17)


def test_an_ending_by_repetition_is_told_in_words(site, page):
    terms = {"rules": "abapa", "fen": "0-0-0-0-0-1-0-0-0-0-0-1-23-23-S"}
    match, north = MatchPage.against_a_program(page, site, **terms)
    for ply, (ours, theirs) in enumerate(zip("FABCDE", "fabcde", strict=True)):
        match.play(ours)
        north.state_with(ply=2 * ply + 1)
        north.move(theirs)
    expect(match.headline).to_have_text("A draw, 24–24")
    expect(match.story).to_contain_text("The same position came round again")
