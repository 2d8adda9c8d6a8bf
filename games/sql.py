"""Plain SQL, for the few queries that every new match and every new socket makes.

The ORM takes ten times as long to compose one of these as the database takes to run it, and it
holds the interpreter meanwhile.
"""

from functools import cache
from typing import Any

from django.db import connection, connections
from django.db.models import Field, Model


def first_row(statement: str, *values: Any) -> Any:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        rows = cursor.fetchall()
    return rows[0] if rows else None


def insert(row: Model) -> None:
    """As `row.save(force_insert=True)`, with no signals."""
    statement, fields = _insertion(type(row))
    database = connections["default"]
    values = [field.get_db_prep_save(field.pre_save(row, True), database) for field in fields]
    (row.pk,) = first_row(statement, *values)
    row._state.adding, row._state.db = False, "default"


@cache
def _insertion(model: type[Model]) -> tuple[str, "list[Field[Any, Any]]"]:
    meta = model._meta
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    columns, marks = ", ".join(f'"{f.column}"' for f in fields), ", ".join(["%s"] * len(fields))
    return (
        f"INSERT INTO {meta.db_table} ({columns}) VALUES ({marks}) RETURNING {meta.pk.column}",
        fields,
    )
