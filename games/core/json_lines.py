"""Rows as JSON lines, for "Download all my data"."""

from collections.abc import Iterator
from typing import Any

import msgspec
from django.db.models import QuerySet

ROWS_AT_A_TIME = 200


def json_lines(rows: QuerySet[Any], *fields: str) -> Iterator[bytes]:
    """One JSON object for each row, oldest first. It holds no cursor open between pieces."""
    rest = found = rows.order_by("pk").values("pk", *fields)
    while page := list(rest[:ROWS_AT_A_TIME]):
        rest = found.filter(pk__gt=page[-1]["pk"])
        yield msgspec.json.Encoder().encode_lines([{f: row[f] for f in fields} for row in page])
