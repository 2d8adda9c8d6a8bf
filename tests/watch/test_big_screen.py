"""The big screen can be framed, because it knows nobody and takes no action."""

import re
from html import unescape

import pytest
from django.urls import get_resolver

from tests.support.clients import Browser, Socket, table


def routes(resolver=None, prefix="/"):
    for entry in (resolver or get_resolver()).url_patterns:
        route = prefix + str(entry.pattern)
        yield from routes(entry, route) if hasattr(entry, "url_patterns") else [route]


def may_be_framed(reply):
    policy = reply.headers.get("Content-Security-Policy", "")
    return "X-Frame-Options" not in reply.headers and "frame-ancestors" not in policy


@pytest.fixture
def seated(site):
    """A browser whose turn it is, with its match. Its language cookie says French."""
    browser = Browser(site)
    id = browser.create(side="south")
    site.client().join(id)
    browser.submit("/language", language="fr")
    assert 'lang="fr"' in browser.get(f"/games/{id}").text
    return browser, id


def test_no_other_page_may_be_framed(site, seated):
    browser, id = seated
    paths = {re.sub(r"<int:\w+>", "1", route) for route in routes()}
    paths = {re.sub(r"<[\w:]+>", id, path) for path in paths} | {f"/games/{id}/board/more"}
    replies = {path: browser.get(path, follow_redirects=False) for path in paths}
    assert len(replies) > 100
    assert [path for path in replies if may_be_framed(replies[path])] == [f"/games/{id}/board"]
    assert "default-src 'self'" in replies[f"/games/{id}/board"].headers["Content-Security-Policy"]


def test_a_players_cookies_change_nothing_and_none_is_set(site, seated):
    browser, id = seated
    path = f"/games/{id}/board"
    # On any other page, a CSRF cookie like this one would be replaced.
    for cookie in ({}, {"Cookie": "csrftoken=broken"}):
        reply = browser.get(path, headers=cookie)
        assert reply.text == Browser(site).get(path).text
        assert "Set-Cookie" not in reply.headers
    assert not re.search("<(a|button|form|input) ", reply.text)
    assert browser.submit(path).status_code == 405


@pytest.mark.parametrize(
    "message",
    [
        {"type": "move", "pit": "A", "ply": 0},
        {"type": "resign"},
        {"type": "offer", "kind": "draw"},
        {"type": "chat", "text": "Good luck!"},
    ],
)
def test_its_socket_seats_nobody_and_takes_no_action(site, seated, message):
    browser, id = seated
    cookie = "; ".join(f"{name}={value}" for name, value in browser.cookies.items())
    socket = Socket(site, f"{id}/board", {"Cookie": cookie, "Origin": site.url}).greeted()
    before = site.state(id)
    assert socket.seat is None
    assert socket.refused(**message)["message"] == "The big screen only shows a game."
    assert site.state(id) == before

    browser.socket(id).move("A")
    assert socket.next("state")["moves"] == "A"
    assert socket.heard() == []


def test_its_socket_does_not_look_at_a_token(site):
    id, *_ = site.match()
    assert site.client("no such token").socket(f"{id}/board").seat is None


def test_the_language_comes_from_the_address_or_the_browser(site):
    path = f"/games/{site.match()[0]}/board"
    french = {"Accept-Language": "fr"}
    assert 'lang="fr"' in site.http.get(path, headers=french).text
    assert 'lang="en"' in site.http.get(f"{path}?lang=en", headers=french).text
    assert 'lang="fr"' in site.http.get(f"{path}?lang=fr").text


def test_a_wrong_address_is_explained_inside_the_frame(site):
    id, *_ = site.match()
    for path, status, words in [
        ("/games/nothing/board", 404, "There is no such match"),
        (f"/games/{id}/board?ground=green", 422, "green is not one of the available choices"),
    ]:
        reply = site.http.get(path)
        assert (reply.status_code, may_be_framed(reply)) == (status, True)
        assert words in reply.text


def test_share_offers_the_embed_code(site):
    id, *_ = table(site)
    field = re.search(r'id="share-embed" value="([^"]+)"', site.http.get(f"/games/{id}/share").text)
    assert unescape(field[1]).startswith(f'<iframe src="{site.url}/games/{id}/board" ')
