"""Every form of the site gives the same result, however often a poor connection sends it."""

import re
import secrets

import pytest
from django.urls import URLResolver, get_resolver, resolve, reverse

from tests.support.clients import Browser
from tests.support.forms import Form
from tests.support.friends import again, friends, seat_link, seated
from tests.support.lobby import age
from tests.support.members import PASSWORD, log_in, new_name, signed_up, token_of
from tests.support.relays import BILLING, Relayed, scorers_browser
from tests.support.studies import Studying
from tests.support.tournaments import Club

NEW_PASSWORD = "forty-eight grey seeds"
NOT_BY_A_FORM = {"live_heartbeat", "opening_moves", "players_storedreply", "sqlite_sequence"}
FORMS = {}
"""By the name of its URL: a function that sets the scene on a site, and fills the form in."""


@pytest.fixture(scope="module")
def site(make_site, tmp_path_factory):
    """Of its own, so that no other test's leftovers change the rows that are counted."""
    folder = tmp_path_factory.mktemp("site")
    site = make_site(EMAIL_URL=f"filemail:///{folder}/mail").start()
    yield site
    site.stop()
    assert "Traceback" not in site.log, site.log


def form(scene):
    FORMS[scene.__name__] = scene
    return scene


def guest(site):
    browser = Browser(site)
    browser.create(side="both")
    return browser


def seeking(site):
    """A browser that waits on terms that nobody else has, and its waiting page."""
    browser = Browser(site)
    site.sql("DELETE FROM lobby_seek")
    return browser, browser.submit("/seeks/new", rules="quick", clock="7+3").url.path


def tournament(site, players=2):
    """Its host's browser, and its page."""
    host = signed_up(site)
    return host, f"/tournaments/{Club(site, players, token_of(host), manual=True).id}"


def moderator(site):
    browser = signed_up(site)
    site.sql("UPDATE players_player SET is_staff = 1 WHERE name = ?", browser.name)
    return browser


@form
def new_match(site):
    return Form.on(Browser(site), "/", "/games/new")


@form
def first_move(site):
    return Form.on(Browser(site), "/", "/play/first-move", pit="C")


@form
def match(site):
    return Form.on(Browser(site), f"/games/{site.client().create()}", name="Ama")


@form
def join(site):
    id, ama, kofi = friends(site)
    path = f"/games/{again(ama, id)}"
    return Form.on(kofi, path, f"{path}/join")


@form
def play_again(site):
    id, ama, _kofi = friends(site)
    return Form.on(ama, "/", f"/games/{id}/again")


@form
def decline_invite(site):
    id, ama, kofi = friends(site)
    path = f"/games/{again(ama, id)}"
    return Form.on(kofi, path, f"{path}/decline")


@form
def seat(site):
    id, ama, _kofi = seated(site)
    return Form.on(ama, f"/games/{id}/seat")


@form
def take_seat(site):
    id, ama, _kofi = seated(site)
    return Form.on(Browser(site), seat_link(ama, id))


@form
def take_seat_back(site):
    id, ama, kofi = seated(site)
    Browser(site).submit(seat_link(ama, id))
    return Form.on(kofi, f"/games/{id}", f"/games/{id}/seat/back")


@form
def enter_code(site):
    host = site.client()
    code = host.post(f"/api/games/{host.create()}/code").json()["code"]
    return Form.on(Browser(site), "/code", code=code)


@form
def handoff(site):
    return Form.on(guest(site), "/handoff")


@form
def arrive(site):
    link = re.search(r'(/continue\?key=[\w-]+)"', handoff(site).send().text)[1]
    return Form.on(Browser(site), link)


@form
def sign_up(site):
    return Form.on(guest(site), "/signup", name=new_name(), password=PASSWORD)


def log_in_form(site):
    return Form.on(guest(site), "/login", name=signed_up(site).name, password=PASSWORD)


FORMS["log_in"] = log_in_form


@form
def log_out(site):
    return Form.on(guest(site), "/logout")


@form
def guest_matches(site):
    browser = guest(site)
    log_in(browser, signed_up(site).name)
    return Form.on(browser, "/account/guest-games", answer="move")


@form
def change_password(site):
    typed = {"password": PASSWORD, "new_password": NEW_PASSWORD}
    return Form.on(signed_up(site), "/account/password", **typed)


@form
def forgotten_password(site):
    return Form.on(Browser(site), "/account/forgotten", who=signed_up(site).name)


@form
def reset_password(site):
    link = site.command("reset_link", signed_up(site).name, "--site", site.url).stdout.strip()
    return Form.on(Browser(site), link, new_password=NEW_PASSWORD)


@form
def change_email(site):
    return Form.on(signed_up(site), "/account/email", email="ama@example.org", password=PASSWORD)


@form
def tokens(site):
    return Form.on(signed_up(site), "/account/tokens", label="My bot", password=PASSWORD)


@form
def delete_account(site):
    return Form.on(signed_up(site), "/account/delete", password=PASSWORD)


@form
def import_games(site):
    filled = Form.on(Browser(site), "/import")
    filled.files = {"file": ("game.ogn", b"1. F f 2. B e")}
    return filled


@form
def delete_import(site):
    filled = import_games(site)
    filled.send()
    (id,) = filled.browser.listed("/my-games")
    return Form.on(filled.browser, f"/games/{id}/delete")


