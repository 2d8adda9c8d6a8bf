"""A slow reader skips states, but gets every chat line or else is hung up on."""

import asyncio
import json
import re
from contextlib import suppress

from games.core.sender import MOST_OWED, TOO_FAR_BEHIND, Frame, PlainSender
from games.live.audience import Audience, Visitor
from games.live.chat import Line
from games.live.consumers import Pong
from tests.live.test_faults import raw_socket


def line(id):
    return Frame(Line(id, "spectators", None, None, "Hello!"), is_skippable=False)


def read_by_a_sleeper(site, count, last_bytes):
    id, *_ = site.match(private=True)
    talker = site.guest().socket(id)
    with raw_socket(site, id) as sleeper:
        for number in range(count):
            talker.send("chat", text=f"#{number}#".ljust(400, "x"))
            talker.next("chat")
        sleeper.settimeout(10)
        read = b""
        # The server waits only a moment for its close frame to be read.
        with suppress(ConnectionResetError):
            while last_bytes not in read and (more := sleeper.recv(65536)):
                read += more
    return [int(number) for number in re.findall(rb'"#(\d+)#', read)]


def test_a_socket_that_reads_late_gets_every_line(server):
    assert read_by_a_sleeper(server, 180, b"#179#") == list(range(180))


def test_a_socket_that_is_too_far_behind_is_closed_and_never_shown_a_gap(server):
    numbers = read_by_a_sleeper(server, 400, b"\x88\x02" + TOO_FAR_BEHIND.to_bytes(2))
    assert numbers == list(range(len(numbers)))
    assert len(numbers) < MOST_OWED


def sent_by_a_plain_outlet(frames):
    events = []

    async def send(event):
        events.append(json.loads(event["text"]).get("id") if "text" in event else event["code"])

    async def push_all():
        sender = PlainSender(send)
        for frame in frames:
            sender.push(frame)
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    asyncio.run(push_all())
    return events


def test_a_plain_outlet_keeps_every_line_and_the_newest_of_the_rest():
    frames = [frame for id in range(150) for frame in (Frame(Pong()), line(id))]
    assert sent_by_a_plain_outlet(frames) == [None, *range(150)]


def test_a_plain_outlet_hangs_up_when_it_owes_too_much():
    events = sent_by_a_plain_outlet(map(line, range(1000)))
    assert events == [*range(MOST_OWED + 1), TOO_FAR_BEHIND]


class Notebook(list):
    push = hang_up = list.append


def told_to_a_crowd(frames):
    """What the last of 150 spectators gets, when all the frames come at once."""
    audience, crowd = Audience(), [Visitor(Notebook(), None, False, "", False) for _ in range(150)]

    async def tell():
        for frame in frames:
            audience.tell_crowd(frame, crowd)
        assert audience.is_behind
        for _ in range(2 * len(frames)):
            await asyncio.sleep(0)

    asyncio.run(tell())
    return crowd[-1].sender


def test_a_crowd_gets_every_line_of_a_burst_or_is_hung_up_on():
    frames = [line(id) for id in range(MOST_OWED + 2)]
    assert told_to_a_crowd(frames[:-1]) == frames[:-1]
    assert TOO_FAR_BEHIND in told_to_a_crowd(frames)
