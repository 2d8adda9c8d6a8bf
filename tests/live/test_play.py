"""Playing and watching over real sockets."""

import random

import pytest
from websockets.exceptions import ConnectionClosed

from engine.game import Game, RuleSet
from tests.support.clients import Socket, play, table
from tests.support.games import long_game


def test_a_move_reaches_both_players_and_a_spectator(site):
    id, south, north = table(site)
    spectator = site.client().socket(id)
    assert (south.seat, north.seat, spectator.seat) == ("south", "north", None)

    state = south.move("F")

    assert state == north.next("state") == spectator.next("state") == site.state(id)
    expected = {
        **{"status": "playing", "rules": "quick", "ply": 1, "moves": "F", "turn": "north"},
        **{"pits": [4, 4, 4, 4, 4, 0, 5, 5, 5, 5, 4, 4], "stores": [0, 0], "legal": "abcdef"},
        "lands": [11, 0, 1, 2, 2, 3],
        "paths": [
            [7, 8, 9, 10, 11],
            [8, 9, 10, 11, 0],
            [9, 10, 11, 0, 1],
            [10, 11, 0, 1, 2],
            [11, 0, 1, 2],
            [0, 1, 2, 3],
        ],
        "last": {"pit": 5, "path": [6, 7, 8, 9], "captured": []},
        **{"clock": None, "offer": None, "result": None},
    }
    assert {name: state[name] for name in expected} == expected


@pytest.mark.parametrize("rules", RuleSet)
def test_random_games_end_as_the_engine_says_and_are_stored_so(site, rules):
    dice = random.Random(rules)
    for _ in range(4):
        id, south, north = table(site, rules=rules)
        game = Game.new(rules)
        boards = [list(game.pits)]
        while south.state["status"] == "playing":
            pit = dice.choice(south.state["legal"])
            game = game.play(pit)
            boards.append(play(south, north, pit)["pits"])
            assert tuple(boards[-1]) == game.pits
        assert site.state(id) == south.state
        assert tuple(south.state["result"]["score"]) == game.outcome.score
        positions = site.http.get(f"/api/games/{id}/positions").json()["positions"]
        assert [position["pits"] for position in positions] == boards


def test_a_game_of_over_six_hundred_plies_is_like_any_other(site):
    moves = long_game(620)
    id, south, north = table(site, moves, rules="abapa")
    south.close()
    north.close()
    assert site.state(id)["moves"] == moves
    assert len(site.http.get(f"/api/games/{id}/positions").json()["positions"]) == 621
    assert site.http.get(f"/games/{id}").status_code == 200


def test_a_move_that_ends_the_game_is_marked_with_the_score_after_the_sweep(site):
    _, south, _ = table(site, fen="3-0-2-2-0-1-1-1-0-2-0-0-16-20-S")
    assert south.state["ends"] == {"F": [25, 23]}
    state = south.move("F")
    assert state["stores"] == [18, 20]
    assert state["result"] == {"winner": "south", "reason": "few_seeds", "score": [25, 23]}
    assert state["legal"] == ""


def test_a_row_that_cannot_be_fed_never_leaves_the_game_stuck(site):
    _, south, _ = table(site, fen="4-3-3-2-0-0-0-0-0-0-0-0-18-18-S")
    assert south.state["legal"] == "ABCD"
    assert south.move("A")["result"] == {"winner": "south", "reason": "no_move", "score": [30, 18]}

    _, _, north = table(site, fen="4-3-3-2-0-0-0-0-0-0-0-1-18-17-N", rules="abapa")
    assert north.move("f")["result"] == {"winner": "south", "reason": "no_move", "score": [31, 17]}


def test_resigning_loses_whatever_the_score(site):
    _, south, north = table(site, fen="2-2-2-2-2-2-2-2-2-2-2-2-20-4-S")
    south.send("resign")
    result = north.next("state")["result"]
    assert result == {"winner": "north", "reason": "resignation", "score": [20, 4]}
    assert south.refused("move", pit="A", ply=0)["code"] == "match_over"


def test_a_move_sent_from_two_tabs_is_played_once(site):
    id, client, _ = site.match()
    tabs = [client.socket(id), client.socket(id)]
    tabs[0].send("move", pit="A", ply=0)
    tabs[1].send("move", pit="B", ply=0)
    heard = [message for _ in range(2) for tab in tabs for message in tab.heard()]
    assert [message["code"] for message in heard if message["type"] == "error"] == ["stale"]
    assert tabs[0].state == tabs[1].state == site.state(id)
    assert tabs[0].state["ply"] == 1


def test_one_player_moves_for_both_sides_at_one_device(site):
    client = site.client()
    socket = client.socket(client.create(side="both"))
    assert socket.seat == "both"
    assert play(socket, socket, "FfB")["moves"] == "FfB"


