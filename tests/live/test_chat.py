"""Who may write what in a match's chat, how much, and what a host can do about it."""

import re

import pytest

from games.core.refusal import Refusal
from games.live import chat
from games.live.models import ChatLine
from games.matches.models import Match
from games.players.models import Player
from tests.support.clients import Browser
from tests.support.members import (
    PASSWORD,
    expect_revoked,
    moderator,
    press_in_admin,
    signed_up,
    token_of,
    who,
)


def say(socket, text):
    socket.send("chat", text=text)
    return socket.next("chat", text=text)


def set_mode(site, id, mode):
    site.sql("UPDATE matches SET chat_mode = ? WHERE id = ?", mode, id)


def buttons(page):
    return re.findall(r'name="action" value="(\w+)"', page)


def test_a_line_needs_an_author_and_free_text_in_a_listed_match_a_member(site):
    id, *_ = site.match()
    assert site.client().socket(id).refused("chat", text="Hello!")["code"] == "no_author"
    guest, member = site.guest(), signed_up(site)
    assert guest.socket(id).refused("chat", text="Psst")["code"] == "phrases_only"
    assert say(guest.socket(id), "Hello!")["name"] == who(guest)
    assert say(member.socket(id), "Psst")["name"] == member.name
    has_field = [
        'id="chat-text"' in one.get(f"/games/{id}").text for one in (Browser(site), member)
    ]
    assert has_field == [False, True]


@pytest.mark.parametrize(
    ("sites", "matchs", "mode"),
    [
        ("on", None, "on"),
        ("on", "off", "off"),
        ("phrases", "on", "phrases"),
        ("off", "phrases", "off"),
    ],
)
def test_the_stricter_mode_holds(settings, sites, matchs, mode):
    settings.CHAT = sites
    assert chat.mode_of(matchs) == mode


@pytest.mark.parametrize(("mode", "code"), [("phrases", "phrases_only"), ("off", "chat_off")])
def test_a_matchs_own_mode_holds_on_the_socket_in_the_api_and_on_the_page(site, mode, code):
    host = Browser(site)
    id = host.create(side="south")
    site.client().join(id)
    site.sql(
        """INSERT INTO live_chatline (match_id, seat, text, said_at, is_hidden)
           VALUES (?, 'north', 'Psst', '2026-01-01', false)""",
        id,
    )
    set_mode(site, id, mode)
    assert host.socket(id).refused("chat", text="Psst")["code"] == code
    assert host.get(f"/api/games/{id}/chat").json()["lines"] == []
    page = host.get(f"/games/{id}").text
    assert ('id="phrases"' in page, 'id="chat-text"' in page) == (mode == "phrases", False)


def test_a_guest_who_may_not_type_keeps_their_name_while_the_game_is_in_play(site):
    host, friend = site.client(), Browser(site)
    id = host.create(side="south")
    set_mode(site, id, "phrases")
    host.post("/api/me", name="Waiting host").raise_for_status()
    friend.submit(f"/games/{id}/join", name="Joining friend")
    assert host.post("/api/me", name="You stink").json()["code"] == "name_in_play"
    friend.submit(f"/games/{site.client().create()}/join", name="You stink")
    assert host.post("/api/tournaments", name="Club", host_name="You stink").is_error
    host.post("/api/me", name="Waiting host").raise_for_status()
    names = [player["name"] for player in site.state(id)["players"].values()]
    assert names == ["Waiting host", "Joining friend"]
    socket = host.socket(id)
    socket.send("resign")
    socket.next("state", status="finished")
    host.post("/api/me", name="Free again").raise_for_status()


@pytest.fixture
def draft(db):
    """Makes a line for one stored match."""
    Match.objects.create(id="one", started_at=0, moved_at=0)
    author = Player.objects.create(name="Ama").pk
    return lambda seat=None, ref=None, by=author: chat.Draft("one", by, seat, "Hello!", ref)


def test_full_rooms_leave_a_player_their_share(draft):
    ChatLine.objects.bulk_create(
        ChatLine(match_id="one", seat=seat) for seat in [""] * 999 + ["north"] * 500
    )
    line, _is_new = chat.record(draft(ref="last"))
    for seat in (None, "north"):
        with pytest.raises(Refusal) as refused:
            chat.record(draft(seat))
        assert refused.value.code == "chat_full"
    assert chat.record(draft(ref="last")) == (line, False)
    assert chat.record(draft("south"))[0].seat == "south"


