"""Entering a real board's moves, correcting them, and how the game is shown and counted."""

import pytest

from tests.support.clients import Browser
from tests.support.members import PASSWORD, moderator, press_in_admin, signed_up, token_of
from tests.support.relays import BILLING, Relayed
from tests.support.site import eventually

SHORT_GAME = "DfCeCdFcBbEbDaF"


def test_the_scorer_moves_for_both_named_players_and_nobody_else_does(site):
    relay = Relayed(site, "Df")
    spectator = site.guest().socket(relay.id)
    assert (relay.socket.seat, spectator.seat) == ("both", None)
    assert spectator.state["players"] == {"south": {"name": "Ama"}, "north": {"name": "Kofi"}}
    assert (spectator.state["origin"], spectator.state["event"]) == ("relay", "Club final")
    assert spectator.refused("move", pit="C", ply=2)["code"] == "not_seated"
    assert site.client().post(f"{relay.api}/join").json()["code"] == "match_full"


def test_a_takeback_undoes_one_move_even_if_it_ended_the_game(site):
    relay = Relayed(site, SHORT_GAME)
    assert relay.socket.state["status"] == "finished"
    assert relay.post("analysis").json()["status"] != "none"
    state = relay.take_back()
    assert (state["status"], state["moves"], state["result"]) == ("playing", SHORT_GAME[:-1], None)
    assert site.state(relay.id) == state
    assert relay.take_back()["moves"] == SHORT_GAME[:-2]
    relay.enter(SHORT_GAME[-2:])
    assert relay.scorer.get(f"{relay.api}/analysis").json()["status"] == "none"


def test_a_finished_match_at_one_device_stays_finished(site):
    player = site.client()
    socket = player.socket(player.create(side="both"))
    for pit in SHORT_GAME:
        socket.move(pit)
    assert socket.refused("offer", kind="takeback")["code"] == "match_over"


@pytest.mark.parametrize(
    ("winner", "reason"), [("north", "resignation"), ("south", "timeout"), (None, "agreement")]
)
def test_a_recorded_result_can_be_sent_twice_and_undone_with_no_move_lost(site, winner, reason):
    relay = Relayed(site, "DfC")
    ending = {"winner": winner, "reason": reason, "version": relay.socket.state["version"]}
    first, second = (relay.post("result", **ending).json() for _ in range(2))
    assert first == second
    assert (first["result"]["winner"], first["result"]["reason"]) == (winner, reason)
    relay.socket.state_with(status="finished")
    state = relay.take_back()
    assert (state["status"], state["moves"]) == ("playing", "DfC")
    assert relay.post("result", **ending).json()["code"] == "stale"


def test_bad_names_and_results_are_refused(site):
    relay = Relayed(site, "D")
    assert relay.post("result", winner=None, reason="resignation").status_code == 422
    assert relay.socket.refused("resign")["code"] == "relayed"
    for fault in ({"south": "\u200b"}, {"north": "x" * 31}, {"event": "x" * 61}):
        assert site.client().post("/api/relays", **BILLING | fault).status_code == 422
    page = Browser(site).submit("/relay", rules="quick", **BILLING | {"south": "\u200b"})
    assert (page.status_code, 'value="Kofi"' in page.text) == (422, True)


def test_corrected_names_reach_spectators_and_the_export(site):
    relay = Relayed(site, "Df")
    relay.post("names", south="Esi", north="Kofi", event="Cup").raise_for_status()
    assert relay.socket.next("state")["players"]["south"] == {"name": "Esi"}
    relay.scorer.post("/api/me", name="The scorer").raise_for_status()
    record = site.http.get(f"/games/{relay.id}.ogn").text
    for tag in ('South "Esi"', 'North "Kofi"', 'Event "Cup"', 'Source "Relayed from a real board"'):
        assert f"[{tag}]" in record


def test_only_a_member_lists_a_relay_and_an_unlisted_one_is_found_by_its_link_alone(site):
    assert site.guest().post("/api/relays", **BILLING, private=False).status_code == 403
    member = signed_up(site)
    program = token_of(member)
    listed, unlisted = (Relayed(site, "D", program, private=each) for each in (False, True))
    live = [game["id"] for game in site.http.get("/api/games").json()["games"]]
    assert (listed.id in live, unlisted.id in live) == (True, False)
    watch = site.http.get("/watch").text
    assert (listed.id in watch, unlisted.id in watch) == (True, False)
    assert {listed.id, unlisted.id} <= set(member.listed("/my-games"))
    assert "Relayed · Club final" in member.get("/my-games").text
    assert site.http.get("/api/games", params={"player": member.name}).json()["games"] == []
    assert "Relayed from a real board · Club final." in site.http.get(f"/games/{unlisted.id}").text


def test_a_relay_counts_in_no_figures_and_not_in_the_explorer(site):
    member = signed_up(site)
    relay = Relayed(site, SHORT_GAME, token_of(member), private=False, south=member.name)
    id, south, _north = site.match()
    socket = south.socket(id)
    socket.move("A")
    socket.send("resign")
    counted = eventually(lambda: site.sql("SELECT pit FROM opening_moves"))
    assert counted == [("A",)]
    assert relay.id in Browser(site).listed("/games")
    assert "card figures" not in member.get("/my-games").text
    assert "card figures" in site.http.get("/my-games", headers=south.headers).text


def test_the_next_game_swaps_the_names_and_keeps_the_scorer_and_the_commentator(site):
    relay = Relayed(site, SHORT_GAME)
    commentator = relay.commentator()
    relay.socket.send("offer", kind="rematch")
    next_id = relay.socket.next("state")["rematch"]
    socket = relay.scorer.socket(next_id)
    assert (socket.seat, socket.state["event"]) == ("both", "Club final")
    assert socket.state["players"]["south"] == {"name": "Kofi"}
    assert commentator.post(f"/api/games/{next_id}/marks", moves="", pits="A").is_success
    assert relay.socket.refused("offer", kind="takeback")["code"] == "match_over"


def test_a_scorer_who_leaves_the_site_resigns_for_nobody(site):
    member = signed_up(site)
    relay = Relayed(site, "Df", token_of(member))
    member.submit("/account/delete", password=PASSWORD).raise_for_status()
    assert site.state(relay.id)["result"]["reason"] == "unfinished"


def test_a_moderator_unlists_a_relay_and_removes_its_names(site):
    relay = Relayed(site, "D", token_of(signed_up(site)), private=False)
    host = moderator(site)
    assert "Club final" in host.get("/admin/relay/relay/").text
    press_in_admin(host, "relay/relay", relay.id, "take_down")
    state = relay.socket.next("state", private=True)
    assert (state["players"]["south"], state.get("event")) == ({"name": "South"}, None)
