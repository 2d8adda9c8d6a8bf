"""What "Download all my data" is made of."""

from collections.abc import Callable, Iterator
from typing import Any

import msgspec
from django.db.models import QuerySet

from games.players.models import Player

ROWS_AT_A_TIME = 200

files: dict[str, Callable[[Player], Iterator[bytes]]] = {}
"""By file name. An app that keeps something of a player's adds a file when it is ready.

Its pieces are asked for one by one, perhaps each on another thread, so it holds no cursor open.
"""


def json_lines(rows: QuerySet[Any], *fields: str) -> Iterator[bytes]:
    """One JSON object for each row, oldest first."""
    rest = found = rows.order_by("pk").values("pk", *fields)
    while page := list(rest[:ROWS_AT_A_TIME]):
        rest = found.filter(pk__gt=page[-1]["pk"])
        yield msgspec.json.Encoder().encode_lines([{f: row[f] for f in fields} for row in page])
