"""The link that carries a player to another device."""

import html
import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.support.clients import Browser
from tests.support.members import signed_up, token_of


def key_from(browser, next="/my-games"):
    page = browser.submit(httpx.URL("/handoff", params={"next": next})).text
    return re.search(r'/continue\?key=([\w-]+)"', page)[1]


def opened(browser, key):
    return browser.get("/continue", params={"key": key})


@pytest.fixture
def laptop(site):
    """A browser with South's seat in a match."""
    laptop = Browser(site)
    laptop.match = laptop.create(side="south")
    site.client().join(laptop.match)
    return laptop


def test_the_link_carries_a_player_over_once_and_the_link_of_the_match_never_does(site, laptop):
    id, phone, stranger = laptop.match, Browser(site), Browser(site)
    key = key_from(laptop, f"/games/{id}")
    phone.get(f"/games/{id}")
    assert phone.seat(id) is None
    assert phone.submit("/continue", key=key).url.path == f"/games/{id}"
    assert (phone.seat(id), laptop.seat(id)) == ("south", "south")
    assert stranger.submit("/continue", key=key).status_code == 410
    assert stranger.seat(id) is None


def test_opening_the_link_uses_nothing_up(site, laptop):
    key, robot = key_from(laptop), Browser(site)
    assert "Continue here" in opened(robot, key).text
    assert robot.seat(laptop.match) is None
    assert robot.post("/continue", data={"key": key}).status_code == 403
    assert "You are already" in opened(laptop, key).text
    laptop.get("/handoff")
    assert Browser(site).submit("/continue", key=key).status_code == 200


def test_of_browsers_that_confirm_at_once_one_is_let_in(site, laptop):
    key, browsers = key_from(laptop), [Browser(site) for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        replies = pool.map(lambda browser: browser.submit("/continue", key=key), browsers)
    assert sorted(reply.status_code for reply in replies) == [200] + [410] * 5


def test_a_link_dies_when_another_is_made_and_after_ten_minutes(site, laptop):
    first, second = key_from(laptop), key_from(laptop)
    assert [opened(Browser(site), key).status_code for key in (first, second)] == [410, 200]
    site.sql("UPDATE players_handoff SET expires_at = datetime(expires_at, '-10 minutes')")
    assert Browser(site).submit("/continue", key=second).status_code == 410


def test_the_secret_is_not_stored(site, laptop):
    key = key_from(laptop)
    rows = site.sql("SELECT * FROM players_handoff")
    assert rows
    assert key not in str(rows)


def test_a_browser_is_warned_before_it_loses_another_guests_games(site, laptop):
    key, phone = key_from(laptop), Browser(site)
    assert "will lose" not in opened(phone, key).text
    phone.create()
    assert "will lose the game of" in opened(phone, key).text
    phone.submit("/continue", key=key)
    assert phone.listed("/my-games") == [laptop.match]


@pytest.mark.parametrize(
    "next", ["//a.invalid", "/\\a.invalid", "https://a.invalid", "javascript:x", "/\0", "/a" * 200]
)
def test_the_link_leads_only_to_this_site(site, laptop, next):
    phone = Browser(site)
    phone.get("/")
    phone.follow_redirects = False
    assert phone.submit("/continue", key=key_from(laptop, next)).headers["Location"] == "/my-games"


def test_a_name_is_text_at_both_ends(site):
    laptop, name = Browser(site), "<script>x</script>"
    laptop.submit(f"/games/{site.client().create()}/join", name=name)
    for page in (laptop.get("/handoff").text, opened(Browser(site), key_from(laptop)).text):
        assert html.escape(name) in page
        assert name not in page


def test_a_browser_with_no_player_gets_no_link(site):
    page = Browser(site).submit("/handoff").text
    assert "You have not played in this browser" in page
    assert "key=" not in page


def test_a_token_cannot_be_traded_for_a_session(site):
    holder = Browser(site)
    holder.headers.update(token_of(signed_up(site)).headers)
    assert "key=" not in holder.submit("/handoff").raise_for_status().text
