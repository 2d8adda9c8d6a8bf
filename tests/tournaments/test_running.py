import csv
import io
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from zipfile import ZipFile

import pytest

from tests.support.clients import Browser
from tests.support.members import PASSWORD, log_in, signed_up, token_of
from tests.support.tournaments import Club


def refusal(reply):
    return reply.status_code, reply.json()["code"]


@pytest.mark.parametrize(
    "plan",
    [
        {"name": " \u200b"},
        {"name": "x" * 61},
        {"name": "a" + "\u0301\u0316" * 2000},
        {"host_name": "x" * 31},
        {"chat": "loud"},
        {"first_move_seconds": 9},
        {"rounds": 0},
        {"rounds": 21},
        {"system": "knockout"},
        {"starts_at": "2020-01-01T10:00:00Z"},
        {"starts_at": "9999-12-31T23:59:59-12:00"},
        {"starts_at": "2040-01-01T10:00:00"},
    ],
)
def test_a_bad_plan_is_refused(site, plan):
    assert site.client().post("/api/tournaments", **{"name": "Club"} | plan).status_code == 422


def test_an_unknown_tournament_is_not_found(site):
    for path in ("/api/tournaments/no%00", "/tournaments/none.csv", "/tournaments/none.ogn"):
        assert site.client().get(path).status_code == 404
    assert site.client().post("/api/tournaments/none/join").status_code == 404


def test_only_the_host_directs_and_a_start_needs_two(site):
    club = Club(site, 1)
    for other in (club.players["Pupil 0"], site.client()):
        for action, body in (
            ("start", {}),
            ("finish", {}),
            ("remove", {"name": "Pupil 0"}),
            ("entries", {"open": False}),
        ):
            assert refusal(club.post(action, other, **body)) == (403, "not_host")
    assert refusal(club.post("start")) == (409, "too_few_players")
    assert club.seen()["you"] == {"name": None, "state": None, "game": None, "is_host": True}
    assert club.seen(site.client())["you"] is None
    assert club.post("finish").json()["status"] == "aborted"


def test_names_are_unique_and_follow_their_players(site):
    club = Club(site, 0)
    assert [club.join(name) for name in ("Esi", "ESI", "Esi (2)")] == [
        "Esi",
        "ESI (2)",
        "Esi (2) (2)",
    ]
    site.http.post(f"{club.path}/join", headers=club.players["Esi"].headers).raise_for_status()
    club.join("Ɔsɛe", club.players["ESI (2)"])
    club.post("withdraw", club.players["Esi (2) (2)"])
    assert list(club.column("state")) == ["Esi", "Ɔsɛe"]


def test_a_round_robin_has_a_limit(site):
    club = Club(site, 20, system="round_robin")
    assert refusal(club.post("join", site.client())) == (409, "tournament_full")
    assert club.seen()["planned_rounds"] == 19


@pytest.mark.parametrize("system", ["swiss", "round_robin"])
def test_three_players_play_three_rounds_however_many_were_asked_for(site, system):
    club = Club(site, 3, system=system, rounds=9, manual=True)
    if system == "swiss":
        assert "only 3 of the 9 rounds" in club.seen()["notice"]["message"]
    for _round in range(3):
        seen = club.south_wins(club.start())
        assert seen["next_round_at"] is None
    assert (seen["status"], seen["planned_rounds"]) == ("finished", 3)
    assert sorted(boards[-1]["south"] for boards in seen["rounds"]) == sorted(club.players)
    assert sum(club.column("points").values()) == (6 if system == "swiss" else 3)
    assert refusal(club.post("start")) == (409, "tournament_over")


def test_many_starts_at_once_pair_one_round(site):
    club = Club(site, 4)
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(club.post, ["start"] * 4))
    assert {reply.status_code for reply in replies} <= {200, 409}
    assert [len(boards) for boards in club.seen()["rounds"]] == [2]
    assert refusal(club.post("start")) == (409, "round_in_play")


