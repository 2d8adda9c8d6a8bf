"""The next person at a shared computer gets nothing of the last, and the last loses nothing."""

import re

import pytest

from tests.support.clients import Browser
from tests.support.forms import Form
from tests.support.members import (
    PASSWORD,
    edit_session,
    handoff_link,
    log_in,
    new_name,
    signed_up,
    who,
)
from tests.support.tournaments import Club

NEW = "forty-eight seeds"


@pytest.fixture
def member(site):
    return signed_up(site)


def is_temporary(browser):
    """Both ends must agree: the cookie has no date, and the server's is hours away."""
    [cookie] = [cookie for cookie in browser.cookies.jar if cookie.name == "sessionid"]
    left = "SELECT (julianday(expire_date) - julianday()) * 24 FROM players_session"
    [(hours,)] = browser.site.sql(f"{left} WHERE session_key = ?", cookie.value)
    assert round(hours) == (6 if cookie.expires is None else 365 * 24)
    return cookie.expires is None


def end_of_login(browser):
    query = "SELECT expire_date FROM players_session WHERE session_key = ?"
    return browser.site.sql(query, browser.cookies["sessionid"])[0]


def guest_with_tournaments(site):
    """They have no match."""
    guest = Browser(site)
    guest.submit(f"/tournaments/{Club(site, 0, name='Entered <b>').id}/join", name="Ama")
    headers = {"X-CSRFToken": guest.cookies["csrftoken"]}
    made = guest.post("/api/tournaments", json={"name": "Hosted"}, headers=headers)
    guest.hosted = made.raise_for_status().json()["id"]
    return guest


def expect_tournaments_named(page):
    for words in ("2 tournaments", "Hosted", "Entered &lt;b&gt;"):
        assert words in page.text


def test_every_form_that_takes_a_seat_says_who_is_playing(site, member):
    guest, profile = Browser(site), f"/players/{signed_up(site).name}"
    for path in ("/", "/lobby", "/position", "/lessons", profile):
        assert "Not you?" not in guest.get(path).text
    guest.create()
    for browser in (guest, member):
        for path in ("/", "/lobby", "/position", "/lessons", profile):
            main = browser.get(path).text.partition("</main>")[0]
            assert f"You play here as <b><bdi>{who(browser)}</bdi>" in main, path
            assert "Not you?" in main, path


def test_every_way_in_can_end_with_the_browser(site, member):
    assert not is_temporary(member)
    assert is_temporary(signed_up(site, temporary="on"))
    by_form, by_handoff, by_reset = Browser(site), Browser(site), Browser(site)
    Form.on(by_form, "/login", name=member.name, password=PASSWORD, temporary="on").send()
    assert is_temporary(by_form)
    log_in(by_form, member.name)
    assert not is_temporary(by_form)
    Form.on(by_handoff, handoff_link(member), temporary="on").send()
    assert is_temporary(by_handoff)
    link = site.command("reset_link", member.name, "--site", site.url).stdout.strip()
    Form.on(by_reset, link, new_password=NEW, temporary="on").send()
    assert is_temporary(by_reset)


def test_nothing_makes_a_temporary_login_last_longer(site, member):
    browser, phone = Browser(site), Browser(site)
    form = Form.on(browser, "/login", name=member.name, password=PASSWORD, temporary="on")
    form.again_after_a_lost_reply()
    assert is_temporary(browser)
    end = end_of_login(browser)

    key = browser.cookies["sessionid"]
    new_day = f"session = SessionStore({key!r}); session['renewed'] = '2000-01-01'; session.save()"
    site.command("shell", "-c", f"from games.players.sessions import *; {new_day}", check=True)
    assert "sessionid" in browser.get("/").cookies
    assert (is_temporary(browser), end_of_login(browser)) == (True, end)

    Form.on(phone, handoff_link(browser)).send()
    assert (who(phone), is_temporary(phone), end_of_login(phone)) == (member.name, True, end)

    browser.submit("/account/password", password=PASSWORD, new_password=NEW)
    assert browser.cookies["sessionid"] != key
    assert (is_temporary(browser), end_of_login(browser)) == (True, end)

    site.sql(
        "UPDATE players_session SET expire_date = datetime(expire_date, '-6 hours')"
        " WHERE session_key = ?",
        browser.cookies["sessionid"],
    )
    assert who(browser) is None


