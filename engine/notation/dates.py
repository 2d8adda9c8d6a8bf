"""The date of a record, of which the day, or the month and the day, may be unknown."""

import re
from datetime import date

from msgspec import Struct

from engine.errors import MalformedError

_PART = r"(?:[-./] ?(?:([0-9]{1,2})|\?\??))?"
_YEAR_FIRST = re.compile(r"([0-9]{4})" + 2 * _PART)


class Date(Struct, frozen=True):
    year: int
    month: int | None
    day: int | None

    def __str__(self) -> str:
        rest = ("??" if part is None else f"{part:02}" for part in (self.month, self.day))
        return ".".join([f"{self.year:04}", *rest])

    @property
    def earliest(self) -> date:
        return date(self.year, self.month or 1, self.day or 1)


def read_date(text: str) -> Date:
    """The year must come first, since 01/02/2024 is two different days."""
    found = _YEAR_FIRST.fullmatch(text)
    if found is None:
        raise MalformedError(f"{text[:20]!r} is not a year, a month and a day")
    month, day = (int(part or 0) or None for part in found.groups()[1:])
    known = Date(int(found[1]), month, day)
    try:
        _ = known.earliest
    except ValueError:
        raise MalformedError(f"{text!r} is not in the calendar") from None
    return known
