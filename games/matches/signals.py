"""What happens to stored matches. `oware_site/wiring.py` shows who listens."""

from django.dispatch import Signal

match_found = Signal()
"""Sent with `match`, a row just read by its id. A receiver may set the names that it goes by."""
