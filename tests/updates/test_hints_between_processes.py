"""Hints cross from one process to another, and a page is not stranded without Redis."""

from tests.support.lobby import seek
from tests.support.tournaments import Club
from tests.support.updates import Updates


def test_a_round_and_its_moves_reach_a_page_on_another_process(two_processes):
    here, there = two_processes
    club = Club(here, 2, manual=True)
    page = Updates(club.players["Pupil 0"], "me:board", site=there)
    (board,) = club.start()
    page.next(details={"tournament": club.id, "game": board["game"]})
    page.ask("subscribe", topics=[f"board:{board['game']}", "me:games"])
    club.sit(board, "south").move("F")
    page.next(moves="F")
    page.next(topic="me:games")


def test_a_page_is_told_to_fetch_while_redis_is_down(two_processes, redis):
    here, there = two_processes
    redis.stop()
    page = Updates(there.client(), "lobby")
    seek(here.client())
    for _again in range(2):
        page.next(topic="lobby")
    assert len(there.client().get("/api/seeks").json()["seeks"]) == 1
    redis.start()
