"""The store's SQL, for SQLite and for PostgreSQL.

Each statement takes all its rows as one JSON array. Python gives up its interpreter lock for
every statement and every row fetched, and has to win it back from a busy event loop each time.
"""

from collections.abc import Sequence
from functools import cache

import msgspec
from django.db import connection

from games.live.rows import Columns
from games.matches.models import Match, could_be_an_id
from games.refusal import no_such_match
from games.sql import first_row

_ROWS = {"sqlite": "json_each(%s)", "postgresql": "jsonb_array_elements(%s::jsonb)"}
_CELL = {"sqlite": "json_extract(new.value, '$[{}]')", "postgresql": "(new.value ->> {})::{}"}
_GATHER = {"sqlite": "group_concat(matches.id)", "postgresql": "string_agg(matches.id, ',')"}

_SELECT = f"""
    SELECT (SELECT name FROM players_player WHERE id = south_id),
           (SELECT name FROM players_player WHERE id = north_id),
           {", ".join(str(field.column) for field in Match._meta.concrete_fields)}
    FROM matches WHERE id = %s"""


def _cell(vendor: str, place: int, column: str) -> str:
    field = next(field for field in Match._meta.fields if field.column == column)
    return _CELL[vendor].format(place, field.db_type(connection))


@cache
def _update(vendor: str, columns: tuple[str, ...]) -> str:
    cells = [f"{column} = {_cell(vendor, 2 + n, column)}" for n, column in enumerate(columns)]
    return f"""
        UPDATE matches SET {", ".join(cells)} FROM {_ROWS[vendor]} AS new
        WHERE matches.id = {_cell(vendor, 0, "id")} AND version = {_cell(vendor, 1, "version")}"""


def select_row(id: str) -> tuple[Match, Sequence[str]]:
    """A match, and the names of South and North."""
    found = first_row(_SELECT, id) if could_be_an_id(id) else None
    if found is None:
        raise no_such_match()
    return Match(*found[2:]), found[:2]


def update_rows(rows: Sequence[tuple[str, int, Columns]]) -> bool:
    """Given each row's id, expected version and new columns: was every one as expected?"""
    if not rows:
        return True
    cells = [(id, version, *columns.values()) for id, version, columns in rows]
    with connection.cursor() as cursor:
        statement = _update(connection.vendor, tuple(rows[0][2]))
        cursor.execute(statement, [msgspec.json.encode(cells).decode()])
        return bool(cursor.rowcount == len(rows))


def newer_than(versions: Sequence[tuple[str, int]]) -> list[str]:
    """Given ids and versions, the ids of the rows that have moved on."""
    vendor = connection.vendor
    with connection.cursor() as cursor:
        cursor.execute(
            f"""SELECT {_GATHER[vendor]} FROM {_ROWS[vendor]} AS new CROSS JOIN matches
                WHERE matches.id = {_cell(vendor, 0, "id")}
                AND version > {_cell(vendor, 1, "version")}""",
            [msgspec.json.encode(versions).decode()],
        )
        (ids,) = cursor.fetchone()
    return ids.split(",") if ids else []
