"""Two guests in browsers, who have played each other from an invite."""

import re

from tests.support.clients import Browser, play


def seated(site, ama=None, kofi=None, moves="Aa", **terms):
    """A match in play: its id, then South's and North's browsers."""
    ama, kofi = ama or Browser(site), kofi or Browser(site)
    id = ama.create(side="south", **terms)
    kofi.submit(f"/games/{id}/join", name="Kofi").raise_for_status()
    play(ama.socket(id), kofi.socket(id), moves)
    return id, ama, kofi


def resign(browser, id):
    socket = browser.socket(id)
    socket.send("resign")
    return socket.state_with(status="finished")


def friends(site, ama=None, kofi=None, **terms):
    """As `seated`, once North has resigned."""
    id, ama, kofi = seated(site, ama, kofi, **terms)
    resign(kofi, id)
    return id, ama, kofi


def again(browser, id):
    """Press "Play again", and return the id of the match that it leads to."""
    return browser.submit(f"/games/{id}/again").raise_for_status().url.path.split("/")[-1]


def scores(browser):
    listed = browser.get("/api/friends").json()["friends"]
    return [(friend["wins"], friend["draws"], friend["losses"]) for friend in listed]


def seat_link(browser, id):
    """The link that moves the seat of this browser's opponent."""
    page = browser.submit(f"/games/{id}/seat").text
    return re.search(r'(/games/\w+/seat/take\?key=[\w.-]+)"', page)[1]
