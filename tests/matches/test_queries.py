"""What the lists ask of the database does not grow with its rows."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from engine.notation.fen import START_FEN
from games.explorer import jobs as explorer
from games.matches.models import Match, now
from games.players.models import Player
from games.watch import programme

PATHS = [
    *("/", "/live", "/games", "/games?cursor=9999999999999-z", "/my-games", "/players/Kofi"),
    "/my-games?opponent=Kofi&result=win&rules=quick&clock=none&since=2020-01-01",
    "/players/Kofi?opponent=Ama&cursor=9999999999999-z",
    *(f"/api/games?{query}" for query in ("status=playing", "status=finished", "player=Ama")),
]


@pytest.fixture
def add_matches(db, client, settings):
    """Adds some of every kind. The client is logged in as Ama, who plays Kofi."""
    settings.ALLOWED_HOSTS = ["testserver"]
    ama, kofi = (Player.objects.create(name=n, username=n.lower()) for n in ("Ama", "Kofi"))
    client.force_login(ama)
    over = {"status": "finished", "reason": "resignation", "winner": "south"}
    kinds = [
        {"origin": "friend", "south": ama, "north": kofi, **over},
        {"origin": "friend", "south": kofi, "north": ama, "status": "playing", "moves": "F"},
        {"origin": "import", "host": ama, "private": True, **over},
    ]

    def add(count):
        first = Match.objects.count()
        for number, kind in enumerate(kinds * count, start=first):
            moment = {"started_at": now() + number, "moved_at": now(), "active_at": now()}
            Match.objects.create(id=f"m{number}", rules="quick", start=START_FEN, **moment, **kind)

    return add


def queries_of(client, path):
    programme.forget()
    with CaptureQueriesContext(connection) as queries:
        assert client.get(path).status_code == 200
    return [query["sql"] for query in queries]


def test_a_page_takes_as_many_queries_for_many_matches_as_for_few(client, add_matches):
    add_matches(1)
    client.get("/")  # The day's first visit renews the session.
    few = {path: len(queries_of(client, path)) for path in PATHS}
    add_matches(30)
    assert {path: len(queries_of(client, path)) for path in PATHS} == few


def test_sqlite_never_reads_the_whole_table_of_matches(client, add_matches):
    add_matches(30)
    statements = [sql for path in PATHS for sql in queries_of(client, path)]
    with CaptureQueriesContext(connection) as queries:
        explorer.next_batch()
    steps = set()
    for sql in [*statements, queries[0]["sql"]]:
        with connection.cursor() as cursor:
            steps |= {row[-1] for row in cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall()}
    # The first page of recent matches is the head of their index.
    scans = {step.split()[-1] for step in steps if step.startswith("SCAN matches ")}
    assert scans == {"matches_recent"}
    assert "SCAN matches" not in steps
    used = {word for step in steps for word in step.split()}
    assert {"matches_active", "matches_of_host", "matches_unexplored"} <= used
    assert not [word for word in used if word.startswith("matches_host_id")]


def test_the_home_page_asks_little_of_the_database(client, add_matches):
    add_matches(3)
    client.get("/")
    assert len(queries_of(client, "/")) <= 10
    client.logout()
    assert queries_of(client, "/") == []
