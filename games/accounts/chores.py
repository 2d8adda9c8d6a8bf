"""What the server does for accounts by itself."""

from django.utils import timezone

from games.accounts import seats, successions
from games.database import Threads
from games.live.jobs import Job
from games.players.models import Handoff, Session, StoredReply

# Not the readers: this work is long, and waits for rooms, which wait for them.
_thread = Threads("accounts", 1, patience_seconds=600)


def _clear_expired() -> None:
    now = timezone.now()
    for rows in (
        Session.objects.filter(expire_date__lt=now),
        Handoff.objects.filter(expires_at__lt=now),
        StoredReply.objects.filter(expires_at__lt=now),
    ):
        for batch in seats.batches(rows):
            batch.delete()


JOBS = [
    Job(lambda: _thread.run(successions.finish_abandoned), every_seconds=30),
    Job(lambda: _thread.run(_clear_expired), every_seconds=5 * 60),
]
