"""Marks, remarks, the commentator's link and the engine's view."""

import pytest

from engine.position import NORTH
from games.computer.pool import pool
from games.relay import commentary
from tests.support.clients import Browser
from tests.support.computer import TIMEOUT
from tests.support.forms import Form
from tests.support.members import PASSWORD, log_in, moderator, press_in_admin, signed_up, token_of
from tests.support.relays import Relayed
from tests.support.site import eventually

CHANGES = {
    "marks": {"moves": "", "pits": "A"},
    "remarks": {"moves": "", "text": "Look at A."},
    "remarks/withdraw": {"remark": 1},
}
SCORERS_CHANGES = {
    "engine": {"on": True},
    "result": {"winner": "south", "reason": "resignation"},
    "names": {"south": "Esi", "north": "Yaw"},
    "commentator/link": {},
    "commentator/revoke": {},
}


def next_view(socket, moves):
    while True:
        for note in socket.next("commentary", TIMEOUT)["notes"]:
            if note["moves"] == moves and note["view"]:
                return note["view"]


def test_marks_and_remarks_reach_spectators_in_order_and_wait_for_a_late_arrival(site):
    relay = Relayed(site, "Df")
    commentator, spectator = relay.commentator(), site.client().socket(relay.id)
    relay.post("marks", commentator, moves="Df", pits="cAA").raise_for_status()
    relay.post("remarks", moves="Df", text=" A trap\non c. ").raise_for_status()
    marked, remarked = (spectator.next("commentary") for _ in range(2))
    assert remarked["revision"] == marked["revision"] + 1
    assert marked["notes"] == [{"moves": "Df", "marks": "Ac", "remarks": [], "view": None}]
    assert relay.notes() == {"Df": remarked["notes"][0]}
    assert relay.remarks("Df") == ["A trap on c."]


@pytest.mark.parametrize("terms", [{}, {"side": "both"}, {"computer": 1, "side": "south"}])
def test_a_match_played_on_the_site_gets_neither_marks_nor_the_engine(site, terms):
    host = site.client()
    id = host.create(**terms)
    if not terms:
        site.client().join(id)
    for asker in (host, site.guest()):
        for route, body in (CHANGES | SCORERS_CHANGES).items():
            assert asker.post(f"/api/games/{id}/{route}", **body).json()["code"] == "not_relayed"
    assert host.get(f"/api/games/{id}/commentary").json()["code"] == "not_relayed"
    assert "js/relay/" not in site.http.get(f"/games/{id}").text


def test_a_spectator_changes_nothing_and_a_commentator_only_the_commentary(site):
    relay = Relayed(site, "D")
    for stranger in (site.client(), site.guest()):
        for route, body in (CHANGES | SCORERS_CHANGES).items():
            assert relay.post(route, stranger, **body).status_code == 403
    commentator = relay.commentator()
    for route, body in SCORERS_CHANGES.items():
        assert relay.post(route, commentator, **body).json()["code"] == "not_scorer"
    assert commentator.socket(relay.id).refused("move", pit="a", ply=1)["code"] == "not_seated"
    assert Browser(site).get(f"/games/{relay.id}/desk").status_code == 403


def test_a_note_stays_with_its_position_when_the_game_is_corrected(site):
    relay = Relayed(site, "Df")
    relay.post("remarks", moves="Df", text="Bold.")
    relay.take_back()
    relay.enter("e")
    assert (relay.remarks("De"), relay.remarks("Df")) == ([], ["Bold."])
    assert relay.post("marks", moves="Df", pits="A").json()["code"] == "stale"


def test_a_remark_sent_twice_is_said_once_and_can_be_withdrawn(site):
    relay = Relayed(site)
    replies = [relay.post("remarks", moves="", text="Welcome.", ref="one") for _ in range(2)]
    [remark] = replies[1].json()["notes"][0]["remarks"]
    for _ in range(2):
        relay.post("remarks/withdraw", remark=remark["id"]).raise_for_status()
    assert relay.remarks("") == []


def test_commentary_has_limits(site, monkeypatch, settings):
    relay = Relayed(site, "Df")
    monkeypatch.setattr(commentary, "MOST_REMARKS", 11)
    monkeypatch.setattr(commentary, "MOST_ANNOTATIONS", 1)

    def code(moves, text="Words."):
        return relay.post("remarks", moves=moves, text=text).json().get("code")

    assert (code("", " "), code("", "x" * 401)) == ("remark_empty", "remark_too_long")
    assert [code("") for _ in range(11)] == [None] * 10 + ["too_many_remarks"]
    assert (code("D"), code("Df")) == (None, "too_many_remarks")
    marked = [relay.post("marks", moves=moves, pits="A").status_code for moves in ("", "", "D")]
    assert marked == [200, 200, 409]
    assert relay.post("marks", moves="", pits="G").status_code == 422
    settings.CHAT = "phrases"
    assert (code("Df"), relay.remarks("D")) == ("remarks_off", [])