def test_watchers_are_counted_and_thumbnails_are_not(site):
    id, south, north = table(site)
    thumbnail = Socket(site, f"{id}?glance").greeted()
    watchers = [site.client().socket(id) for _ in range(2)]
    south.next("presence", south=True, north=True, spectators=2)
    watchers[0].close()
    north.close()
    watchers[1].next("presence", south=True, north=False, spectators=1)
    assert south.move("A") == thumbnail.receive()


def test_a_crowd_of_more_than_one_turn_all_get_the_newest_state(site):
    id, south, north = table(site)
    crowd = [site.client().socket(id) for _ in range(130)]
    play(south, north, "FfBe")
    assert all(spectator.state_with(ply=4)["moves"] == "FfBe" for spectator in crowd)


def test_a_match_resumes_after_the_server_is_killed(new_site):
    site = new_site().start()
    id, south, north = site.match()
    before = play(south.socket(id), north.socket(id), "FfB")
    site.restart()
    socket = north.socket(id)
    assert socket.state == before
    assert socket.move("e")["moves"] == "FfBe"


@pytest.mark.parametrize(
    ("frame", "code", "words"),
    [
        ('{"type": "move", "pit": "a", "ply": 0}', "illegal_move", "opponent's pit"),
        ('{"type": "move", "pit": "A", "ply": 0}', "illegal_move", "empty"),
        ('{"type": "move", "pit": "F", "ply": 0}', "illegal_move", "no seeds"),
        ('{"type": "move", "pit": "B", "ply": 2}', "stale", "changed"),
        ('{"type": "move", "pit": "Z", "ply": 0}', "malformed", "A to F"),
        ('{"type": "move", "pit": "%s", "ply": 0}', "malformed", "A to F"),
        ('{"type": "move", "pit": 1, "ply": 0}', "malformed", "pit"),
        ('{"type": "move", "pit": "B", "ply": false}', "malformed", "ply"),
        ('{"type": "move", "pit": "B"}', "malformed", "ply"),
        ('{"type": "dance"}', "malformed", "dance"),
        ('{"type": "chat", "text": "\\ud800"}', "malformed", "cannot be read"),
        ('{"type": "claim"}', "cannot_claim", "lobby"),
        ("[1", "malformed", "cannot be read"),
        ("", "malformed", "cannot be read"),
        (b"\xff", "malformed", "text frames"),
        pytest.param('{"a":' + "[" * 8000, "malformed", "cannot be read", id="deep"),
        pytest.param('{"type": "resign"}' + " " * 9000, "too_large", "8 KB", id="long"),
    ],
)
def test_a_bad_frame_is_refused_to_its_sender_and_changes_nothing(site, frame, code, words):
    id, south, north = table(site, fen="0-8-4-4-4-1-1-0-0-0-0-0-13-13-S")
    south.connection.send(frame)
    error = south.next("error")
    assert error["code"] == code
    assert words in error["message"]
    assert north.heard() == []
    assert site.state(id) == south.state
    assert south.move("B")["moves"] == "B"


def test_only_the_side_to_move_may_move(site):
    id, _, north = table(site)
    assert north.refused("move", pit="a", ply=0)["code"] == "not_your_turn"
    spectator = site.client().socket(id)
    assert spectator.refused("move", pit="A", ply=0)["code"] == "not_seated"
    for type in ("resign", "abort"):
        assert spectator.refused(type)["code"] == "not_seated"
    assert site.state(id) == north.state


def test_a_huge_frame_closes_the_socket_with_its_reason(server):
    _, south, _ = table(server)
    south.connection.send("x" * 100_000)
    with pytest.raises(ConnectionClosed) as closed:
        south.next("state")
    assert closed.value.rcvd.code == 1009


@pytest.mark.parametrize(
    ("id", "headers", "code"),
    [
        ("nosuchmatch0", {}, "not_found"),
        ("%00/..", {}, "not_found"),
        ("nosuchmatch0", {"Authorization": "Bearer wrong"}, "bad_token"),
    ],
)
def test_a_socket_that_cannot_be_served_is_told_why_and_closed(site, id, headers, code):
    socket = Socket(site, id, headers)
    assert socket.receive()["code"] == code
    with pytest.raises(ConnectionClosed):
        socket.receive()


def test_the_state_says_what_each_player_may_ask_for(site):
    _, south, north = table(site)
    assert south.state["may"]["south"] == ["abort", "resign", "draw"]
    assert play(south, north, "F")["may"] == {
        "south": ["abort", "resign", "draw", "takeback"],
        "north": ["abort", "resign", "draw"],
    }
    assert play(south, north, "a")["may"]["north"] == ["resign", "draw", "takeback"]
    south.send("resign")
    assert south.state_with(status="finished")["may"]["north"] == ["rematch"]