@pytest.mark.parametrize(("path", "secret"), [("/handoff", "key="), ("/account/tokens", '"token"')])
def test_an_account_cannot_be_carried_off_without_its_password(member, path, secret):
    edit_session(member, logged_in_at=0)
    assert secret not in member.submit(path, label="Mine").text
    assert "not your password" in member.submit(path, label="Mine", password="wrong").text
    assert secret in member.submit(path, label="Mine", password=PASSWORD).text


def test_a_handoff_link_ends_when_its_player_leaves_the_browser(site, member):
    guest, replaced = Browser(site), Browser(site)
    guest.create()
    replaced.create()
    links = [handoff_link(browser) for browser in (member, guest, replaced)]
    member.submit("/logout")
    guest.submit("/logout")
    log_in(replaced, member.name)
    assert [Browser(site).get(link).status_code for link in links] == [410] * 3


@pytest.mark.parametrize("way", ["form", "reset", "handoff"])
def test_logging_in_asks_about_a_guests_tournaments(site, member, way):
    guest = guest_with_tournaments(site)
    if way == "form":
        question = log_in(guest, member.name)
    elif way == "reset":
        link = site.command("reset_link", member.name, "--site", site.url).stdout.strip()
        question = guest.submit(link, new_password=NEW)
    else:
        question = Form.on(guest, handoff_link(member)).send()
    expect_tournaments_named(question)
    assert "Yes, that was me" in question.text
    guest.submit(question.url, answer="move")
    host = "SELECT p.name FROM tournaments_tournament t JOIN players_player p ON p.id = host_id"
    assert site.sql(f"{host} WHERE t.id = ?", guest.hosted) == [(member.name,)]


def test_a_guest_is_warned_of_their_tournaments_before_another_takes_the_browser(site):
    guest, other = guest_with_tournaments(site), Browser(site)
    other.create()
    expect_tournaments_named(guest.get("/logout"))
    expect_tournaments_named(guest.get(handoff_link(other)))


def test_signing_up_tells_both_devices_that_the_other_is_logged_out(site):
    laptop, phone, name = Browser(site), Browser(site), new_name()
    id = laptop.create(side="south")
    assert "another device. Signing up" not in laptop.get("/signup").text
    Form.on(phone, handoff_link(laptop)).send()
    assert "another device. Signing up" in laptop.get("/signup").text
    assert "devices are logged out" in laptop.submit("/signup", name=name, password=PASSWORD).text

    assert who(phone) is None
    way_back = re.search(r'href="(\S+)">Log in to go on', phone.get(f"/games/{id}").text)[1]
    page = phone.submit(way_back, name=name, password=PASSWORD)
    assert (page.url.path, phone.seat(id)) == (f"/games/{id}", "south")
    assert "Log in to go on" not in page.text


def test_a_classmates_wrong_passwords_do_not_lock_the_owner_out(new_site):
    site = new_site(OWARE_RATE_LIMITS="on").start()
    owner, classmate = signed_up(site), signed_up(site)
    name = owner.name
    for browser in (owner, classmate):
        browser.submit("/logout")
    log_in(owner, classmate.name)  # The browser remembers more than its latest account.
    owner.submit("/logout")

    assert {log_in(classmate, name, "wrong").status_code for _ in range(10)} == {200}
    refused = log_in(classmate, name)
    assert refused.status_code == 429
    assert re.search(r"Try again in \d+ min", refused.text)
    assert 'href="/account/forgotten"' in refused.text
    assert log_in(owner, name).url.path == "/my-games"
    assert Browser(site).get(handoff_link(owner)).status_code == 200

    assert [log_in(owner, name, "wrong").status_code for _ in range(11)] == [200] * 10 + [429]
