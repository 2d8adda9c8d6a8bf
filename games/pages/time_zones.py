"""The viewer's time zone, from a cookie that the lists' script sets."""

import re
from datetime import UTC, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.http import HttpRequest

_COOKIE = re.compile(r"([\w/+-]{0,64}):(-?[0-9]{1,3})", re.ASCII)


def time_zone_of(request: HttpRequest) -> tzinfo:
    """The cookie has a zone's name, and today's offset in minutes in case that is unknown here."""
    told = _COOKIE.fullmatch(request.COOKIES.get("time_zone", ""))
    if told is None:
        return UTC
    try:
        return ZoneInfo(told[1])
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return timezone(timedelta(minutes=int(told[2])))
