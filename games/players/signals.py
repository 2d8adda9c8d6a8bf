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

player_merged = Signal()
"""Sent with `player` and `heir`, after the player's matches have become the heir's.

At a login, the player is a guest and the heir a member. When an account is deleted, the heir is
the nameless player who takes its seats, and should get nothing personal: check `heir.is_member`.
Matches between the two do not move. Work that was cut short is redone, so this may be sent twice.
"""

leaving = Signal()
"""Sent with `player`, once closed or about to be deleted: their matches are over, still theirs."""
