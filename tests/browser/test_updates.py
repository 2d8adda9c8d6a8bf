"""Pages that change as things happen, and are silent otherwise."""

import pytest
from playwright.sync_api import expect

from tests.browser.match_page import MatchPage
from tests.support.clients import table
from tests.support.members import signed_up
from tests.support.tournaments import Club


def test_an_idle_page_makes_no_request_and_holds_one_socket(new_site, visitor):
    site = new_site().start()
    member, club = signed_up(site), Club(site, 6, manual=True, first_move_seconds=3600)
    club.start()
    for _ in range(3):
        table(site, "Ff")
    tournament = f"/tournaments/{club.id}"
    for path in ("/", "/lobby", "/my-games", tournament, f"{tournament}/wall"):
        page, requests, sockets = visitor(), [], []
        page.context.add_cookies(
            [{"name": n, "value": v, "url": site.url} for n, v in member.cookies.items()]
        )
        page.clock.install()
        page.on("websocket", lambda socket, sockets=sockets: sockets.append(socket))
        with page.expect_response("**/lobby/challenges"):
            page.goto(site.url + path, wait_until="networkidle")
        page.on("request", lambda request, requests=requests: requests.append(request.url))
        # Each step lets the page's own ping be answered, as it would be in real time.
        for _step in range(8):
            with sockets[0].expect_event("framereceived"):
                page.clock.run_for(4000)
        assert (path, requests, len(sockets)) == (path, [], 1)
        page.close()


@pytest.mark.parametrize("path", ["/", "/my-games"])
def test_your_move_shows_as_it_happens(site, page, path):
    id = MatchPage.hosted(page, site, side="north").id
    friend = site.client()
    friend.join(id)
    page.goto(site.url + path)
    your_move = page.get_by_role("link", name="Your move")
    expect(your_move).to_have_count(0)
    south = friend.socket(id)
    south.move("F")
    expect(your_move).to_have_attribute("href", f"/games/{id}")
    south.send("resign")
    expect(your_move).to_have_count(0)


def test_a_page_catches_up_with_what_happened_while_the_server_was_away(new_site, page):
    site = new_site().start()
    club = Club(site, 1, manual=True)
    with page.expect_response("**/me"):
        page.goto(f"{site.url}/tournaments/{club.id}")
    site.kill()
    expect(page.get_by_text("You are offline")).to_be_visible()
    site.sql("UPDATE tournaments_tournament SET name = 'Renamed', version = version + 1")
    site.start()
    expect(page.get_by_role("heading", level=1)).to_have_text("Renamed")
    expect(page.get_by_text("You are offline")).to_be_hidden()
