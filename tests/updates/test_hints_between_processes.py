"""Hints cross from one process to another, and a page is not stranded without Redis."""

import asyncio

from games.live import bus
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


def test_a_lost_batch_and_a_silent_process_are_each_noticed_once(settings, monkeypatch):
    settings.CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
    here, there = bus.Bus(), bus.Bus()
    there.is_on = True

    async def suspicions():
        heard, found = asyncio.Queue(), []
        # No process listens yet, so this batch is lost.
        there.publish(bus.Hints(()))
        await there._publishing
        listening = asyncio.create_task(here.listen(lambda _process, news: heard.put_nowait(news)))
        for _batch in range(2):
            there.publish(bus.Hints(()))
            await asyncio.wait_for(heard.get(), 60)
            found.append(here.may_have_lost_news())
        monkeypatch.setattr(bus, "FORGET_AFTER", 0)
        found += [here.may_have_lost_news() for _look in range(2)]
        listening.cancel()
        return found

    assert asyncio.run(suspicions()) == [True, False, True, False]
