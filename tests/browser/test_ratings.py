from playwright.sync_api import expect

from tests.browser.match_page import browse_as
from tests.support.clients import play
from tests.support.ratings import rated_match, rated_player, resign


def open_as(page, player, id):
    browse_as(page, player.browser)
    page.goto(f"{player.site.url}/games/{id}")


def test_a_rated_match_shows_the_ratings_and_then_their_change(site, page):
    ama, kofi = rated_player(site), rated_player(site)
    id = rated_match(ama, kofi)
    play(ama.socket(id), kofi.socket(id), "Aa")
    open_as(page, ama, id)
    expect(page.locator("#rating-north")).to_have_text("1500? (Provisional rating)")
    expect(page.get_by_role("button", name="Offer draw")).to_be_visible()
    expect(page.get_by_role("button", name="Take back")).to_be_hidden()
    resign(kofi, id)
    expect(page.locator("#rating-south")).to_contain_text("+162")
    expect(page.locator("#announcer")).to_contain_text("Your rating went from 1500 to 1662 (+162).")


def test_a_lobby_match_counts_down_to_a_first_move_and_to_a_claim(site, page):
    ama, kofi = rated_player(site), rated_player(site)
    id = rated_match(ama, kofi, clock={"initial": 600})
    site.sql("UPDATE matches SET origin = 'seek', version = version + 1 WHERE id = ?", id)
    south, north = ama.socket(id), kofi.socket(id)
    page.clock.install()
    open_as(page, ama, id)
    for socket in (south, north):
        socket.state_with(origin="seek")
    play(south, north, "A")
    expect(page.locator("#countdown")).to_contain_text("seconds, or the game is aborted.")
    play(south, north, "a")
    expect(page.locator("#countdown")).to_be_hidden()
    north.close()
    expect(page.locator("#presence-north")).to_have_text("away")
    # In small steps, since a leap would look like a dead connection.
    claim = page.get_by_role("button", name="Claim the win")
    for seconds in range(40):
        if seconds == 6:
            expect(page.locator("#countdown")).to_contain_text("You can claim the win in")
            expect(claim).to_be_hidden()
        page.clock.run_for(1000)
    claim.click()
    # Only the browser's time has passed.
    expect(page.locator("#refusal")).to_have_text(
        "The win was not claimed. Your opponent has 40 seconds to come back."
    )