def test_a_tournament_starts_at_its_time_or_as_soon_after_as_two_have_joined(site):
    club = Club(site, 1, starts_at=(datetime.now(UTC) + timedelta(seconds=0.5)).isoformat())
    club.once(lambda seen: seen["notice"] and seen["notice"]["code"] == "too_few_players")
    late = club.join("Late")
    (board,) = club.once(lambda seen: seen["rounds"])["rounds"][0]
    mine = club.players[late].get(f"{club.path}/me").json()
    assert (mine["status"], mine["state"], mine["game"]) == ("playing", "active", board["game"])


def test_a_no_show_is_not_paired_until_they_return_and_a_latecomer_is(site):
    club = Club(site, 6, manual=True)
    missed, *others = club.start()
    club.sit(missed, "north")
    assert club.run_out_of_time(missed) == "north"
    club.join("Late")
    club.south_wins(others)
    assert club.column("state")[missed["south"]] == "absent"
    second = club.start()
    paired = {board[side] for board in second for side in ("south", "north")}
    assert paired == set(club.players) - {missed["south"]}
    club.post("join", club.players[missed["south"]])
    club.south_wins(second)
    assert any(missed["south"] in board.values() for board in club.start())


def test_those_who_leave_forfeit_and_a_round_that_cannot_be_paired_is_explained(site):
    club = Club(site, 4, manual=True)
    first, second = club.start()
    club.post("withdraw", club.players[first["south"]])
    seen = club.post("remove", name=second["north"]).json()
    assert [board["result"] for board in seen["rounds"][0]] == ["north", "south"]
    assert site.state(first["game"])["result"]["reason"] == "forfeit"
    assert refusal(club.post("join", club.players[second["north"]])) == (403, "removed")
    assert refusal(club.post("remove", name="Nobody")) == (404, "no_such_player")
    club.south_wins(club.start())
    seen = club.post("start").json()
    assert (seen["status"], seen["notice"]["code"]) == ("finished", "cannot_pair")
    assert sorted(club.column("state").values()) == ["active", "active", "removed", "withdrawn"]


def test_a_round_waits_for_the_absent_and_ends_the_tournament_if_they_stay_away(site):
    club = Club(site, 3)
    board, bye = club.start()
    club.post("withdraw", club.players[bye["south"]])
    club.sit(board, "north")
    club.run_out_of_time(board)
    club.once(lambda seen: seen["notice"]["code"] == "awaiting_absent")
    site.sql("UPDATE tournaments_tournament SET next_round_at = 1 WHERE id = ?", club.id)
    seen = club.once(lambda seen: seen["status"] == "finished")
    assert (seen["notice"]["code"], len(seen["rounds"])) == ("still_absent", 1)
    assert club.column("points")[board["north"]] == 1


def test_ending_early_keeps_the_games_that_are_over_and_stops_the_others(site):
    club = Club(site, 4)
    over, going = club.start()
    club.south_wins([over])
    final = club.post("finish").json()
    assert [board["result"] for board in final["rounds"][0]] == ["south", "unfinished"]
    assert site.state(going["game"])["status"] == "finished"
    assert [row["name"] for row in final["standings"] if row["points"]] == [over["south"]]
    assert refusal(club.post("join", site.client())) == (409, "tournament_over")


def test_closed_entries_keep_out_only_newcomers(site):
    club = Club(site, 3, manual=True)
    assert club.post("entries", open=False).json()["entries_open"] is False
    assert refusal(club.post("join", site.client())) == (403, "entries_closed")
    club.post("withdraw", club.players["Pupil 0"])
    club.join(client=club.players["Pupil 0"])
    board, _bye = club.start()
    club.run_out_of_time(board)
    club.join(client=club.players[board["south"]])
    club.post("entries", open=True)
    club.join("Late")
    assert club.column("state") == dict.fromkeys(club.players, "active") | {
        board["north"]: "absent"
    }


