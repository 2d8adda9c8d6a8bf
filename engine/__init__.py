"""Oware itself: the board, the rules and the notation. Nothing here knows of Django."""
