"""A tournament names the right winner."""

import pytest

from tests.support.clients import play
from tests.support.site import eventually
from tests.support.tournaments import Club


def page(club, part=""):
    return club.host.get(f"/tournaments/{club.id}{part}").text


def decide(club, board, winner):
    if winner is None:
        south, north = club.sit(board, "south"), club.sit(board, "north")
        play(south, north, "Ff")
        south.send("offer", kind="draw")
        north.state_with(offer={"kind": "draw", "by": "south"})
        north.send("offer", kind="draw")
    else:
        club.sit(board, "north" if winner == board["south"] else "south").send("resign")
    club.result_of(board)


def test_a_bye_scores_nothing_in_a_round_robin(site):
    club = Club(site, 3, system="round_robin", manual=True)
    first, bye = club.start()
    late, rested = club.join("Late"), bye["south"]
    decide(club, first, first["south"])
    while club.seen()["status"] == "playing":
        for board in (board for board in club.start() if board["game"]):
            pair = {board["south"], board["north"]}
            # Late wins two and draws one. The rested player has two wins and a bye, and loses one.
            if pair == {late, first["north"]}:
                decide(club, board, None)
            else:
                decide(club, board, late if late in pair else rested)
    points = club.column("points")
    assert (points[late], points[rested]) == (2.5, 2)
    assert "Late wins" in page(club)


def test_nobody_scores_when_neither_player_opens_their_board(site):
    club = Club(site, 2, manual=True)
    (board,) = club.start()
    assert club.run_out_of_time(board) == "no_show"
    assert set(club.column("points").values()) == {0}
    assert set(club.column("state").values()) == {"absent"}
    state = site.state(board["game"])
    assert (state["status"], state["result"]) == ("aborted", None)
    assert "neither player came" in page(club, ".ogn")


def test_north_wins_by_forfeit_if_they_came_even_though_their_link_has_dropped(site):
    club = Club(site, 2, manual=True)
    (board,) = club.start()
    north = club.sit(board, "north")
    noted = "SELECT 1 FROM tournaments_pairing WHERE match_id = ? AND attended_ply = 0"
    eventually(lambda: site.sql(noted, board["game"]))
    north.close()
    assert club.run_out_of_time(board) == "north"
    assert club.column("state") == {board["north"]: "active", board["south"]: "absent"}


def test_a_void_rounds_bye_is_void(site):
    club = Club(site, 7)
    *boards, _bye = club.start()
    south, north = club.sit(boards[0], "south"), club.sit(boards[0], "north")
    play(south, north, "Ff")
    seen = club.post("finish").json()
    assert [board["result"] for board in seen["rounds"][0]] == ["unfinished"] * 4
    assert {row["points"] for row in seen["standings"]} == {0}
    void = {"winner": None, "reason": "unfinished", "score": [0, 0]}
    assert south.state_with(status="finished")["result"] == void
    assert [site.state(board["game"])["result"] for board in boards] == [void] * 3
    assert "This tournament has no winner" in page(club)
    assert "The host ended it during round 1" in page(club, "/wall")
    record = " ".join(page(club, ".ogn").split())
    assert record.count('[Result "*"]') == record.count("the host ended the tournament") == 3
    assert '[Result "*"]' in site.http.get(f"/games/{boards[0]['game']}.ogn").text


def test_a_bye_stands_when_the_host_ends_it_between_rounds(site):
    club = Club(site, 3, manual=True)
    board, bye = club.start()
    club.south_wins([board])
    club.post("finish")
    assert club.column("points")[bye["south"]] == 1


@pytest.mark.parametrize("leaves", [True, False])
def test_whoever_leaves_and_loses_on_time_is_absent_until_they_return(site, leaves):
    club = Club(site, 3, manual=True)
    board, _bye = club.start()
    pupil, south, north = board["south"], club.sit(board, "south"), club.sit(board, "north")
    play(south, north, "Ff")
    if leaves:
        south.close()
        north.next("presence", south=False)
    assert club.run_out_of_time(board) == "north"
    assert club.column("state")[pupil] == ("absent" if leaves else "active")
    assert any(pupil in one.values() for one in club.start()) is not leaves
    club.join(client=club.players[pupil])
    assert club.column("state")[pupil] == "active"


def test_a_removed_leader_is_not_ranked_and_opponents_keep_their_points(site):
    club = Club(site, 4, system="round_robin", manual=True)
    leader = "Pupil 0"
    for round in range(3):
        for board in club.start():
            pair = board["south"], board["north"]
            if round == 2 and leader in pair:
                last = board
            else:
                decide(club, board, min(pair))
    opponent = max(last["south"], last["north"])
    before = club.column("points")
    seen = club.post("remove", name=leader).json()
    assert seen["status"] == "finished"
    assert club.column("points") == before | {opponent: before[opponent] + 1}
    assert (seen["standings"][-1]["name"], seen["standings"][-1]["rank"]) == (leader, None)
    assert before[leader] == 2
    assert seen["standings"][0]["rank"] == 1
    assert f"{leader} wins" not in page(club)


@pytest.mark.parametrize("system", ["swiss", "round_robin"])
def test_the_notice_gives_the_real_cause_when_everyone_withdraws(site, system):
    club = Club(site, 4, system=system, rounds=3)
    club.start()
    for player in club.players.values():
        club.post("withdraw", player)
    notice = club.once(lambda seen: seen["status"] == "finished")["notice"]
    assert notice["code"] == "too_few_left"
    assert "withdrew" in notice["message"]