def test_a_moderator_hides_a_remark_on_open_pages_and_shows_it_again(site):
    relay = Relayed(site)
    [note] = relay.post("remarks", moves="", text="Rude.").json()["notes"]
    host, spectator = moderator(site), site.client().socket(relay.id)
    assert "Rude." in host.get("/admin/relay/remark/").text
    press_in_admin(host, "relay/remark", note["remarks"][0]["id"], "hide")
    assert spectator.next("commentary")["notes"][0]["remarks"] == relay.remarks("") == []
    press_in_admin(host, "relay/remark", note["remarks"][0]["id"], "show")
    assert spectator.next("commentary")["notes"] == [note]


def test_a_deleted_account_takes_its_remarks_with_it(site):
    relay, member = Relayed(site), signed_up(site)
    program = token_of(member)
    relay.post("commentator/accept", program, key=relay.key()).raise_for_status()
    relay.post("remarks", program, moves="", text="Mine.").raise_for_status()
    spectator = site.client().socket(relay.id)
    member.submit("/account/delete", password=PASSWORD).raise_for_status()
    assert spectator.next("commentary")["notes"][0]["remarks"] == relay.remarks("") == []


def test_the_link_outlives_a_preview_and_its_scorer_and_works_for_one_person(site):
    relay = Relayed(site)
    link, key = relay.link(), relay.key()
    assert "Comment here" in site.http.get(link).text
    assert relay.post("commentator/accept", key=key).json()["code"] == "own_link"
    assert relay.post("commentator/accept", site.client(), key=key[:-1]).status_code == 410
    first, second = (Form.on(Browser(site), link) for _ in range(2))
    assert 'id="voice"' in first.again_after_a_lost_reply().text
    assert 'id="voice"' in first.browser.get(link).text
    page = second.send().text
    assert ("used or revoked" in page, 'id="voice"' in page) == (True, False)


def test_revoking_ends_an_appointment_at_once_and_no_old_link_comes_back(site):
    relay = Relayed(site)
    old_key, commentator = relay.key(), relay.commentator()
    page = commentator.socket(relay.id)
    relay.post("commentator/revoke").raise_for_status()
    assert page.next("commentary")["commentator"] is None
    assert relay.post("marks", commentator, moves="", pits="A").status_code == 403
    assert relay.key() != old_key
    assert relay.post("commentator/accept", commentator, key=old_key).status_code == 410


def test_the_engine_searches_a_position_once_for_the_crowd_and_only_when_asked(site, monkeypatch):
    searched, submit = [], pool.submit

    def noting(task, answer_type):
        searched.append(task.game.moves)
        return submit(task, answer_type)

    monkeypatch.setattr(pool, "submit", noting)
    eventually(lambda: pool.start() or pool.is_warm.is_set(), TIMEOUT)
    relay = Relayed(site, "DfCeCdFcBbEbD")
    crowd = [site.client().socket(relay.id) for _ in range(3)]
    relay.post("engine", on=True).raise_for_status()
    views = [next_view(socket, "DfCeCdFcBbEbD") for socket in crowd]
    assert relay.socket.state["turn"] == NORTH
    assert views[0]["lead"] > 0, "South is far ahead, whoever is to move."
    assert views == [views[0]] * 3
    relay.enter("a")
    assert next_view(crowd[0], "DfCeCdFcBbEbDa")["winner"] == "south"
    relay.take_back()
    relay.take_back()
    next_view(crowd[0], "DfCeCdFcBbEb")
    assert searched == ["DfCeCdFcBbEbD", "DfCeCdFcBbEbDa", "DfCeCdFcBbEb"]


def test_two_processes_share_one_search_and_repair_lost_news(two_processes, redis):
    here, there = two_processes
    relay = Relayed(here, "D")
    spectator = there.client().socket(relay.id)
    relay.post("marks", moves="D", pits="a").raise_for_status()
    assert spectator.next("commentary")["notes"][0]["marks"] == "a"
    before = relay.post("engine", on=True).json()["revision"]
    assert next_view(spectator, "D") == next_view(relay.socket, "D")
    relay.enter("f")
    next_view(spectator, "Df")
    assert there.http.get(f"{relay.api}/commentary").json()["revision"] == before + 2

    redis.stop()
    revision = relay.post("marks", moves="Df", pits="B").json()["revision"]
    assert spectator.next("commentary_missed")["revision"] == revision


def test_a_guest_who_only_commentates_goes_on_after_logging_in(site):
    relay, guest = Relayed(site), Browser(site)
    guest.submit(f"/games/{relay.id}/commentate?key={relay.key()}").raise_for_status()
    assert "Yes, that was me" in log_in(guest, signed_up(site).name).text
    guest.submit("/account/guest-games", answer="move")
    relay.post("remarks", token_of(guest), moves="", text="Still here.").raise_for_status()
    assert relay.remarks("") == ["Still here."]