def test_of_many_who_want_the_last_place_the_refused_are_neither_renamed_nor_made(site):
    club = Club(site, 19, system="round_robin")
    guests = [site.client() for _guest in range(3)]
    for guest in guests:
        guest.create()
    [(newest,)] = site.sql("SELECT max(id) FROM players_player")
    with ThreadPoolExecutor(6) as pool:
        comers = [*guests, *(site.client() for _stranger in range(3))]
        replies = list(pool.map(lambda one: club.post("join", one, name=club.id), comers))
    assert sorted(reply.status_code for reply in replies) == [200, *[409] * 5]
    touched = "SELECT count(*) FROM players_player WHERE name = ? OR id > ?"
    assert site.sql(touched, club.id, newest) == [(1,)]


def test_the_standings_and_the_games_can_be_downloaded(site):
    club = Club(site, 0, name='The "Open"', rounds=1)
    for name in ("=1+1", "Ɔsɛe;@x"):
        club.join(name)
    (board,) = club.start()
    club.south_wins([board])
    sheet = site.http.get(f"/tournaments/{club.id}.csv").content
    assert sheet.startswith(b"\xef\xbb\xbfRank,Name,Points")
    _head, *rows = csv.reader(io.StringIO(sheet.decode()))
    assert {row[1] for row in rows} == {"'=1+1", "Ɔsɛe;'@x"}
    assert [(row[0], row[2]) for row in rows] == [("1", "1"), ("2", "0")]
    record = site.http.get(f"/tournaments/{club.id}.ogn").text
    for tag in (r'[Event "The \"Open\""]', '[Round "1"]', f'[South "{board["south"]}"]'):
        assert tag in record
    assert len(site.http.post("/api/imports", content=record).json()["games"]) == 1


def test_a_deleted_account_leaves_its_results_and_its_tournament_goes_on(site):
    member = signed_up(site)
    club = Club(site, 3, host=token_of(member), manual=True)
    club.join(client=club.host)
    boards = club.start()
    archive = ZipFile(io.BytesIO(member.get("/account/data.zip").content))
    assert all(
        club.id.encode() in archive.read(f"tournaments-{f}.jsonl") for f in ("entered", "hosted")
    )
    member.submit("/account/delete", password=PASSWORD)
    club.host = site.client()
    club.south_wins([board for board in boards if member.name not in board.values()])
    seen = club.once(lambda seen: len(seen["rounds"]) == 2)
    assert member.name not in str(seen)
    assert club.column("state")["Deleted player"] == "withdrawn"
    assert "Deleted player" not in str(seen["rounds"][1])


def test_a_guests_entry_moves_to_their_account(site):
    member, guest, club = signed_up(site), Browser(site), Club(site, 1)
    guest.get("/")
    guest.post(f"{club.path}/join", headers={"X-CSRFToken": guest.cookies["csrftoken"]})
    (board,) = club.start()
    log_in(guest, member.name)
    guest.submit("/account/guest-games", answer="move")
    you = member.get(club.path).json()["you"]
    assert (you["name"], you["game"]) == (member.name, board["game"])


def moved_to(member, guest):
    log_in(guest, member.name)
    guest.submit("/account/guest-games", answer="move")


def test_a_guests_hosting_moves_to_their_account(site):
    member, guest = signed_up(site), Browser(site)
    plan = {"clock": "none", "rules": "quick", "system": "round_robin", "pace": "manual"}
    path = guest.submit("/tournaments", name="Club", **plan).url.path
    guest.create(side="both")
    moved_to(member, guest)
    seen = member.get(f"/api{path}").json()
    assert (seen["host"], seen["you"]["is_host"]) == (member.name, True)


@pytest.mark.parametrize("first", ["guest", "member"])
def test_where_both_have_entered_the_entry_that_has_played_goes_on(site, first):
    people, club = {"member": signed_up(site), "guest": Browser(site)}, Club(site, 1)
    people["guest"].create(side="both")
    people[first].submit(f"/tournaments/{club.id}/join")
    (board,) = club.start()
    for person in people.values():
        person.submit(f"/tournaments/{club.id}/join")
    moved_to(people["member"], people["guest"])
    name = people["member"].name
    assert people["member"].get(club.path).json()["you"]["game"] == board["game"]
    assert club.column("state") == {"Pupil 0": "active", name: "active"}
