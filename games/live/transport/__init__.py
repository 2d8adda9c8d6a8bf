"""All that leans on the insides of Daphne, autobahn or Twisted, as subclasses.

The consumer works without this package, only more slowly. Each override says why it is there,
and tests/games/live/test_transport.py fails when a library changes under it.
"""
