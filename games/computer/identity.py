"""Who the computer is: a player for each level, whose id is that level below zero."""

from django.contrib.auth.hashers import make_password
from django.db import connections

from engine.computer.levels import LEVELS
from engine.position import NORTH, SOUTH, Side
from games.live.match import LiveMatch, Person
from games.players.models import Player
from games.players.spelling import key_of

PEOPLE = {level: Person(-level, f"Computer level {level}") for level in LEVELS}


def enrol(using: str, **_signal: object) -> None:
    """As members, so that nobody takes their names, and closed, so that nobody logs in."""
    if Player._meta.db_table not in connections[using].introspection.table_names():
        return  # Only some other app was migrated.
    players = [
        Player(
            pk=person.id,
            name=person.name,
            username=key_of(person.name),
            password=make_password(None),
            is_active=False,
        )
        for person in PEOPLE.values()
    ]
    Player.objects.using(using).bulk_create(players, ignore_conflicts=True)


def side_in(match: LiveMatch) -> Side | None:
    for side, person in ((SOUTH, match.south), (NORTH, match.north)):
        if person and person.id < 0:
            return side
    return None


def level_in(match: LiveMatch) -> int:
    return -min(person.id for person in (match.south, match.north) if person)
