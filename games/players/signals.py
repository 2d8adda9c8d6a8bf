"""What happens to players. `oware_site/wiring.py` shows who listens."""

from django.dispatch import Signal

name_typed = Signal()
"""Sent with `player`, before a guest takes a name that they typed. A receiver may refuse."""

renamed = Signal()
"""Sent with `player`."""

name_withdrawn = Signal()
"""Sent with `player`, after `renamed`, when the old name must not stay on any screen."""

revoked = Signal()
"""Sent with `player_id`, once some session or token of theirs has stopped working."""

matches_moved = Signal()
"""Sent with `guest` and `member`, after the guest's matches have become the member's.

Matches between the two stay with the guest. Work that was cut short is done again, so this may
be sent twice. It is also sent when an account is deleted: `guest` is then whoever is leaving, and
`member` the nameless player who takes their seats.
"""

leaving = Signal()
"""Sent with `player`, once closed or about to be deleted: their matches are over, still theirs."""
