"""The match page, as a person sees and uses it."""

import time

from playwright.sync_api import expect

from engine.position import LETTERS
from tests.support.clients import Browser

PHONE = {"width": 360, "height": 740}
NARROW_PHONE = {"width": 320, "height": 568}
SIDEWAYS_PHONE = {"width": 740, "height": 360}
DESKTOP = {"width": 1440, "height": 900}
CLASSROOM_HOST = "classroom.test"
"""Leads to loopback, but is no secure context, just as a network address is none."""

AFTER_F = [4, 4, 4, 4, 4, 0, 5, 5, 5, 5, 4, 4]
SHORT_GAME = "DfCeCdFcBbEbDaF"
"""South wins it, 42 to 6."""
HIDE = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
MARKUP = "<img src=x onerror=alert(1)>"


def browse_as(page, browser):
    """Gives a page the cookies of a `Browser`, which fills in forms at far less cost."""
    page.context.add_cookies(
        [{"name": c.name, "value": c.value, "url": browser.site.url} for c in browser.cookies.jar]
    )


class MatchPage:
    def __init__(self, page, site, id, fragment="", through=None, wait_until="load"):
        self.page, self.site, self.id = page, site, id
        self.headline = page.locator("#headline")
        self.story = page.locator("#story")
        self.legal_pits = page.locator("[data-legal]")
        self.offline_notice = page.get_by_text("You are offline")
        self.offer = page.locator("#offer")
        self.announcements = page.locator("#announcer p")
        address = f"http://127.0.0.1:{through.port}" if through else site.url
        page.goto(f"{address}/games/{id}{fragment}", wait_until=wait_until)

    @classmethod
    def hosted(cls, page, site, **terms):
        """A new match, made by the form that the home page posts."""
        with Browser(site) as host:
            id = host.create(**terms)
            browse_as(page, host)
        return cls(page, site, id)

    @classmethod
    def against_a_program(cls, page, site, side="south", **terms):
        """A match in play: the page of whoever joined as `side`, and their opponent's socket."""
        opponent = site.client()
        id = opponent.create(side="north" if side == "south" else "south", **terms)
        with Browser(site) as player:
            for cookie in page.context.cookies(site.url):
                player.cookies.set(cookie["name"], cookie["value"], domain=cookie["domain"])
            player.submit(f"/games/{id}/join").raise_for_status()
            browse_as(page, player)
        return cls(page, site, id), opponent.socket(id)

    def join(self, name=""):
        self.page.get_by_label("Your name (optional)").fill(name)
        with self.page.expect_navigation():
            self.press("Join")
        return self

    def connected(self):
        """Waits for news that comes only by socket."""
        expect(self.page.locator(".seat__presence:visible").first).to_be_visible()
        return self

    def stop_time(self):
        """Stops the page's timers, on a page whose clock was installed."""
        self.page.clock.set_fixed_time(moment := time.time())
        self.page.clock.pause_at(moment)

    def choose(self, entry):
        """Presses a button of the menu, or unfolds a part of it."""
        self.press("Menu")
        entries = self.page.locator("#menu-sheet > button, #menu-sheet summary")
        entries.filter(has_text=entry).click()

    def unfold(self, title):
        self.page.locator("summary", has_text=title).click()

    def clock(self, side):
        return self.page.locator(f"#clock-{side}")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def pit(self, letter):
        return self.page.locator(f'button[data-pit="{letter}"]')

    def store(self, side):
        return self.page.locator(f'[data-store="{side}"]')

    def play(self, letter):
        self.page.locator(f'button[data-pit="{letter}"][data-legal]').click()

    def open_with(self, north, moves):
        """Plays moves as South, against North's socket, and waits until the page shows them."""
        for letter in moves:
            ply = north.state["ply"]
            if letter.isupper():
                self.play(letter)
                north.state_with(ply=ply + 1)
            else:
                north.move(letter)
        expect(self.page.locator("#moves a")).to_have_count(north.state["ply"])

    def expect_pits(self, pits):
        """Waits for the server's word too, since a player's own seeds are sown ahead of it."""
        told = [f'[data-pit="{p}"][data-seeds="{n}"]' for p, n in zip(LETTERS, pits, strict=True)]
        expect(self.page.locator(", ".join(told))).to_have_count(len(LETTERS))
        self.expect_counts(pits)

    def expect_counts(self, pits):
        counts = self.page.locator("[data-pit] .count")
        expect(counts).to_have_text([str(seeds) for seeds in pits])

    def expect_stores(self, south, north):
        for side, seeds in {"south": south, "north": north}.items():
            expect(self.page.locator(f"#score-{side}")).to_have_text(str(seeds))
            expect(self.store(side).locator(".seed")).to_have_count(seeds)
