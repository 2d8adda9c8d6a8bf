"""Fill a site's empty database with matches: `python -m benchmarks.seeding 1000000`.

The rows are made in SQL from a pool of real games. One member, Ama, has one match in fifty.
"""

import os
import random
import sys
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "oware_site.settings")
django.setup()

from django.db import connection, transaction
from django.test import Client

from benchmarks.history import LONG_GAME, MEMBERS, SHORT_GAME, session_key_of
from engine.game import Game, RuleSet
from engine.notation.fen import START_FEN
from games.explorer import jobs as explorer
from games.matches.models import Match, now
from games.matches.terms import DAY
from games.players.models import Player, Session, Token, digest_of
from tests.support.games import long_game

POOL = 997
YEARS = 3
FIRST_GUEST = len(MEMBERS) + 1


def random_game(dice: random.Random) -> Match:
    game = Game.new(dice.choice(list(RuleSet)))
    while game.outcome is None:
        game = game.play(dice.choice(game.legal()))
    return Match(
        rules=game.rule_set,
        start=START_FEN,
        moves=game.moves,
        reason=game.outcome.reason,
        winner=game.outcome.winner or "",
        south_score=game.outcome.score[0],
        north_score=game.outcome.score[1],
    )


def columns(count: int, guests: int) -> dict[str, str]:
    """Each column as SQL over `n`, the match's number, and `pool`, its game.

    The divisors are primes, so that no two traits go together. The oldest match has number 0.
    """
    imported, abandoned, one_device = "n % 101 = 1", "n % 19 = 2", "n % 97 = 3"
    # Kofi is Ama's rival. Esi met her once, in her first match.
    one = f"CASE WHEN n % 50 = 0 THEN 1 ELSE {FIRST_GUEST} + n * 7 % {guests} END"
    other = f"""CASE WHEN {one_device} THEN {one} WHEN n = 0 THEN 3 WHEN n % 550 = 0 THEN 2
                ELSE {FIRST_GUEST} + (n * 7 + 1 + n % 89) % {guests} END"""
    step = YEARS * 365 * DAY // count
    started = f"{now() - DAY - count * step} + n * {step}"

    def seat(first: str, second: str) -> str:
        return f"CASE WHEN {imported} THEN NULL WHEN n % 7 < 4 THEN {first} ELSE {second} END"

    def if_finished(value: str, otherwise: str) -> str:
        return f"CASE WHEN {abandoned} AND NOT {imported} THEN {otherwise} ELSE {value} END"

    return {
        "id": "CAST(100000000000 + n * 2654435761 % 899999999989 AS TEXT)",
        "status": if_finished("'finished'", "'playing'"),
        "origin": f"""CASE WHEN {imported} THEN 'import' WHEN {one_device} THEN 'one_device'
                      ELSE 'friend' END""",
        "private": f"({imported} OR n % 13 = 4)",
        "host_id": one,
        "south_id": seat(one, other),
        "north_id": seat(other, one),
        "south_name": f"CASE WHEN {imported} THEN 'Nana' ELSE '' END",
        "north_name": f"CASE WHEN {imported} THEN 'Opoku' ELSE '' END",
        "started_at": started,
        "moved_at": started,
        "rules": "pool.rules",
        "start": f"'{START_FEN}'",
        "moves": if_finished("pool.moves", "substr(pool.moves, 1, 5)"),
        "times": if_finished("pool.times", "substr(pool.times, 1, 25)"),
        "clock_initial": if_finished("CASE WHEN n % 3 = 1 THEN 180 END", "NULL"),
        "clock_increment": if_finished("CASE WHEN n % 3 = 1 THEN 2 END", "NULL"),
        "clock_days": "CASE WHEN n = 0 THEN 3 END",
        "reason": if_finished("pool.reason", "''"),
        "winner": if_finished("pool.winner", "''"),
        "south_score": if_finished("pool.south_score", "0"),
        "north_score": if_finished("pool.north_score", "0"),
        "explored": "TRUE",
    }


