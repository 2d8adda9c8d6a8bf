"""What the server does for accounts by itself."""

from games.accounts import clearing, successions
from games.database import Threads
from games.live.jobs import Job

# Not the readers: this work is long, and waits for rooms, which wait for them.
_thread = Threads("accounts", 1, patience_seconds=600)

JOBS = [
    Job(lambda: _thread.run(successions.finish_abandoned), every_seconds=30),
    Job(lambda: _thread.run(clearing.clear_expired), every_seconds=5 * 60),
    Job(lambda: _thread.run(clearing.clear_unused), every_seconds=24 * 60 * 60),
]
