"""The computer says nothing of a match between people while it is in play."""

import pytest

from engine.game import ABAPA, Game
from engine.notation.fen import write_fen
from tests.support.clients import play
from tests.support.computer import against, analysis_when, exchange, finished

MOVES = "BdEaCfAb"
LIVE = Game.new(ABAPA).play_all(MOVES)
FEN = write_fen(LIVE.position)


def code_of(reply):
    return reply.json().get("code")


@pytest.mark.parametrize("terms", [{}, {"private": True}, {"private": True, "clock": {"days": 1}}])
def test_no_route_gives_its_values_until_it_ends(site, terms):
    exchange(against(site)[2])
    earlier, visitor = finished(site, MOVES[:2]), site.client()
    copy, cheat, socket = against(site, fen=FEN, rules="abapa")
    id, *people = site.match(rules="abapa", **terms)
    south, north = (person.socket(id) for person in people)
    play(south, north, MOVES)

    pits = LIVE.pits
    mirrored = "-".join(map(str, [*pits[6:], *pits[:6], *LIVE.stores, "N"]))
    one_on = LIVE.play(LIVE.legal()[0])
    disguises = [{"moves": MOVES}, {"fen": FEN}, {"fen": mirrored}, {"moves": one_on.moves}]
    disguises.append({"moves": one_on.moves + one_on.legal()[0]})
    for asked in disguises:
        assert code_of(visitor.post("/api/values", **asked)) == "in_play"
    assert code_of(visitor.post(f"/api/games/{earlier}/values", moves=MOVES)) == "in_play"
    assert code_of(cheat.post(f"/api/games/{copy}/hint")) == "in_play"
    exchange(socket)
    socket.send("resign")
    socket.state_with(status="finished")
    assert code_of(cheat.post(f"/api/games/{copy}/analysis")) == "in_play"
    assert code_of(cheat.post(f"/api/games/{copy}/values")) == "in_play"
    assert visitor.post("/api/values", moves=MOVES[:4]).is_success

    south.send("resign")
    south.state_with(status="finished")
    assert visitor.post("/api/values", moves=MOVES).is_success


def test_a_common_opening_and_an_earlier_match_between_people_stay_open(site):
    exchange(against(site)[2])
    earlier, visitor = finished(site, "CeDb"), site.client()
    id, *people = site.match(rules="abapa")
    south, north = (person.socket(id) for person in people)
    play(south, north, "Ce")
    assert visitor.post("/api/values", moves="Ce").is_success
    play(south, north, "Db")
    assert visitor.post(f"/api/games/{earlier}/values", moves="CeDb").is_success
    assert visitor.post(f"/api/games/{earlier}/analysis").is_success
    analysis_when(site, earlier, "done")
    south.send("resign")
    south.state_with(status="finished")