def numbers(count: int) -> str:
    return f"""(WITH RECURSIVE numbers(n) AS (
        SELECT CAST(0 AS BIGINT) UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < {count}
    ) SELECT n FROM numbers) AS numbers"""


def add_matches(count: int, guests: int, pool: list[Match]) -> None:
    cells = columns(count, guests)
    for field in Match._meta.concrete_fields:
        if field.has_default():
            cells.setdefault(str(field.column), repr(field.default))
    with connection.cursor() as cursor:
        cursor.execute("""CREATE TEMPORARY TABLE pool (
            place INTEGER PRIMARY KEY, rules TEXT, moves TEXT, times TEXT,
            reason TEXT, winner TEXT, south_score INTEGER, north_score INTEGER)""")
        for place, game in enumerate(pool):
            played: list[Any] = [place, game.rules, game.moves, "1500 " * len(game.moves)]
            result = [game.reason, game.winner, game.south_score, game.north_score]
            cursor.execute(f"INSERT INTO pool VALUES ({', '.join(['%s'] * 8)})", played + result)
        cursor.execute(f"""
            INSERT INTO matches ({", ".join(cells)}) SELECT {", ".join(cells.values())}
            FROM {numbers(count)} CROSS JOIN pool WHERE pool.place = n % {POOL}""")


def add_players(guests: int) -> None:
    for name in MEMBERS:
        member = Player.objects.create(name=name, username=name.lower())
        Token.objects.create(digest=digest_of(name), player=member)
        Client().force_login(member)
        Session.objects.filter(player=member).update(session_key=session_key_of(name))
    Player.objects.bulk_create(Player(name=f"Guest {number}") for number in range(guests))


def add_openings(count: int, pool: list[Match]) -> None:
    """The pool's own moves, among as many other rows as there are matches."""
    for first in range(0, POOL, explorer.AT_A_TIME):
        explorer.record([], explorer.counts_of(pool[first : first + explorer.AT_A_TIME]))
    with connection.cursor() as cursor:
        cursor.execute(f"""
            INSERT INTO opening_moves (rules, position, pit, south, draws, north)
            SELECT 'quick', '4-' || (1000000000 + n) || '-4-4-4-4-4-4-0-0-S', 'A', 1, 0, 0
            FROM {numbers(count)}""")


def add_long_and_short_games() -> None:
    moves = long_game(1999)
    moves += Game.new(RuleSet.ABAPA).after(moves).legal()[0]
    for id, plies in ((LONG_GAME, len(moves)), (SHORT_GAME, 60)):
        Match.objects.create(
            **{"id": id, "status": "finished", "origin": "friend", "private": True},
            **{"south_id": FIRST_GUEST, "north_id": FIRST_GUEST + 1, "reason": "agreement"},
            **{"rules": RuleSet.ABAPA, "start": START_FEN, "started_at": now(), "moved_at": now()},
            moves=moves[:plies],
            times="1500 " * plies,
        )


def seed(count: int) -> None:
    dice, guests = random.Random(0), max(100, count // 50)
    pool = [random_game(dice) for _ in range(POOL)]
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        # Nothing here need survive a crash, and the rows are known to be sound.
        if is_sqlite:
            for pragma in ("journal_mode=OFF", "synchronous=OFF", "cache_size=-1000000"):
                cursor.execute(f"PRAGMA {pragma}")
        else:
            cursor.execute("SET session_replication_role = replica")
            cursor.execute("SET maintenance_work_mem = '512MB'")
    with transaction.atomic():
        add_players(guests)
        add_openings(count, pool)
    # An index is built far sooner than it is filled row by row.
    with connection.schema_editor() as schema:
        for index in Match._meta.indexes:
            schema.remove_index(Match, index)
        add_matches(count, guests, pool)
        add_long_and_short_games()
        for index in Match._meta.indexes:
            schema.add_index(Match, index)
    if not is_sqlite:
        # As autovacuum would have, by the time that a site had grown so large.
        connection.cursor().execute("VACUUM ANALYZE")


if __name__ == "__main__":
    seed(int(sys.argv[1]))
