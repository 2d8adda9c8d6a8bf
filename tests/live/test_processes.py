"""One site on several processes, with real PostgreSQL and Redis."""

import psycopg

from tests.support.clients import Browser, play
from tests.support.services import shared_by_processes
from tests.support.site import eventually


def apart(processes, moves="", **terms):
    """A match whose players are on different processes."""
    id, *clients = processes[0].match(**terms)
    south, north = (
        client.socket(id, site) for client, site in zip(clients, processes, strict=True)
    )
    play(south, north, moves)
    return id, south, north


def test_moves_offers_chat_presence_and_flags_cross_processes(two_processes):
    id, south, north = apart(two_processes, "Ff")
    watcher = two_processes[1].client().socket(id)
    south.next("presence", south=True, north=True, spectators=1)
    south.send("chat", text="Hello!")
    assert north.next("chat")["text"] == "Hello!"
    north.send("offer", kind="takeback")
    south.state_with(offer={"kind": "takeback", "by": "north"})
    south.send("answer", kind="takeback", accept=True)
    assert north.next("state", ply=1) == south.next("state", ply=1)
    north.close()
    south.next("presence", north=False)
    assert "chat" not in [message["type"] for message in watcher.heard()]

    _, south, north = apart(two_processes, "Ff", clock={"initial": 1})
    assert south.state_with(status="finished") == north.state_with(status="finished")


def test_a_guests_cookie_and_invite_work_on_every_process(two_processes):
    first, second = (Browser(site) for site in two_processes)
    id = first.create(side="south")
    second.cookies = first.cookies
    socket = second.socket(id)
    two_processes[0].client().join(id)
    assert socket.seat == "south"
    assert socket.state_with(status="playing")


def test_moves_that_race_on_two_processes_are_played_once(two_processes):
    for _ in range(10):
        id, client, _ = two_processes[0].match()
        tabs = [client.socket(id, site) for site in two_processes]
        for tab, pit in zip(tabs, "AB", strict=True):
            tab.send("move", pit=pit, ply=0)
        heard = [message for tab in tabs for message in tab.heard()]
        assert [message["code"] for message in heard if message["type"] == "error"] == ["stale"]
        assert tabs[0].state_with(ply=1) == tabs[1].state_with(ply=1)


def test_a_killed_process_loses_nothing_and_its_players_are_seen_to_have_gone(two_processes):
    first, second = two_processes
    id, client, opponent = first.match()
    south, north = client.socket(id), opponent.socket(id, second)
    north.next("presence", south=True)
    play(south, north, "Ff")
    first.kill()
    north.next("presence", seconds=25, south=False)
    assert play(client.socket(id, second), north, "Be")["moves"] == "FfBe"


def test_no_board_goes_stale_while_redis_is_away(two_processes, redis):
    _, south, north = apart(two_processes, "Ff")
    redis.stop()
    play(south, north, "Be")
    redis.start()
    eventually(lambda: redis.listeners() == 2)
    south.send("chat", text="Back")
    assert north.next("chat")["text"] == "Back"


def test_play_resumes_when_postgresql_is_back(two_processes, postgresql):
    _, south, north = apart(two_processes, "Ff", clock={"initial": 3})
    postgresql.stop()
    try:
        south.send("move", pit="B", ply=2)
        assert south.next("error", seconds=5)["code"] == "unavailable"
        assert two_processes[0].http.get("/healthz").status_code == 503
        eventually(lambda: two_processes[1].log.count("failed in beat") > 15)
        assert north.heard() == []
    finally:
        postgresql.start()
    assert play(south, north, "Be")["status"] == "playing"
    assert all(site.http.get("/").is_success for site in two_processes for _ in range(10))


def test_a_database_that_hangs_is_given_up_on(two_processes):
    _, south, north = apart(two_processes, "Ff")
    with psycopg.connect(two_processes[0].environment["DATABASE_URL"]) as intruder:
        intruder.execute("LOCK TABLE matches IN EXCLUSIVE MODE")
        south.send("move", pit="B", ply=2)
        assert south.next("error", seconds=5)["code"] == "unavailable"
    assert play(south, north, "C")["moves"] == "FfC"


def test_set_ups_that_cannot_work_are_refused_with_the_remedy(new_site, postgresql, redis):
    shared = shared_by_processes(postgresql, redis)
    new_site(**shared).start()
    for change, words in [
        ({"OWARE_SECRET_KEY": ""}, "OWARE_SECRET_KEY"),
        ({"OWARE_SECRET_KEY": "another"}, "different secret key"),
        ({"REDIS_URL": ""}, "same REDIS_URL"),
        ({"DATABASE_URL": shared["DATABASE_URL"] + "_absent"}, "database cannot be used"),
    ]:
        assert words in new_site(**shared | change).refusal_to_start()

    alone = {"DATABASE_URL": postgresql.new_database()}
    new_site(**alone).start()
    assert "same REDIS_URL" in new_site(**alone).refusal_to_start()
