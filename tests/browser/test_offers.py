"""Draws, takebacks, rematches and aborts, and seeing who is there."""

from playwright.sync_api import expect

from tests.browser.line import Line
from tests.browser.match_page import AFTER_F, MARKUP, MatchPage


def test_an_offer_can_be_withdrawn_declined_and_accepted(site, page):
    match, north = MatchPage.against_a_program(page, site)
    match.open_with(north, "Fa")
    offer = {"kind": "draw", "by": "south"}

    match.press("Offer draw")
    north.state_with(offer=offer)
    match.press("Withdraw")
    north.state_with(offer=None)
    expect(match.offer).to_be_hidden()
    expect(page.get_by_text("declined")).to_have_count(0)

    match.press("Offer draw")
    north.state_with(offer=offer)
    north.send("answer", kind="draw", accept=False)
    expect(page.get_by_text("declined")).to_be_visible()

    north.send("offer", kind="draw")
    match.press("Accept")
    expect(match.story).to_contain_text("agreed to a draw")


def test_a_phone_shows_the_board_both_clocks_and_an_offer_without_scrolling(site, page):
    opponent = site.client()
    opponent.post("/api/me", name=MARKUP)
    id = opponent.create(side="north", clock={"initial": 900, "increment": 5})
    match, north = MatchPage(page, site, id).join(), opponent.socket(id)
    match.open_with(north, "FaA")
    north.send("offer", kind="takeback")
    expect(match.offer).to_contain_text(f"{MARKUP} asks for a takeback.")
    assert page.evaluate("scrollY") == 0
    for thing in (page.locator("#board"), match.clock("south"), match.clock("north"), match.offer):
        expect(thing).to_be_in_viewport(ratio=1)


def test_a_rematch_takes_the_players_along_and_a_spectator_can_follow(site, visitor):
    south = MatchPage.hosted(visitor(), site, side="south")
    north = MatchPage(visitor(), site, south.id).join("Ama")
    spectator = MatchPage(visitor(), site, south.id)
    south.press("Resign")
    south.press("Yes, resign")
    south.press("Rematch")
    expect(spectator.offer).to_contain_text("offers a rematch")
    expect(spectator.offer.get_by_role("button")).to_have_count(0)
    north.press("Accept")

    expect(north.headline).to_have_text("Your move")
    spectator.page.get_by_role("link", name="Go to the rematch").click()
    for match in (south, north, spectator):
        expect(match.page).to_have_url(f"{site.url}/games/{site.state(south.id)['rematch']}")
        expect(match.page.locator("#series")).to_contain_text("Ama 1, ")


def test_a_takeback_refuses_a_move_that_was_on_its_way(site, page):
    line = Line(page)
    match, north = MatchPage.against_a_program(page, site)
    match.open_with(north, "Fa")
    match.press("Take back")
    north.state_with(offer={"kind": "takeback", "by": "south"})
    line.sends = False
    match.play("A")
    line.until(lambda: len(line.moves) == 2)
    north.send("answer", kind="takeback", accept=True)
    match.expect_pits([4] * 12)

    line.sends = True
    north.state_with(ply=0)
    match.open_with(north, "Eb")
    line.server.send(line.moves[1])
    match.open_with(north, "B")
    assert site.state(match.id)["moves"] == "EbB"


def test_a_takeback_that_was_missed_shows_the_new_board_and_drops_the_waiting_move(site, page):
    match, north = MatchPage.against_a_program(page, site)
    match.open_with(north, "Fa")
    north.send("offer", kind="takeback")
    expect(match.offer).to_be_visible()
    line = Line(page)
    page.reload()
    line.until(lambda: line.is_up)
    line.receives = False
    match.press("Accept")
    line.until(lambda: site.state(match.id)["ply"] == 1)
    north.state_with(ply=1)
    state = north.move("b")

    page.context.set_offline(True)
    expect(match.offline_notice).to_be_visible()
    match.play("A")
    line.receives = True
    page.context.set_offline(False)
    match.expect_pits(state["pits"])
    expect(page.locator("[data-lifted]")).to_have_count(0)
    assert line.moves == []


def test_at_one_device_a_takeback_and_a_rematch_need_no_answer(site, page):
    match = MatchPage.hosted(page, site, side="both")
    expect(page.locator("#chat")).to_have_count(0)
    match.play("F")
    match.play("a")
    expect(page.locator("#moves a")).to_have_count(2)
    match.press("Take back")
    match.expect_pits(AFTER_F)
    match.press("Resign")
    match.press("Yes, resign")
    match.press("Rematch")
    match.expect_pits([4] * 12)


def test_a_player_sees_the_opponent_leave_and_can_abort_before_both_have_moved(site, page):
    match, north = MatchPage.against_a_program(page, site)
    match.play("F")
    expect(page.locator("#seat-north")).to_contain_text("connected")
    north.close()
    expect(page.locator("#seat-north")).to_contain_text("away")
    match.press("Abort")
    expect(match.headline).to_have_text("This game was aborted")


def test_a_request_that_a_move_makes_lapse_tells_its_asker(site, page):
    match, north = MatchPage.against_a_program(page, site)
    match.open_with(north, "F")
    for button, kind, words, moves in [
        ("Take back", "takeback", "Your request for a takeback lapsed", "aA"),
        ("Offer draw", "draw", "Your offer of a draw lapsed", "b"),
    ]:
        match.press(button)
        north.state_with(offer={"kind": kind, "by": "south"})
        expect(match.offer).to_be_visible()
        match.open_with(north, moves)
        expect(page.locator("#refusal")).to_contain_text(words)


def test_word_of_a_declined_offer_goes_when_the_game_ends(site, page):
    match, north = MatchPage.against_a_program(page, site)
    match.open_with(north, "Fa")
    match.press("Offer draw")
    north.state_with(offer={"kind": "draw", "by": "south"})
    north.send("answer", kind="draw", accept=False)
    expect(page.locator("#refusal")).to_contain_text("declined")
    north.send("resign")
    expect(match.button("Rematch")).to_be_visible()
    # Not by expect(), which would wait until the notice went by itself.
    assert page.locator("#refusal").is_hidden()
