"""With the disk full, a visitor can read everything, and is told why they can change nothing."""

import pytest

from tests.support.clients import Browser, table
from tests.support.full_disk import database_full
from tests.support.members import edit_session

SESSION_UPDATE = 'UPDATE "players_session"'


@pytest.mark.parametrize("writes", [("INSERT", "UPDATE", "DELETE"), SESSION_UPDATE])
def test_a_returning_visitor_reads_every_page_as_themselves(site, writes):
    browser = Browser(site)
    id = browser.create()
    edit_session(browser, renewed="2000-01-01")
    with database_full(writes):
        for path in ("/", "/games", f"/games/{id}", "/api/me"):
            assert browser.get(path).status_code == 200, path
        assert browser.listed("/my-games") == [id]
    assert "sessionid" in browser.get("/my-games").cookies


def test_a_guest_whose_session_never_arrived_is_still_recognised(site):
    browser = Browser(site)
    id = browser.create()
    del browser.cookies["sessionid"]
    with database_full():
        assert browser.listed("/my-games") == [id]
    assert browser.listed("/my-games") == [id]


@pytest.mark.parametrize("writes", [("INSERT", "UPDATE", "DELETE"), SESSION_UPDATE])
def test_a_write_is_refused_with_the_reason(site, writes):
    browser = Browser(site)
    with database_full(writes):
        refused = browser.submit("/games/new")
    assert refused.status_code == 503
    assert "disk is full" in refused.text
    assert browser.create()


def test_a_move_and_a_chat_line_are_refused_with_the_reason(site):
    _, south, north = table(site)
    with database_full():
        for type, fields in (("move", {"pit": "A", "ply": 0}), ("chat", {"text": "Hello"})):
            south.send(type, **fields)
            assert "disk is full" in south.next("error")["message"]
    south.move("A")
    assert north.state_with(ply=1)["moves"] == "A"