@form
def delete_study(site):
    browser = Browser(site)
    download = Studying(browser).save(["Ff"]).json()["study"]["download"]
    return Form.on(browser, download.replace(".ogn", "/delete"))


@form
def set_language(site):
    return Form.on(Browser(site), "/rules", "/language", language="fr")


@form
def new_seek(site):
    site.sql("DELETE FROM lobby_seek")
    return Form.on(Browser(site), "/lobby", "/seeks/new")


@form
def cancel_seek(site):
    browser, path = seeking(site)
    return Form.on(browser, path, f"{path}/cancel")


@form
def seek_again(site):
    browser, path = seeking(site)
    age(site, {"id": path.split("/")[-1]}, 60)
    return Form.on(browser, path, f"{path}/again")


@form
def computer_instead(site):
    browser, path = seeking(site)
    return Form.on(browser, path, f"{path}/computer", computer="", level="1")


@form
def unblock(site):
    member = signed_up(site)
    program = token_of(member)
    site.client().post("/api/challenges", player=member.name)
    number = program.get("/api/challenges").json()["seeks"][0]["number"]
    number = program.post(f"/api/challenges/{number}/block").json()["blocks"][0]["number"]
    return Form.on(member, "/lobby", f"/lobby/blocks/{number}/undo")


@form
def tournaments(site):
    return Form.on(Browser(site), "/tournaments", name="Friday club")


@form
def tournament_join(site):
    _, path = tournament(site)
    return Form.on(Browser(site), path, f"{path}/join", name="Ama")


@form
def tournament_withdraw(site):
    joining = tournament_join(site)
    path = joining.send().url.path
    return Form.on(joining.browser, path, f"{path}/withdraw")


@form
def tournament_start(site):
    host, path = tournament(site)
    return Form.on(host, path, f"{path}/start")


@form
def tournament_remove(site):
    host, path = tournament(site)
    return Form.on(host, path, f"{path}/remove", name="Pupil 1")


@form
def tournament_entries(site):
    host, path = tournament(site)
    return Form.on(host, path, f"{path}/entries")


@form
def tournament_finish(site):
    host, path = tournament(site)
    return Form.on(host, path, f"{path}/finish")


@form
def tournament_code(site):
    host, path = tournament(site)
    return Form.on(host, path, f"{path}/code")


@form
def new_relay(site):
    return Form.on(Browser(site), "/relay", **BILLING)


@form
def relay_desk(site):
    browser, id = scorers_browser(site)
    return Form.on(browser, f"/games/{id}/desk", appoint="")


@form
def commentate(site):
    return Form.on(Browser(site), Relayed(site).link())


@form
def admin(site):
    """Django's own pages, which stand here for one another."""
    name = secrets.token_hex(8)
    signed_up(site, name)
    [(id,)] = site.sql("SELECT id FROM players_player WHERE name = ?", name)
    typed = {"action": "close", "_selected_action": id, "index": 0}
    return Form.on(moderator(site), "/admin/players/player/", **typed)


def named_pages(patterns):
    """The API has no forms."""
    for pattern in patterns:
        if not isinstance(pattern, URLResolver):
            yield pattern
        elif pattern.namespace is None:
            yield from named_pages(pattern.url_patterns)


def test_no_form_is_left_out(site):
    browser, found = signed_up(site), {"admin"}
    for pattern in named_pages(get_resolver().url_patterns):
        path = reverse(pattern.callback, kwargs=dict.fromkeys(pattern.pattern.converters, 1))
        if browser.copy().submit(path).status_code != 405:
            found.add(pattern.name)
    assert found == set(FORMS)


def rows(site):
    tables = {name for (name,) in site.sql("SELECT name FROM sqlite_master WHERE type = 'table'")}
    counts = ", ".join(f"(SELECT count(*) FROM {name})" for name in sorted(tables - NOT_BY_A_FORM))
    return dict(zip(sorted(tables - NOT_BY_A_FORM), site.sql(f"SELECT {counts}")[0], strict=True))


def result(site, filled, way):
    """What the player sees afterwards, who they then are, and what the site has stored."""
    before = rows(site)
    page = way(filled)
    notices = re.findall(
        r'class="(?:notice|account__fault|error|warning|info)"[^>]*>([^<]*)', page.text
    )
    return {
        "page": (page.status_code, resolve(page.url.path).url_name),
        "notices": [re.sub(r"(Ɛfua )?\w*\d\w*", "", words) for words in notices],
        "is_member": filled.browser.get("/api/me").json().get("member"),
        "games": len(filled.browser.listed("/my-games")),
        "rows": {table: count - before[table] for table, count in rows(site).items()},
    }


@pytest.mark.parametrize("name", FORMS)
def test_a_form_sent_again_gives_what_it_gives_when_sent_once(site, name):
    filled = FORMS[name](site)
    posted_to = resolve(filled.action.path)
    assert name == (posted_to.namespace or posted_to.url_name)
    once = result(site, filled, Form.send)
    assert once["page"][0] < 300
    for way in (
        Form.twice_at_once,
        Form.again_after_a_lost_reply,
        Form.again_while_the_next_page_loads,
    ):
        assert result(site, FORMS[name](site), way) == once, way.__name__
