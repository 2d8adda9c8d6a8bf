"""For the few queries that the busiest pages always make: the ORM writes their SQL only once.

It takes ten times as long to compose a query as the database takes to answer it.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Expression, Field, QuerySet


class Blank(Expression):
    """Stands for an argument while a query is composed. Compare a column with it, and no more."""

    def __init__(self, place: int) -> None:
        super().__init__(Field())
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


class Statement(NamedTuple):
    """As `Model.objects.raw` takes it."""

    sql: str
    parameters: list[Any]

    def rows(self) -> list[Any]:
        """Tuples, straight from the database."""
        with connection.cursor() as cursor:
            return list(cursor.execute(self.sql, self.parameters).fetchall())


def composed_once(compose: Callable[..., QuerySet[Any, Any]]) -> Callable[..., Statement]:
    """Decorates a function of blanks. Call the result with numbers or strings in their places."""

    @lru_cache
    def composed(blanks: int) -> tuple[str, tuple[Any, ...]]:
        return compose(*map(Blank, range(blanks))).query.sql_with_params()

    def filled_in(*values: int | str) -> Statement:
        sql, parameters = composed(len(values))
        return Statement(sql, [values[p.place] if isinstance(p, Blank) else p for p in parameters])

    return filled_in
