"""What happens to matches. `oware_site/wiring.py` shows who listens."""

from django.dispatch import Signal

matches_changed = Signal()
"""Sent on the event loop with `matches`, which this process has just committed.

Moves wait for its receivers, so each must be quick and must not use the database.
"""

finished_match_changed = Signal()
"""Sent with `before` and `after`, inside the transaction that changes a match after its end."""

room_visited = Signal()
"""Sent on the event loop with `match_id`, when a room has its first visitor."""

outage_ended = Signal()
"""Sent with `since` and `until`, inside the transaction that makes the heartbeat fresh again."""

computer_asked = Signal()
"""Sent before a match against the computer is made. A receiver may raise a refusal."""

rematch_asked = Signal()
"""Sent on a reader thread with the ids `player` and `opponent`. A receiver may raise a refusal."""
