"""A waiting page that is reloaded keeps its seek, and one that is closed is paired with nobody."""

import itertools
import re

import pytest

from tests.support.clients import Browser
from tests.support.lobby import age, listed, seek

_seconds = itertools.count(5000)


class Waiter:
    """A browser on the waiting page, with a clock that no other test seeks."""

    def __init__(self, site):
        self.browser = Browser(site)
        self.path = self.browser.submit("/seeks/new", rules="abapa").url.path
        self.id, self.clock = self.path.split("/")[-1], {"initial": next(_seconds), "increment": 0}
        change = "UPDATE lobby_seek SET clock_initial = ?, clock_increment = 0 WHERE key = ?"
        site.sql(change, self.clock["initial"], self.id)

    def load(self):
        return re.search(r'name="page" value="(\w+)"', self.browser.get(self.path).text)[1]

    def poll(self, page):
        return self.browser.get(f"/api{self.path}", params={"page": page}).json()

    def leave(self, page):
        assert self.browser.submit(f"{self.path}/pause", page=page).status_code == 204


@pytest.fixture
def ama(site):
    return Waiter(site)


@pytest.mark.parametrize("order", list(itertools.permutations(["beacon", "late poll", "poll"])))
def test_a_reload_keeps_the_seek_in_whatever_order_its_requests_arrive(site, ama, order):
    old, new = ama.load(), ama.load()
    for request in order:
        if request == "beacon":
            ama.leave(old)
        else:
            assert ama.poll(new if request == "poll" else old)["status"] == "open"
    # Only if the old page's late poll is the last to be heard does it take another.
    if order == ("poll", "late poll", "beacon"):
        assert ama.poll(new)["status"] == "open"
    assert len(listed(site.client(), ama.clock)) == 1


def test_whoever_has_left_is_not_paired_even_after_a_late_poll(site, ama):
    page = ama.load()
    (shown,) = listed(site.client(), ama.clock)
    ama.leave(page)
    ama.poll(page)
    assert listed(site.client(), ama.clock) == []
    assert site.client().post(f"/api/seeks/{shown['number']}/accept").status_code == 409
    assert seek(site.client(), rules="abapa", clock=ama.clock)["game"] is None
    age(site, {"id": ama.id}, seconds=15)
    assert ama.poll("another")["status"] == "ended"


def test_a_resumed_seek_meets_one_that_came_meanwhile(site, ama):
    ama.leave(ama.load())
    kofi = site.client()
    assert seek(kofi, rules="abapa", clock=ama.clock)["game"] is None
    game = ama.browser.get(ama.path).url.path.removeprefix("/games/")
    assert kofi.socket(game).seat in ("south", "north")


def test_a_bad_page_id_is_refused(ama):
    assert {ama.poll(page)["code"] for page in ("\0", "x" * 13)} == {"invalid"}
