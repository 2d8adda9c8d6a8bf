"""Passwords, mail and moderation, on a site with rate limits, a public URL and a host."""

import email
import email.policy
import re

import pytest

from tests.support.clients import Browser, play
from tests.support.members import PASSWORD, expect_revoked, log_in, signed_up, token_of, who
from tests.support.site import eventually
from tests.support.tournaments import Club

PUBLIC_URL = "http://oware.test"
NEW = "forty-eight seeds"


@pytest.fixture(scope="module")
def site(make_site):
    site = make_site(
        OWARE_RATE_LIMITS="on",
        OWARE_PUBLIC_URL=PUBLIC_URL,
        DJANGO_SUPERUSER_PASSWORD=PASSWORD,
    )
    site.environment["EMAIL_URL"] = f"filemail:///{site.folder}/mail"
    yield site.start()
    site.stop()
    assert "Traceback" not in site.log, site.log


@pytest.fixture(scope="module")
def host(site):
    site.command("createsuperuser", "--noinput", "--username", "Ɔhemaa", check=True)
    host = Browser(site)
    reply = host.submit("/admin/login/", username="ɔHEMAA", password=PASSWORD, next="/admin/")
    assert reply.url.path == "/admin/"
    return host


def moderate(host, action, search, page="players/player"):
    found = host.get(f"/admin/{page}/", params={"q": search}).text
    [row] = re.findall(r'name="_selected_action" value="(\w+)"', found)
    host.get(f"/admin/{page}/{row}/change/").raise_for_status()
    host.submit(f"/admin/{page}/", action=action, _selected_action=row).raise_for_status()


def test_changing_the_password_logs_other_devices_out(site):
    laptop, phone = signed_up(site), Browser(site)
    log_in(phone, laptop.name)
    socket = phone.socket(phone.create())
    refused = laptop.submit("/account/password", password="wrong", new_password=NEW)
    assert "not your password" in refused.text
    laptop.submit("/account/password", password=PASSWORD, new_password=NEW)
    expect_revoked(socket)
    assert (who(laptop), who(phone)) == (laptop.name, None)
    assert "match no open account" in log_in(phone, laptop.name).text
    log_in(phone, laptop.name, NEW)
    assert who(phone) == laptop.name


def test_a_mailed_link_has_the_public_url_and_works_once(site):
    member, phone = signed_up(site, email="efua@example.org"), Browser(site)
    for asked in ("nobody@example.org", "EFUA@example.org"):
        assert "on its way" in phone.submit("/account/forgotten", who=asked).text
    [sent] = eventually(lambda: [f for f in site.folder.glob("mail/*") if f.stat().st_size])
    mail = email.message_from_bytes(sent.read_bytes(), policy=email.policy.default)
    assert mail["To"] == "efua@example.org"
    path = re.search(rf"{PUBLIC_URL}(/\S+)", mail.get_content())[1]
    assert phone.get(path + "0").status_code == 410
    assert phone.get(path).status_code == 200
    phone.submit(path, new_password=NEW)
    assert (who(member), who(phone)) == (None, member.name)
    assert Browser(site).submit(path, new_password=PASSWORD).status_code == 410


def test_the_host_can_print_a_link(site):
    member, phone = signed_up(site), Browser(site)
    link = site.command("reset_link", member.name.lower(), check=True).stdout.strip()
    phone.submit(link.removeprefix(PUBLIC_URL), new_password=NEW)
    assert who(phone) == member.name


@pytest.mark.parametrize(("path", "field"), [("/login", "name"), ("/admin/login/", "username")])
def test_guessing_a_password_is_stopped_for_that_name_alone(site, path, field):
    member, classmate, browser = signed_up(site), signed_up(site), Browser(site)

    def status_of(password):
        return browser.submit(path, **{field: member.name}, password=password).status_code

    assert [status_of("wrong") for _ in range(10)] == [200] * 10
    # The window slides, so one more may slip through.
    status_of("wrong")
    assert status_of("wrong") == 429
    assert log_in(browser, classmate.name).url.path == "/my-games"


