"""Who shows what, and `publish`, which tells them that it has changed.

A topic is any name that a page and an app agree on, such as `lobby` or `tournament:ID`. Anyone may
subscribe, so a private topic has a secret id in its name. One that starts with `me:` is each
player's own. A process joins one group of the channel layer, in `bus`, and fans hints out here.
"""

import asyncio
import time
from functools import partial

from asgiref.sync import async_to_sync
from django.db import transaction
from django.dispatch import Signal
from msgspec import Struct

from games.core.sender import Frame, Sender
from games.live.bus import Hint, Hints
from games.live.room import rooms

SECONDS_APART = 1
PAGES_A_SECOND = 100
"""Each hint makes every page fetch, so the hints of a crowded topic are further apart."""
BURST_SECONDS = 2
"""A topic that has been quiet may run this far ahead of its pace."""

subscriptions_changed = Signal()
"""Sent on the event loop with `topic`, when a page here subscribes to it or leaves it."""


class Changed(Struct, tag="changed", omit_defaults=True):
    topic: str
    details: dict[str, str] | None = None


def frame_of(topic: str, details: dict[str, str] | None = None) -> Frame:
    frame = Frame(Changed(topic, details))
    frame.key = topic
    return frame


class Topic:
    """The sockets of this process that show one thing. Of the hints that wait, the last is sent."""

    def __init__(self) -> None:
        self.senders: set[Sender] = set()
        self._waiting: Hint | None = None
        self._busy_until = 0.0

    def tell(self, hint: Hint) -> None:
        earlier, self._waiting = self._waiting, hint
        if earlier is not None:
            return
        if (wait := self._busy_until - BURST_SECONDS - time.monotonic()) > 0:
            asyncio.get_running_loop().call_later(wait, self._send)
        else:
            self._send()

    def _send(self) -> None:
        assert self._waiting is not None
        frame, self._waiting = frame_of(self._waiting.topic, self._waiting.details), None
        pause = max(SECONDS_APART, len(self.senders) / PAGES_A_SECOND)
        self._busy_until = max(self._busy_until, time.monotonic()) + pause
        for sender in self.senders:
            sender.push(frame)


shown: dict[tuple[str, int | None], Topic] = {}
"""The topics that have a subscriber here, by name and, if it is a player's own, by player."""


def subscribe(sender: Sender, topic: str, player: int | None) -> None:
    shown.setdefault((topic, player), Topic()).senders.add(sender)
    subscriptions_changed.send(Topic, topic=topic)


def unsubscribe(sender: Sender, topic: str, player: int | None) -> None:
    senders = shown[topic, player].senders
    senders.remove(sender)
    if not senders:
        del shown[topic, player]
    subscriptions_changed.send(Topic, topic=topic)


def publish(*hints: Hint) -> None:
    """Tell the pages on every process. In a transaction, this happens when it commits."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        transaction.on_commit(partial(async_to_sync(rooms.announce), Hints(hints)))
    else:
        rooms.tell_everywhere(Hints(hints))


def deliver(hints: tuple[Hint, ...], **_signal: object) -> None:
    for hint in hints:
        if topic := shown.get((hint.topic, hint.player)):
            topic.tell(hint)
