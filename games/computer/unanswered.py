"""Find the matches that wait for the computer, whose news was lost with a process.

An index on whose turn it is would slow every move between people. So the matches begun lately are
read often, and the rest, nearly all abandoned, at the start and then seldom. Whoever opens an old
match wakes the computer too.
"""

import asyncio

from django.db import connection

from games.computer import identity, opponent
from games.computer.pool import pool
from games.core.database import background
from games.matches.models import now
from games.matches.terms import MINUTE, Millis

LATELY = 60 * MINUTE

_IDS = ", ".join(str(person.id) for person in identity.PEOPLE.values())
# A position's last letter is the side that moves first.
_IN_ONE_SEAT = """
    SELECT id FROM matches WHERE {seat}_id IN ({ids}) AND status = 'playing' AND started_at > %s
    AND (offer_kind <> '' OR (length(moves) %% 2 = 0) = (start LIKE '%%{letter}'))"""
QUERY = " UNION ALL ".join(
    _IN_ONE_SEAT.format(seat=seat, ids=_IDS, letter=letter)
    for seat, letter in (("south", "S"), ("north", "N"))
)


def begun_since(moment: Millis) -> list[str]:
    with connection.cursor() as cursor:
        cursor.execute(QUERY, [moment, moment])
        return [id for (id,) in cursor.fetchall()]


async def answer(age: Millis | None) -> None:
    for id in await background.run(begun_since, now() - age if age else 0):
        if not opponent.is_answering(id):
            opponent.look_at(id)
            await asyncio.sleep(0.01 * (1 + pool.waiting))  # A backlog must not crowd out play.