def test_only_a_host_moderates_and_nothing_else_can_be_changed(site, host):
    assert signed_up(site).get("/admin/players/player/").url.path == "/admin/login/"
    assert host.get("/admin/matches/match/").status_code == 404
    assert host.get("/admin/live/chatline/", params={"q": "\0"}).status_code < 500
    assert host.submit("/admin/players/player/add/").status_code == 403


def test_a_closed_account_stops_working_and_leaves_nobody_waiting(site, host):
    member, opponent = signed_up(site), site.client()
    bot, id = token_of(member), member.create(side="south")
    opponent.join(id)
    sockets, north = [member.socket(id), bot.socket(id)], opponent.socket(id)
    play(sockets[0], north, "Ff")
    moderate(host, "close", member.name)
    for socket in sockets:
        expect_revoked(socket)
    assert north.next("state", status="finished")["result"]["winner"] == "north"
    assert (who(member), who(bot)) == (None, None)
    assert "match no open account" in log_in(Browser(site), member.name).text
    moderate(host, "reopen", member.name)
    assert who(bot) == member.name


def test_a_closed_account_is_paired_no_more_and_its_tournament_goes_on(site, host):
    member = signed_up(site)
    club = Club(site, 3, token_of(member), manual=True)
    club.join(client=club.host)
    club.start()
    moderate(host, "close", member.name)
    seen = club.seen(site.client())
    assert {row["name"]: row["state"] for row in seen["standings"]}[member.name] == "withdrawn"
    assert not seen["manual"]


def test_a_host_can_hide_the_name_of_a_tournament(site, host):
    club = Club(site, 0, name="Something rude")
    assert club.seen()["name"] == "Something rude"
    moderate(host, "hide_name", "rude", "tournaments/tournament")
    assert club.seen()["name"] == "Tournament"


def test_a_host_can_hide_a_name_and_a_chat_line(site, host):
    member = signed_up(site)
    id = member.create(side="south")
    socket = member.socket(id)
    for text in ("Something rude", "Sorry"):
        socket.send("chat", text=text)
        socket.next("chat")
    moderate(host, "hide", "rude", "live/chatline")
    moderate(host, "hide_name", member.name)

    shown = socket.next("state")["players"]["south"]["name"]
    assert shown != member.name
    lines = member.get(f"/api/games/{id}/chat").json()["lines"]
    assert [(line["name"], line["text"]) for line in lines] == [(shown, "Sorry")]
    assert token_of(member).post("/api/me", name=member.name).json()["code"] == "name_hidden"
    assert site.client().post("/api/me", name=shown).json()["code"] == "name_taken"
    assert log_in(Browser(site), member.name).url.path == "/my-games"
    moderate(host, "show_name", member.name)
    assert who(member) == member.name


def test_a_server_finishes_what_a_crash_cut_short_and_needs_no_news(site):
    member, guest, expired = signed_up(site), Browser(site), signed_up(site)
    id, key = guest.create(side="south"), expired.cookies["sessionid"]
    site.kill()
    site.sql(
        """INSERT INTO accounts_transfer (player_id, heir_id, is_leaving, begun_at)
           SELECT host_id, players_player.id, false, '2000-01-01' FROM matches, players_player
           WHERE matches.id = ? AND name = ?""",
        *(id, member.name),
    )
    site.sql("UPDATE players_session SET expire_date = '2000-01-01' WHERE session_key = ?", key)
    site.start()
    eventually(lambda: not site.sql("SELECT * FROM accounts_transfer"))
    eventually(lambda: not site.sql("SELECT * FROM players_session WHERE session_key = ?", key))
    socket = member.socket(id)
    assert socket.seat == "south"

    site.sql("DELETE FROM players_session WHERE session_key = ?", member.cookies["sessionid"])
    expect_revoked(socket, seconds=30)
