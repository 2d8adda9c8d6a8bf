"""What happens in the lobby. `oware_site/wiring.py` shows who listens."""

from django.dispatch import Signal

blocked = Signal()
"""Sent with `player`, once a block that they have made is committed."""
