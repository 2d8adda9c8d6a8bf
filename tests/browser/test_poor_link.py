"""Two new guests play on small phones, over a slow link that loses replies, pressing twice."""

from playwright.sync_api import expect

from tests.browser.match_page import SHORT_GAME
from tests.support.network import SlowLink

SMALL_PHONE = {"width": 360, "height": 600}


class Guest:
    def __init__(self, page, link):
        self.page, self.link = page, link
        self.headline = page.locator("#headline")

    def open(self, path):
        self.page.goto(f"http://127.0.0.1:{self.link.port}{path}")

    def tap_twice(self, control):
        """The second tap lands on whatever is then under the finger."""
        control.scroll_into_view_if_needed()
        expect(control).to_be_enabled()
        box = control.bounding_box()
        for pause in (250, 0):
            self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            self.page.wait_for_timeout(pause)

    def press(self, name):
        self.tap_twice(self.page.get_by_role("button", name=name, exact=True))

    def sow(self, pit):
        self.tap_twice(self.page.locator(f'button[data-pit="{pit}"][data-legal]'))


def play_a_game(south, north):
    for ply, pit in enumerate(SHORT_GAME):
        mover = south if pit.isupper() else north
        expect(mover.headline).to_have_text("Your move")
        mover.sow(pit)
        if ply in (4, 9):
            mover.link.cut()
    expect(south.headline).to_have_text("You won, 42–6")
    expect(north.headline).to_contain_text("won, 42–6")


def test_a_whole_game_and_a_rematch(site, visitor):
    with SlowLink(site.port, delay=0.3) as one, SlowLink(site.port, delay=0.3) as other:
        phone = {"viewport": SMALL_PHONE, "has_touch": True, "service_workers": "block"}
        host, friend = Guest(visitor(**phone), one), Guest(visitor(**phone), other)
        host.open("/")
        host.press("Play a friend")
        expect(host.headline).to_have_text("Waiting for a friend…")
        id = host.page.url.split("/")[-1]

        friend.open(f"/games/{id}")
        friend.page.get_by_label("Your name (optional)").fill("Ama")
        with other.losing_replies():
            friend.press("Join")
            expect(friend.page).to_have_url("chrome-error://chromewebdata/")
        friend.open(f"/games/{id}")
        expect(friend.page.get_by_role("button", name="Resign")).to_be_visible()

        is_friend_south = site.state(id)["players"]["south"]["name"] == "Ama"
        south, north = (friend, host) if is_friend_south else (host, friend)
        play_a_game(south, north)
        north.press("Rematch")
        south.press("Accept")
        play_a_game(north, south)

    rematch = site.state(site.state(id)["rematch"])
    assert [site.state(id)["moves"], rematch["moves"]] == [SHORT_GAME, SHORT_GAME]
    assert rematch["series"] == [1, 1]
    invites = "SELECT id FROM matches WHERE host_id = (SELECT host_id FROM matches WHERE id = ?)"
    assert site.sql(invites, id) == [(id,)]
