"""The one way to change a relay: lock it, write, commit, and then tell everyone who watches."""

from collections.abc import Callable

import msgspec
from asgiref.sync import async_to_sync
from django.db import transaction

from games.live.bus import Commented
from games.live.room import rooms
from games.relay import messages
from games.relay.messages import Commentary
from games.relay.models import Relay

Change = Callable[[Relay], object]


def locked(id: str) -> Relay:
    """Call it inside a transaction. The match's own row stays free, for the next move."""
    return Relay.objects.select_for_update(of=["self"]).select_related("match").get(pk=id)


@transaction.atomic
def commit(id: str, change: Change, moves: str | None = None) -> Commentary:
    """`moves` names the position whose note is changed, if any is."""
    relay = locked(id)
    change(relay)
    relay.revision += 1
    relay.save()
    return messages.change(relay, moves)


def news_of(id: str, message: Commentary | messages.Missed) -> Commented:
    return Commented(id, message.revision, msgspec.json.encode(message))


def revise(id: str, change: Change, moves: str | None = None) -> Commentary:
    """`commit` and tell, from a thread that serves a request or a job."""
    commentary = commit(id, change, moves)
    transaction.on_commit(lambda: async_to_sync(rooms.announce)(news_of(id, commentary)))
    return commentary
