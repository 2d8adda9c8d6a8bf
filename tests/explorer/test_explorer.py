"""The opening explorer."""

import pytest

from engine.game import Game
from engine.notation.fen import START_FEN, write_fen
from games.explorer import jobs as explorer
from games.explorer.models import OpeningMove
from games.matches.models import Match
from tests.support.clients import table
from tests.support.site import eventually

# No other test plays from here. South's A and C, and North's a and c, stay in their own rows.
FEN = "1-7-1-7-4-4-1-7-1-7-4-4-0-0-S"


def explored(site, moves="", rules="quick"):
    fen = write_fen(Game.from_fen(FEN).play_all(moves).position)
    reply = site.client().get("/api/explorer", rules=rules, fen=fen)
    return [tuple(move.values()) for move in reply.raise_for_status().json()["moves"]]


def finish(site, moves, loser, **terms):
    _, south, north = table(site, moves, fen=FEN, **terms)
    for socket in {"south": [south], "north": [north], None: [south, north]}[loser]:
        socket.send(**{"type": "resign"} if loser else {"type": "offer", "kind": "draw"})
    south.state_with(status="finished")


def test_it_counts_finished_public_games_by_position(site):
    table(site, "Bb", fen=FEN)
    finish(site, "Db", "south", private=True)
    alone = site.client()
    socket = alone.socket(alone.create(side="both", fen=FEN))
    socket.move("E")
    socket.send("resign")
    socket.next("state", status="finished")
    site.http.post("/api/imports", content=f'[FEN "{FEN}"]\n[Result "25-23"]\n1. F f')
    finish(site, "Fb", "south", rules="abapa")
    finish(site, "CaAcE", "north")
    finish(site, "CcAaE", None)
    finish(site, "AaCcF", "south")

    eventually(lambda: sum(move[1] for move in explored(site)) >= 3)
    assert explored(site) == [("C", 2, 1, 1, 0), ("A", 1, 0, 0, 1)]
    assert explored(site, "AcCa") == [("E", 2, 1, 1, 0), ("F", 1, 0, 0, 1)]
    assert explored(site, rules="abapa") == [("F", 1, 0, 0, 1)]


def test_a_position_that_cannot_be_read_is_refused(site):
    assert site.client().get("/api/explorer", fen="4-4").json()["code"] == "malformed"


def test_two_processes_count_each_match_once(two_processes):
    for site in two_processes * 10:
        finish(site, "Aa", "north")
    eventually(lambda: explored(two_processes[0])[:1] and explored(two_processes[0])[0][1] >= 20)
    assert explored(two_processes[1]) == [("A", 20, 20, 0, 0)]


@pytest.fixture
def batch(db):
    terms = {"rules": "quick", "start": START_FEN, "started_at": 0, "moved_at": 0}
    Match.objects.create(id="one", origin="friend", status="finished", moves="F", **terms)
    return explorer.next_batch()


def test_a_batch_that_another_process_has_counted_is_dropped(batch):
    assert explorer.record(*batch)
    assert not explorer.record(*batch)
    assert list(OpeningMove.objects.values_list("pit", "draws")) == [("F", 1)]
    assert explorer.next_batch() == ([], {})


def test_a_batch_that_fails_half_way_is_counted_later(batch):
    ids, counts = batch
    with pytest.raises(TypeError):
        explorer.record(ids, dict.fromkeys(counts, (None, 0, 0)))
    assert explorer.next_batch() == batch


def test_a_void_game_is_not_counted_as_a_draw():
    terms = {"rules": "quick", "start": START_FEN, "moves": "F"}
    matches = [Match(reason=reason, **terms) for reason in ("agreement", "unfinished")]
    assert explorer.counts_of(matches) == {("quick", START_FEN, "F"): [0, 1, 0]}
