"""A page's one socket for updates. The page names the topics that it shows."""

import asyncio
import time
from typing import Annotated

import msgspec
from django.conf import settings
from msgspec import Meta, Struct

from games.core.refusal import Refusal
from games.core.sender import Frame, Sender
from games.live.audience import Visitor
from games.live.consumers import MOST_FRAMES, PONG, WINDOW_SECONDS
from games.live.messages import unreadable
from games.live.room import Room, rooms
from games.matches.terms import Millis
from games.players.consumers import PlayerConsumer
from games.updates import topics

MOST_TOPICS = 120
ANSWER_WITHIN_SECONDS = 7

Name = Annotated[str, Meta(pattern=r"\A[a-z-]{1,20}(:[\w-]{1,32})?\Z")]


class Subscribe(Struct, tag="subscribe"):
    topics: Annotated[list[Name], Meta(max_length=MOST_TOPICS)]


class Ping(Struct, tag="ping", omit_defaults=True):
    hidden: bool | None = None


PING = Frame(Ping())
_decode = msgspec.json.Decoder(Subscribe | Ping).decode
_consumers: dict[Sender, "UpdatesConsumer"] = {}


def attended(prefix: str) -> set[str]:
    """What follows `prefix` in the topics of pages that are awake. Call it every few seconds.

    It pings them, since a sleeping phone keeps its socket, and a hidden tab's timers barely run.
    """
    found, since = set(), time.monotonic() - ANSWER_WITHIN_SECONDS
    for (name, _player), topic in topics.shown.items():
        for sender in topic.senders if name.startswith(prefix) else ():
            sender.push(PING)
            if _consumers[sender].heard_at > since:
                found.add(name.removeprefix(prefix))
    return found


def looks_at(name: str, player: int) -> list[Millis | None]:
    """The `looked_at` of each socket here that shows a topic of that player's."""
    topic = topics.shown.get((name, player))
    return [_consumers[sender].visitor.looked_at for sender in topic.senders] if topic else []


class UpdatesConsumer(PlayerConsumer):
    heard_at = 0.0

    def __init__(self) -> None:
        self.subscriptions: dict[str, Room | None] = {}

    async def connect(self) -> None:
        self.visitor = Visitor(self.sender, None, glancing=True, address="", is_member=False)
        _consumers[self.sender] = self
        self.sender.push(PING)

    async def disconnect(self, code: int) -> None:
        for topic in list(self.subscriptions):
            self.leave(topic)
        _consumers.pop(self.sender, None)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        self.heard_at = time.monotonic()
        try:
            if isinstance(message := _decode(text_data or ""), Subscribe):
                await self.show_only(message.topics)
            else:
                self.visitor.note_look(message.hidden)
            self.sender.push(PONG)
        except (msgspec.DecodeError, RecursionError) as problem:
            self.refuse(unreadable(problem))
        if settings.RATE_LIMITS:
            await asyncio.sleep(WINDOW_SECONDS / MOST_FRAMES)

    async def show_only(self, wanted: list[str]) -> None:
        for topic in self.subscriptions.keys() - wanted:
            self.leave(topic)
        for topic in wanted:
            try:
                if topic not in self.subscriptions:
                    await self.join(topic)
            except Refusal as refusal:
                self.refuse(refusal, ref=topic)

    async def join(self, topic: str) -> None:
        """It is told of at once, since it may have changed after the page was drawn."""
        if topic.startswith("board:"):
            room = self.subscriptions[topic] = await rooms.hold(topic.removeprefix("board:"))
            room.add_small_board(self.visitor)
        else:
            self.subscriptions[topic] = None
            topics.subscribe(self.sender, topic, self.owner_of(topic))
            self.sender.push(topics.frame_of(topic))

    def leave(self, topic: str) -> None:
        if room := self.subscriptions.pop(topic):
            room.dismiss(self.visitor)
            rooms.release(room)
        else:
            topics.unsubscribe(self.sender, topic, self.owner_of(topic))

    def owner_of(self, topic: str) -> int | None:
        return self.scope["user"].pk if topic.startswith("me:") else None
