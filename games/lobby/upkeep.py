"""Keeping and ending seeks, and what an outage or a change of account does to the lobby."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import F, Q, Value
from django.db.models.functions import Least

from games.core.database import background, writer
from games.core.json_lines import json_lines
from games.live.heartbeat import judging_time
from games.lobby.models import LONGEST_SILENCE, Block, Fate, Seek
from games.lobby.pairing import change, one_at_a_time
from games.lobby.seeks import resume
from games.matches.models import clock_columns, now
from games.matches.terms import MINUTE, Millis
from games.players.models import Player
from games.updates.consumers import attended

KEPT_FOR = 60 * MINUTE
"""A phone that slept while its seek was paired still finds its way to the match."""
AT_A_TIME = 200

_shown: set[str] = set()
"""The keys of the seeks whose waiting pages were awake on this process, at the last look."""


def is_about_a_seek(topic: str, **_signal: object) -> bool:
    return topic.startswith("seek:")


async def tend_seeks() -> None:
    """Keep the seeks that pages show, pause those whose page has gone, and end the lapsed."""
    global _shown
    before, _shown = _shown, attended("seek:")
    await background.run(_tend, _shown, before - _shown)


def _tend(shown: set[str], gone: set[str]) -> None:
    open_seeks = Seek.objects.filter(fate=Fate.OPEN)
    if not (keys := set(open_seeks.values_list("key", flat=True))):
        return
    with one_at_a_time():
        change(open_seeks.exclude(pk__in=Seek.waiting()), fate=Fate.ENDED)
        change(open_seeks.filter(key__in=gone & keys), is_paused=True)
        kept = open_seeks.filter(key__in=shown & keys)
        kept.update(heard_at=now())
        for seek in kept.filter(is_paused=True):
            resume(seek)


def _clear_some() -> int:
    old = Seek.objects.filter(fate__in=list(Fate), heard_at__lt=judging_time() - KEPT_FOR)
    if numbers := list(old.values_list("pk", flat=True)[:AT_A_TIME]):
        with transaction.atomic():
            Seek.objects.filter(pk__in=numbers).delete()
    return len(numbers)


async def clear_old_seeks() -> None:
    while await writer.run(_clear_some) == AT_A_TIME:
        pass


def extend_seeks(since: Millis, until: Millis, **_signal: object) -> None:
    """After an outage, silence is counted afresh, and a challenge has the time that it had left."""
    with one_at_a_time():
        heard = Seek.objects.filter(fate__in=list(Fate), heard_at__gt=since - LONGEST_SILENCE)
        challenges = heard.filter(fate=Fate.OPEN).exclude(challenged=None)
        challenges.update(made_at=Least(F("made_at") + (until - since), Value(until)))
        heard.update(heard_at=until)


def end_seeks(player: Player, **_signal: object) -> None:
    with one_at_a_time():
        change(Seek.objects.filter(player=player, fate=Fate.OPEN), fate=Fate.ENDED)


def follow_to_account(player: Player, heir: Player, **_signal: object) -> None:
    """A block on a guest, or by one, follows them to their account."""
    with one_at_a_time():
        end_seeks(player)
        if heir.is_member:
            for block in Block.objects.filter(blocked=player).exclude(player=heir):
                Block.objects.get_or_create(player_id=block.player_id, blocked=heir)
            for block in Block.objects.filter(player=player).exclude(blocked=heir):
                Block.objects.get_or_create(player=heir, blocked_id=block.blocked_id)
            Block.objects.filter(Q(blocked=player) | Q(player=player)).delete()


def blocks_file(player: Player) -> Iterator[bytes]:
    return json_lines(Block.objects.filter(player=player), "blocked__name")


def seeks_file(player: Player) -> Iterator[bytes]:
    facts = ("challenged__name", "rules", *clock_columns(None), "rated", "made_at", "game")
    return json_lines(Seek.objects.filter(player=player), *facts)
