"""A waiting page's socket keeps its seek, and a page that has gone is paired with nobody."""

import itertools

import pytest

from games.updates import consumers
from tests.support.clients import Browser
from tests.support.lobby import age, listed, seek
from tests.support.site import eventually
from tests.support.updates import Updates

_seconds = itertools.count(5000)


class Waiter:
    """A browser on the waiting page, with a clock that no other test seeks."""

    def __init__(self, site):
        self.site, self.browser = site, Browser(site)
        self.path = self.browser.submit("/seeks/new", rules="abapa").url.path
        self.id, self.clock = self.path.split("/")[-1], {"initial": next(_seconds), "increment": 0}
        change = "UPDATE lobby_seek SET clock_initial = ?, clock_increment = 0 WHERE key = ?"
        site.sql(change, self.clock["initial"], self.id)

    def load(self):
        """Returns the page's socket, once the lobby has noticed it."""
        before, page = self.heard_at(), Updates(self.browser, f"seek:{self.id}")
        eventually(lambda: page.ask("ping") is not None and self.heard_at() > before)
        return page

    def heard_at(self):
        return self.site.sql("SELECT heard_at FROM lobby_seek WHERE key = ?", self.id)[0][0]

    def poll(self):
        return self.browser.get(f"/api{self.path}").json()

    def listed(self):
        return listed(self.site.client(), self.clock)


@pytest.fixture
def ama(site):
    return Waiter(site)


def test_the_socket_keeps_the_seek_and_tells_of_its_match(site, ama):
    page = ama.load()
    before = ama.heard_at()
    eventually(lambda: page.ask("ping") is not None and ama.heard_at() > before)
    game = seek(site.client(), rules="abapa", clock=ama.clock)["game"]
    page.next(topic=f"seek:{ama.id}")
    assert ama.poll()["game"] == game


def test_a_reload_keeps_the_seek_even_if_the_old_socket_closes_last(ama):
    old, _new = ama.load(), ama.load()
    old.close()
    before = ama.heard_at()
    eventually(lambda: ama.heard_at() > before)
    assert len(ama.listed()) == 1


def test_whoever_has_left_is_not_paired_even_after_a_late_request(site, ama):
    page = ama.load()
    (shown,) = ama.listed()
    page.close()
    eventually(lambda: not ama.listed(), seconds=10)
    assert ama.poll()["status"] == "open"
    assert ama.listed() == []
    assert site.client().post(f"/api/seeks/{shown['number']}/accept").status_code == 409
    assert seek(site.client(), rules="abapa", clock=ama.clock)["game"] is None
    age(site, {"id": ama.id}, seconds=15)
    assert ama.poll()["status"] == "ended"


def test_a_page_that_sleeps_with_its_socket_open_is_paused_until_it_answers(ama, monkeypatch):
    page = ama.load()
    with monkeypatch.context() as patch:
        patch.setattr(consumers, "ANSWER_WITHIN_SECONDS", 0.5)
        eventually(lambda: not ama.listed(), seconds=10)
    page.ask("ping")
    eventually(ama.listed)


def test_a_resumed_seek_meets_one_that_came_meanwhile(site, ama):
    ama.load().close()
    eventually(lambda: not ama.listed())
    kofi = site.client()
    assert seek(kofi, rules="abapa", clock=ama.clock)["game"] is None
    ama.load()
    assert kofi.socket(ama.poll()["game"]).seat in ("south", "north")