def lines_let_through(drafts, address):
    for count, draft in enumerate(drafts):
        try:
            chat.spend_limits(draft, address)
        except Refusal:
            return count
    return len(drafts)


def test_a_player_is_limited_at_any_address_and_an_address_only_beyond_a_class(draft, settings):
    settings.RATE_LIMITS = True
    chat.record(draft(ref="arrived"))
    assert lines_let_through([draft()] * 30, "192.0.2.1") == 30
    # The window slides, so one more may slip through.
    assert lines_let_through([draft()] * 30, "192.0.2.2") <= 1
    assert lines_let_through([draft(ref="arrived")], "192.0.2.2") == 1
    crowd = [draft(by=1000 + pupil) for pupil in range(60)] * 30
    assert 40 * 30 <= lines_let_through(crowd, "192.0.2.3") < len(crowd)


def test_a_lines_page_hides_it_on_open_sockets_and_closes_its_author(site):
    (id, south, _), host, pest = site.match(), moderator(site), signed_up(site)
    listeners, socket = [south.socket(id), site.client().socket(id)], pest.socket(id)
    line = say(socket, "Something rude")["id"]
    page = press_in_admin(host, "live/chatline", line, "hide")
    assert (buttons(page), "closelink" in page) == (["show", "close_author"], False)
    for listener in listeners:
        listener.next("chat_hidden", id=line)

    assert buttons(press_in_admin(host, "live/chatline", line, "close_author")) == ["show"]
    expect_revoked(socket)
    assert pest.socket(id).refused("chat", text="Hello!")["code"] == "no_author"
    csrf = {"X-CSRFToken": pest.cookies["csrftoken"]}
    for path in ("/api/me/guest", "/api/me"):
        assert pest.post(path, json={"name": "Back"}, headers=csrf).json()["code"] == "closed"


def test_a_players_page_has_the_actions_that_apply(site):
    host, member = moderator(site), signed_up(site)
    [(id,)] = site.sql("SELECT id FROM players_player WHERE name = ?", member.name)
    member.submit(f"/admin/players/player/{id}/change/", action="close", _selected_action=id)
    assert who(member) == member.name
    assert buttons(press_in_admin(host, "players/player", id, "close")) == ["reopen", "hide_name"]
    assert who(member) is None
    assert buttons(press_in_admin(host, "players/player", id, "reopen")) == ["close", "hide_name"]


def test_a_hidden_line_and_an_unlisting_reach_another_process(two_processes):
    one, other = two_processes
    one.environment["DJANGO_SUPERUSER_PASSWORD"] = PASSWORD
    one.command("createsuperuser", "--noinput", "--username", "Host", check=True)
    host, (id, south, _) = Browser(one), one.match()
    host.submit("/admin/login/", username="Host", password=PASSWORD)
    socket = south.socket(id, other)
    line = say(socket, "Something rude")["id"]
    press_in_admin(host, "live/chatline", line, "hide")
    socket.next("chat_hidden", id=line)
    south.post(f"/api/games/{id}/unlist").raise_for_status()
    socket.next("state", private=True)
    assert other.state(id)["private"]


def test_neither_side_of_a_block_gets_a_rematch(site):
    member, pest = signed_up(site), site.client()
    program, id = token_of(member), pest.create()
    program.join(id)
    blocker, blocked = program.socket(id), pest.socket(id)
    blocked.send("resign")
    blocker.next("state", status="finished")
    blocker.send("offer", kind="rematch")
    blocker.next("state")
    pest.post("/api/challenges", player=member.name).raise_for_status()
    [challenge] = program.get("/api/challenges").json()["seeks"]
    program.post(f"/api/challenges/{challenge['number']}/block").raise_for_status()

    blocked.next("state", offer={"kind": "rematch", "by": blocker.seat})
    blocked.next("state", offer=None)
    assert blocked.refused("answer", kind="rematch", accept=True)["code"] == "blocked"
    assert "not taking" in blocked.refused("offer", kind="rematch")["message"]
    assert "You have blocked" in blocker.refused("offer", kind="rematch")["message"]
