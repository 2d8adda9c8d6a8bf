"""Rows as JSON lines, for "Download all my data"."""

from collections.abc import Iterator
from typing import Any

import msgspec
from django.db.models import QuerySet

ROWS_AT_A_TIME = 200


def json_lines(rows: QuerySet[Any], *fields: str) -> Iterator[bytes]:
    """One JSON object for each row, by primary key. It holds no cursor open between pieces."""
    # The rows are chosen once. Otherwise the database would pass over them all for each piece.
    keys = list(rows.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(keys), ROWS_AT_A_TIME):
        page = rows.model.objects.filter(pk__in=keys[start : start + ROWS_AT_A_TIME])
        yield msgspec.json.Encoder().encode_lines(list(page.order_by("pk").values(*fields)))
