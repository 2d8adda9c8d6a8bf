"""What the updates socket tells a page, and whom it does not tell."""

import asyncio
import json

import pytest
from django.db import transaction

from games.live.bus import Hint
from games.live.room import rooms
from games.updates import topics
from tests.support.clients import play, table
from tests.support.lobby import age, cancel, seek
from tests.support.members import signed_up
from tests.support.site import eventually
from tests.support.tournaments import Club
from tests.support.updates import Updates


class Recorder(list):
    def push(self, frame):
        self.append(json.loads(frame.payload))

    __hash__ = object.__hash__


def test_a_hint_waits_for_its_commit_and_is_dropped_with_a_rollback(transactional_db):
    topics.subscribe(page := Recorder(), "news", None)
    with transaction.atomic():
        topics.publish(Hint("news", details={"about": "nothing"}))
        transaction.set_rollback(True)
    with transaction.atomic():
        topics.publish(Hint("news"))
        assert page == []
    topics.unsubscribe(page, "news", None)
    assert page == [{"type": "changed", "topic": "news"}]


def test_a_busy_topic_sends_its_first_hints_at_once_and_then_only_its_last():
    async def hints():
        topic = topics.Topic()
        topic.senders.add(page := Recorder())
        for number in range(100):
            topic.tell(Hint("news", details={"number": str(number)}))
        at_once = len(page)
        async with asyncio.timeout(60):
            while len(page) == at_once:  # noqa: ASYNC110
                await asyncio.sleep(0.02)
        return at_once, [hint["details"]["number"] for hint in page]

    assert asyncio.run(hints()) == (3, ["0", "1", "2", "99"])


def test_a_subscription_begins_with_a_hint_and_the_next_one_replaces_it(site):
    page = Updates(site.client(), "lobby")
    assert page.first == [{"type": "changed", "topic": "lobby"}]
    assert page.ask("subscribe", topics=["lobby"]) == []
    assert page.ask("subscribe", topics=["live"]) == [{"type": "changed", "topic": "live"}]
    cancel(ama := site.guest(), seek(ama))
    assert page.ask("ping") == []


def test_the_lobby_hears_of_a_seek_and_of_its_lapse(site):
    page = Updates(site.client(), "lobby")
    waiting = seek(site.client())
    page.next(topic="lobby")
    age(site, waiting, seconds=15)
    page.next(topic="lobby")
    assert site.client().get("/api/seeks").json()["seeks"] == []


def test_only_the_challenged_member_hears_of_a_challenge(site):
    member, ama = signed_up(site), site.client()
    theirs = Updates(member, "me:challenges")
    others = [Updates(who, "me:challenges", "lobby") for who in (site.guest(), site.client())]
    sent = ama.post("/api/challenges", player=member.name).json()
    theirs.next(topic="me:challenges")
    cancel(ama, sent)
    theirs.next(topic="me:challenges")
    assert [page.ask("ping") for page in others] == [[], []]


def test_a_player_hears_of_a_move_in_their_own_match_alone(site):
    id, south, north = site.match()
    south.socket(id).move("F")
    own, strangers = Updates(south, "me:games"), Updates(site.guest(), "me:games", "live")
    north.socket(id).move("f")
    own.next(topic="me:games")
    assert strangers.ask("ping") == []


def test_the_live_list_hears_of_public_starts_first_moves_ends_and_returns(site):
    page = Updates(site.client(), "live")
    table(site, "Ff", private=True)
    assert page.ask("ping") == []
    id, south, north = table(site)
    page.next(topic="live")
    play(south, north, "Ff")
    page.next(topic="live")
    pause = "UPDATE matches SET moved_at = moved_at - 3600000, version = version + 1 WHERE id = ?"
    site.sql(pause, id)
    for socket in (south, north):
        socket.next("state")
    assert page.ask("ping") == []
    play(south, north, "A")
    page.next(topic="live")
    north.send("resign")
    page.next(topic="live")


def test_one_socket_shows_several_boards_and_is_no_spectator(site):
    (one, south, north), (other, *_) = table(site), table(site, "F", private=True)
    page = Updates(site.client(), f"board:{one}", "board:nowhere", f"board:{other}")
    assert [each.get("moves", each.get("ref")) for each in page.first] == ["", "board:nowhere", "F"]
    play(south, north, "A")
    assert page.next(id=one)["moves"] == "A"
    assert site.client().socket(one).next("presence")["spectators"] == 1


def test_a_closed_socket_holds_no_room_and_no_topic(site):
    id, *_ = site.match()
    page = Updates(site.client(), f"board:{id}", "news")
    assert id in [room.id for room in rooms]
    assert ("news", None) in topics.shown
    page.close()
    eventually(lambda: id not in [room.id for room in rooms] and ("news", None) not in topics.shown)


def test_a_round_calls_each_player_to_their_own_board(site):
    club = Club(site, 4, manual=True)
    topic = f"tournament:{club.id}"
    pages = {name: Updates(who, "me:board", topic) for name, who in club.players.items()}
    for board in club.start():
        for page in (pages[board["south"]], pages[board["north"]]):
            assert page.next(type="changed")["details"] == {
                "tournament": club.id,
                "game": board["game"],
            }
            assert page.next(type="changed")["topic"] == topic


@pytest.mark.parametrize(
    "frame",
    [
        "{",
        b"{}",
        '{"type": "move"}',
        '{"type": "subscribe", "topics": ["no spaces"]}',
        json.dumps({"type": "subscribe", "topics": ["lobby"] * 121}),
    ],
)
def test_a_bad_message_is_explained_and_changes_nothing(site, frame):
    page = Updates(site.client(), "live")
    page.connection.send(frame)
    assert page.next(type="error")["code"] == "malformed"
    assert page.ask("subscribe", topics=["live"]) == []
