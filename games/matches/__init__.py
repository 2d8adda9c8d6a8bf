"""The stored match, and the lists that it appears in."""
