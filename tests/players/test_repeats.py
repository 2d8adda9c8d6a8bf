"""Who gets a lost reply after all, and who does not."""

import re
import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.clients import Browser
from tests.support.forms import Form
from tests.support.lobby import listed, seek
from tests.support.members import (
    PASSWORD,
    edit_session,
    handoff_link,
    log_in,
    new_name,
    signed_up,
    who,
)


def joining(site, browser=None):
    id = site.client().create(side="south")
    return id, Form.on(browser or Browser(site), f"/games/{id}", name="Ama")


def let_two_minutes_pass(site):
    site.sql("UPDATE players_storedreply SET expires_at = datetime(expires_at, '-2 minutes')")


def test_a_new_guest_who_lost_the_reply_has_their_seat_whenever_they_come_back(site):
    id, form = joining(site)
    form.send_and_lose_the_reply()
    let_two_minutes_pass(site)
    site.sql("UPDATE players_player SET created_at = '2020-01-01' WHERE name = 'Ama'")
    reloaded, pressed_again = form.browser.copy(), form.browser.copy()
    reloaded.get(f"/games/{id}")
    assert "but you can watch" not in form.send(pressed_again).text
    assert (reloaded.seat(id), pressed_again.seat(id)) == ("north", "north")


@pytest.mark.parametrize(
    "change",
    [
        lambda browser: browser.submit("/logout"),
        lambda browser: log_in(browser, signed_up(browser.site).name),
        lambda browser: signed_up(browser.site, browser=browser),
        lambda browser: browser.submit("/account/delete"),
    ],
    ids=["not you", "log in", "sign up", "delete"],
)
def test_a_copy_of_the_cookies_is_worth_nothing_once_the_browser_is_someone_else(site, change):
    _, form = joining(site)
    copy = form.browser.copy()
    form.send()
    change(form.browser)
    assert who(copy) is None
    form.send(copy)
    assert who(copy) is None


def test_a_guest_is_known_by_their_session_alone_from_their_next_day_on(site):
    _, form = joining(site)
    copy = form.browser.copy()
    form.send()
    edit_session(form.browser, renewed="2000-01-01")
    assert (who(form.browser), who(copy)) == ("Ama", None)


def test_a_sign_up_whose_reply_was_lost_can_be_typed_again_for_two_minutes(site):
    browser, typed = Browser(site), {"name": new_name(), "password": PASSWORD}
    id = browser.create()
    Form.on(browser, "/signup", **typed).send_and_lose_the_reply()
    guesser, latecomer = browser.copy(), browser.copy()
    Form.on(guesser, "/signup", name=typed["name"], password="some other words").send()
    Form.on(browser, "/signup", **typed).send()
    let_two_minutes_pass(site)
    Form.on(latecomer, "/signup", **typed).send()
    assert [who(one) for one in (browser, guesser, latecomer)] == [typed["name"], None, None]
    assert browser.listed("/my-games") == [id]


def test_going_back_to_a_link_whose_reply_was_lost_leads_on_in_that_browser_alone(site):
    laptop, phone, stranger = Browser(site), Browser(site), Browser(site)
    id, link = laptop.create(side="south"), handoff_link(laptop)
    stranger.get(link)
    Form.on(phone, link).send_and_lose_the_reply()
    assert phone.get(link).url.path == "/my-games"
    assert phone.seat(id) == "south"
    assert stranger.get(link).status_code == 410


def test_another_browser_cannot_repeat_a_login(site):
    form = Form.on(Browser(site), "/login", name=signed_up(site).name, password=PASSWORD)
    form.send()
    other = Browser(site)
    other.get("/")
    assert form.send(other).status_code == 403
    assert who(other) is None


def test_the_same_button_on_a_fresh_page_is_a_new_request(site):
    browser = Browser(site)
    made = {Form.on(browser, "/", "/games/new").send().url.path for _ in range(2)}
    assert len(made) == 2


def test_a_new_token_is_shown_once_and_reloading_makes_no_other(site):
    member = signed_up(site)
    page = Form.on(member, "/account/tokens", label="My bot", password=PASSWORD).send()
    secret = re.search(r'id="token" value="([\w-]+)"', page.text)[1]
    assert page.request.method == "GET"
    reloaded = member.get(page.url).text
    assert (secret in reloaded, reloaded.count("My bot")) == (False, 1)
    assert site.client(secret).get("/api/me").json()["name"] == member.name


def test_a_program_repeats_a_request_by_its_key_and_no_secret_is_stored(site):
    def create(key, **terms):
        return site.http.post("/api/games", json=terms, headers={"Idempotency-Key": key})

    key = secrets.token_urlsafe()
    first, again = create(key), create(key)
    assert (again.status_code, again.json()) == (201, first.json())
    assert create(secrets.token_urlsafe()).json()["id"] != first.json()["id"]
    assert create(key, rules="abapa").json()["id"] != first.json()["id"]
    assert first.json()["token"] not in str(site.sql("SELECT * FROM players_storedreply"))
    assert "at least 20" in create("1").json()["message"]


def test_presses_that_reach_two_processes_at_once_are_one(two_processes):
    browser = Browser(two_processes[0])
    form = Form.on(browser, "/", "/games/new")

    def press(site):
        with browser.copy() as copy:
            return copy.post(f"{site.url}/games/new", data=form.fields).url.path

    with ThreadPoolExecutor(6) as pool:
        [path] = set(pool.map(press, two_processes * 3))
    assert re.fullmatch(r"/games/\w{12}", path)


def test_a_new_guest_whose_reply_was_lost_accepts_the_same_seek_again(site):
    clock, browser = {"initial": 1234, "increment": 0}, Browser(site)
    seek(site.client(), clock=clock)
    path = f"/api/seeks/{listed(site.client(), clock)[0]['number']}/accept"
    browser.get("/")
    headers = {"X-CSRFToken": browser.cookies["csrftoken"]}
    lost = browser.copy().post(path, headers=headers).json()
    assert browser.post(path, headers=headers).json() == lost
    assert browser.seat(lost["game"]) is not None
