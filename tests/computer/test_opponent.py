import pytest

from tests.support.clients import Browser
from tests.support.computer import TIMEOUT, against, exchange
from tests.support.members import log_in
from tests.support.site import eventually


def test_the_computer_is_seated_at_once_is_present_and_replies(site):
    _, _, socket = against(site, level=3)
    state = socket.state
    assert (state["status"], state["origin"]) == ("playing", "computer")
    assert state["players"]["north"] == {"name": "Computer level 3"}
    assert state["computer"] == {"side": "north", "level": 3}
    assert socket.next("presence") == {
        "type": "presence",
        "south": True,
        "north": True,
        "spectators": 0,
    }
    assert exchange(socket)["turn"] == "south"


def test_as_south_it_opens_with_nobody_connected(site):
    id = site.client().create(computer=7, side="north", rules="abapa")
    eventually(lambda: site.state(id)["ply"] == 1, TIMEOUT)


@pytest.mark.parametrize(
    "terms",
    [
        *({"computer": level} for level in (0, 9, True, "1")),
        *({"computer": 1, "side": side} for side in ("none", "both")),
    ],
)
def test_bad_terms_are_refused(site, terms):
    assert site.client().post("/api/games", **terms).status_code == 422


def test_the_top_level_wins_a_whole_game_on_a_short_clock(site):
    exchange(against(site)[2])
    _, _, socket = against(site, level=8, clock={"initial": 5})
    while (state := socket.state)["status"] == "playing":
        if state["turn"] == "south":
            socket.move(state["legal"][0])
        else:
            socket.next("state")
    assert state["result"]["winner"] == "north"


def test_it_grants_takebacks_even_while_it_thinks(site):
    _, _, socket = against(site, level=8)
    socket.move("A")
    socket.send("offer", kind="takeback")
    socket.state_with(TIMEOUT, ply=0)
    assert exchange(socket)["offer"] is None
    socket.send("offer", kind="takeback")
    socket.state_with(ply=0, offer=None)


def test_it_declines_an_early_draw_and_grants_a_rematch_which_it_opens(site):
    _, person, socket = against(site)
    exchange(socket)
    socket.send("offer", kind="draw")
    assert socket.next("state")["offer"] == {"kind": "draw", "by": "south"}
    assert socket.next("state", offer=None)["status"] == "playing"
    socket.send("resign")
    socket.send("offer", kind="rematch")
    rematch = eventually(lambda: socket.next("state")["rematch"])
    eventually(lambda: site.state(rematch)["ply"] == 1, TIMEOUT)
    again = person.socket(rematch)
    assert (again.seat, again.state["origin"]) == ("north", "computer")


def test_nobody_takes_its_name_or_its_seat(site):
    id, person, _ = against(site)
    assert person.post("/api/me", name="computer  LEVEL 1").json()["code"] == "name_taken"
    assert site.client().post(f"/api/games/{id}/join").json()["code"] == "match_full"
    with Browser(site) as browser:
        log_in(browser, "Computer level 1")
        assert browser.get("/api/me").status_code == 401


def test_a_hint_is_for_the_person_to_move_against_the_computer(site):
    # F captures the seeds that make a majority.
    id, person, socket = against(site, fen="1-1-0-0-0-1-2-4-4-4-4-4-23-0-S")
    exchange(against(site)[2])
    assert person.post(f"/api/games/{id}/hint").json() == {"pit": "F", "ply": 0}
    assert site.client().post(f"/api/games/{id}/hint").status_code == 403
    socket.move("F")
    assert person.post(f"/api/games/{id}/hint").json()["code"] == "match_over"
    between_people, south, _ = site.match()
    assert south.post(f"/api/games/{between_people}/hint").json()["code"] == "no_hints"
