"""Whole tournaments, on servers that are killed on the way."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.clients import play
from tests.support.tournaments import Club


def sit_down(club, board, sites):
    """Each player learns of their game by themselves, from a process of their own."""
    sockets = []
    for name, site in zip((board["south"], board["north"]), sites, strict=True):
        player = site.client(club.players[name].token)
        assert player.get(f"{club.path}/me").json()["game"] == board["game"]
        sockets.append(player.socket(board["game"]))
    return sockets


def test_33_players_play_5_rounds_across_two_processes_of_which_one_is_killed(two_processes):
    survivor, doomed = sites = two_processes
    club = Club(survivor, 33, rounds=5, clock={"initial": 600}, private=False)
    points, met, byes = dict.fromkeys(club.players, 0), set(), set()

    def begin(board):
        south, north = sit_down(club, board, sites)
        play(south, north, "Aa")
        return south, north

    def end(board, sockets):
        winner = int(board["game"][0].isupper())
        sockets[1 - winner].send("resign")
        for socket in sockets:
            socket.state_with(status="finished")
            socket.close()
        return board["north" if winner else "south"]

    doomed.client(club.host.token).post(f"{club.path}/start").raise_for_status()
    for round in range(1, 6):
        seen = club.once(lambda seen, round=round: len(seen["rounds"]) == round, seconds=10)
        *boards, bye = seen["rounds"][-1]
        assert (len(boards), bye["north"], bye["game"]) == (16, None, None)
        with ThreadPoolExecutor(4) as pool:
            tables = list(pool.map(begin, boards))
            if round == 3:
                doomed.kill()
                sites = [survivor, survivor]
                tables = [sit_down(club, board, sites) for board in boards]
                assert {socket.state["ply"] for table in tables for socket in table} == {2}
            for winner in [*pool.map(end, boards, tables), bye["south"]]:
                points[winner] += 1
        met |= {frozenset((board["south"], board["north"])) for board in boards}
        byes.add(bye["south"])

    seen = club.once(lambda seen: seen["status"] == "finished")
    assert (len(seen["rounds"]), len(met), len(byes)) == (5, 80, 5)
    assert club.column("points") == points
    assert survivor.http.get(f"/tournaments/{club.id}.ogn").text.count("[Round ") == 80
    stored = survivor.client().get("/api/games", status="playing").json()["games"]
    assert stored == [], "a round that was paired twice would have left matches behind"
    assert "Traceback" not in survivor.log + doomed.log


def test_a_restart_between_rounds_loses_nothing(new_site):
    site = new_site().start()
    club = Club(site, 4, rounds=2)
    first = club.south_wins(club.start())["rounds"][0]
    site.restart()
    seen = club.once(lambda seen: len(seen["rounds"]) == 2, seconds=30)
    assert seen["rounds"][0] == first
    assert {seen["rounds"][1][0][side] for side in ("south", "north")} == {
        board["south"] for board in first
    }
    assert site.sql("SELECT count(*) FROM matches") == [(4,)]
