"""Plain SQL, for the few queries that every new match and every new socket makes.

The ORM takes ten times as long to compose one of these as the database takes to run it, and it
holds the interpreter meanwhile.
"""

from functools import cache
from itertools import chain
from typing import Any

from django.db import connection, connections
from django.db.models import Field, Model, QuerySet


def first_row(statement: str, *values: Any) -> Any:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        rows = cursor.fetchall()
    return rows[0] if rows else None


def take_turn(lock: int, about: int = 0) -> None:
    """Until this transaction ends, others wait here. On SQLite, a transaction is alone already."""
    if connection.vendor == "postgresql":
        first_row("SELECT pg_advisory_xact_lock(%s, %s)", lock, about % 2**31)


def lock_in_order(rows: QuerySet[Any]) -> None:
    """Before a transaction changes several rows. If all lock in one order, none can deadlock."""
    list(rows.select_for_update(no_key=True, of=["self"]).order_by("pk").values_list("pk"))


def insert(row: Model) -> None:
    """As `row.save(force_insert=True)`, with no signals."""
    statement = f"{insertion(type(row))} RETURNING {row._meta.pk.column}"
    (row.pk,) = first_row(statement, *values_of(row))
    row._state.adding, row._state.db = False, "default"


def values_of(row: Model) -> list[Any]:
    """Most of the work of an insert, which can be done before a transaction begins."""
    database = connections["default"]
    return [f.get_db_prep_save(f.pre_save(row, True), database) for f in _fields(type(row))]


def insert_values(model: type[Model], rows: list[list[Any]]) -> None:
    """In one statement. After each, a thread must win the interpreter back from all the others."""
    if rows:
        with connection.cursor() as cursor:
            cursor.execute(insertion(model, rows=len(rows)), list(chain.from_iterable(rows)))


@cache
def _fields(model: type[Model]) -> "list[Field[Any, Any]]":
    return [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]


@cache
def insertion(model: type[Model], with_id: bool = False, rows: int = 1) -> str:
    fields = model._meta.concrete_fields if with_id else _fields(model)
    columns = [f'"{field.column}"' for field in fields]
    names, marks = ", ".join(columns), f"({', '.join(['%s'] * len(columns))})"
    return f"INSERT INTO {model._meta.db_table} ({names}) VALUES {', '.join([marks] * rows)}"
