"""The people whom a player plays, and the match that "Play again" reserves for one of them."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.clients import Browser
from tests.support.friends import again, friends, resign, scores, seated
from tests.support.members import PASSWORD, log_in, signed_up, token_of, who
from tests.support.updates import Updates


def state(site, id):
    return site.http.get(f"/api/games/{id}").json()


def test_playing_again_reserves_a_match_on_the_last_terms_with_the_sides_swapped(site):
    id, ama, kofi = friends(site, rules="abapa", clock="days", days=3)
    assert (scores(ama), scores(kofi)) == ([(1, 0, 0)], [(0, 0, 1)])
    updates = Updates(kofi, "me:games")
    next = again(ama, id)
    updates.next(topic="me:games")
    assert next in kofi.listed("/")
    assert "wants to play again" in kofi.get(f"/games/{next}").text
    assert "Waiting for <bdi>Kofi</bdi>" in ama.get(f"/games/{next}").text

    kofi.submit(f"/games/{next}/join")
    started = state(site, next)
    assert (started["status"], started["rules"]) == ("playing", "abapa")
    assert started["control"] == {"days": 3}
    assert (kofi.seat(next), ama.seat(next)) == ("south", "north")


@pytest.mark.parametrize("sender", [0, 1], ids=["south", "north"])
def test_either_player_can_ask_and_be_declined(site, sender):
    id, *pair = friends(site)
    next, asked = again(pair[sender], id), pair[1 - sender]
    block = f"Block <bdi>{who(pair[sender])}</bdi>?"
    assert block in asked.get(f"/games/{next}").text
    asked.submit(f"/games/{next}/decline")
    assert block in asked.get(f"/games/{next}").text


def test_nobody_else_can_take_a_reserved_seat(site):
    id, ama, _kofi = friends(site)
    next, known = again(ama, id), site.client()
    known.create()
    for stranger in (known, site.client()):
        assert stranger.post(f"/api/games/{next}/join").json()["code"] == "reserved"
        assert stranger.post(f"/api/games/{next}/decline").status_code == 404
        assert stranger.post(f"/api/games/{id}/again").json()["code"] == "not_seated"
    assert "This seat is kept for" in Browser(site).get(f"/games/{next}").text
    assert state(site, next)["status"] == "waiting"


def test_a_pair_has_one_match_however_often_both_press(site):
    id, ama, kofi = friends(site)
    with ThreadPoolExecutor(4) as pool:
        (next,) = set(pool.map(again, [ama, kofi, ama.copy(), kofi.copy()], [id] * 4))
    assert state(site, next)["status"] == "playing"


def refusal(browser, path):
    headers = {"X-CSRFToken": browser.cookies["csrftoken"]}
    return browser.post(f"/api{path}", headers=headers).json()["code"]


def move_to_account(guest, member):
    log_in(guest, member.name)
    guest.submit("/account/guest-games", answer="move").raise_for_status()


def offer_rematch(browser, id):
    socket = browser.socket(id)
    socket.send("offer", kind="rematch")
    socket.state_with(offer={"kind": "rematch", "by": socket.seat})
    socket.close()


def test_the_sender_is_told_of_a_refusal_and_the_recipient_of_a_cancellation(site):
    id, ama, kofi = friends(site)
    first = again(ama, id)
    waiting = ama.socket(first)
    kofi.submit(f"/games/{first}/decline")
    assert waiting.state_with(status="aborted")["declined"]

    second = again(ama, id)
    updates, waiting = Updates(kofi, "me:games"), ama.socket(second)
    waiting.send("abort")
    assert "declined" not in waiting.state_with(status="aborted")
    updates.next(topic="me:games")
    assert not {first, second} & set(kofi.listed("/"))


def test_an_invite_that_has_lapsed_is_replaced(site):
    id, ama, kofi = friends(site)
    old = again(ama, id)
    site.sql("UPDATE matches SET deadline = 1, version = version + 1 WHERE id = ?", old)
    assert state(site, again(kofi, id))["status"] == "waiting"


def test_a_guest_can_stop_a_sender_who_keeps_asking_and_cancelling(site):
    id, ama, kofi = friends(site)
    cancelled = again(ama, id)
    socket = ama.socket(cancelled)
    socket.send("abort")
    socket.state_with(status="aborted")
    newest = again(ama, id)
    offer_rematch(ama, id)
    assert "Stop them asking" in kofi.get(f"/games/{cancelled}").text
    kofi.submit(f"/games/{cancelled}/decline", block="")
    assert (state(site, newest)["status"], state(site, id)["offer"]) == ("aborted", None)
    for browser in (ama, kofi):
        assert refusal(browser, f"/games/{id}/again") == "blocked"
        assert scores(browser) == []

    move_to_account(kofi, signed_up(site))
    assert refusal(ama, f"/games/{id}/again") == "blocked"


def test_a_block_in_the_lobby_ends_a_reserved_match(site):
    id, ama, kofi = friends(site, signed_up(site), signed_up(site))
    next, blocker = again(ama, id), token_of(kofi)
    token_of(ama).post("/api/challenges", player=kofi.name)
    number = blocker.get("/api/challenges").json()["seeks"][0]["number"]
    blocker.post(f"/api/challenges/{number}/block").raise_for_status()
    assert state(site, next)["status"] == "aborted"


@pytest.mark.parametrize("origin", ["seek", "tournament", "computer"])
def test_only_someone_met_by_an_invite_can_be_asked_again(site, origin):
    id, ama, _kofi = friends(site)
    site.sql("UPDATE matches SET origin = ? WHERE id = ?", origin, id)
    assert scores(ama) == []
    assert refusal(ama, f"/games/{id}/again") == "not_a_friend"


def test_a_game_at_one_device_or_still_in_play_makes_no_friend(site):
    id, ama, _kofi = seated(site)
    alone = ama.create(side="both")
    resign(ama, alone)
    assert scores(ama) == []
    assert {refusal(ama, f"/games/{each}/again") for each in (id, alone)} == {"not_a_friend"}


def test_the_score_adds_up_both_sides_and_the_latest_friend_comes_first(site):
    _id, ama, kofi = friends(site)
    friends(site, ama)
    friends(site, kofi, ama)
    friends(site, ama, kofi)
    assert scores(ama) == [(2, 0, 1), (1, 0, 0)]


@pytest.mark.parametrize("who", ["sender", "recipient"])
def test_a_reserved_match_follows_a_guest_who_logs_in(site, who):
    id, ama, kofi = friends(site)
    next = again(ama, id)
    move_to_account(ama if who == "sender" else kofi, signed_up(site))
    assert again(kofi, id) == next
    assert (kofi.seat(next), ama.seat(next)) == ("south", "north")


def test_a_login_leaves_one_reserved_match_with_a_friend_and_none_with_oneself(site):
    member = signed_up(site)
    first, ama, guest = friends(site)
    second, _, _ = friends(site, ama, member)
    third, _, _ = friends(site, member, guest)
    invites = [again(ama, first), again(ama, second), again(member, third)]
    move_to_account(guest, member)
    assert [state(site, id)["status"] for id in invites] == ["aborted", "waiting", "aborted"]


@pytest.mark.parametrize("is_sender", [True, False])
def test_a_deleted_account_ends_its_reserved_match_and_leaves_the_list(site, is_sender):
    id, leaver, kofi = friends(site, signed_up(site))
    next = again(leaver if is_sender else kofi, id)
    leaver.submit("/account/delete", password=PASSWORD).raise_for_status()
    assert (state(site, next)["status"], scores(kofi)) == ("aborted", [])
    assert refusal(kofi, f"/games/{id}/again") == "player_gone"


def test_an_offer_of_a_rematch_waits_for_an_absent_opponent_even_through_a_login(site):
    id, ama, kofi = friends(site)
    offer_rematch(ama, id)
    move_to_account(kofi, signed_up(site))
    assert kofi.socket(id).state["offer"] == {"kind": "rematch", "by": "south"}
    assert again(kofi, id) == state(site, id)["rematch"]


def test_a_pair_never_waits_for_both_a_rematch_and_a_reserved_match(site):
    id, ama, kofi = friends(site)
    offer_rematch(ama, id)
    reserved = ama.socket(again(ama, id))
    assert state(site, id)["offer"] is None

    offer_rematch(kofi, id)
    ama.socket(id).send("answer", kind="rematch", accept=True)
    reserved.state_with(status="aborted")
