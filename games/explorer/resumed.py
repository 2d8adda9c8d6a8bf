"""Note the old matches that are being played again, for the live list.

An index on the time of the last move would find them too, and would slow every move. A note that
is lost in a crash only keeps a match off that list until its next move.
"""

from django.db import transaction

from games.core.database import writer
from games.live.match import LiveMatch
from games.matches.lists import FRESH_FOR, LIVE_FOR
from games.matches.models import Resumed, now
from games.matches.terms import Millis

_unwritten: dict[str, Millis] = {}


def notice(matches: list[LiveMatch], **_signal: object) -> None:
    for match in matches:
        is_old = match.moved_at - match.started_at > FRESH_FOR
        if is_old and match.is_listed:
            _unwritten[match.id] = match.moved_at


async def write_notes() -> None:
    notes = [Resumed(match_id=id, moved_at=at) for id, at in sorted(_unwritten.items())]
    _unwritten.clear()
    if notes:
        await writer.run(_save, notes)


@transaction.atomic
def _save(notes: list[Resumed]) -> None:
    Resumed.notes.bulk_create(
        notes, update_conflicts=True, unique_fields=["match"], update_fields=["moved_at"]
    )
    stale = Resumed.notes.filter(moved_at__lt=now() - LIVE_FOR)
    Resumed.notes.filter(pk__in=stale.select_for_update(skip_locked=True).values("pk")).delete()
