"""What the lists ask of the database does not grow with its rows."""

import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from engine.notation.fen import START_FEN
from games.accounts.data_export import FILES
from games.core import json_lines
from games.explorer import jobs as explorer
from games.friends import people
from games.live import heartbeat
from games.lobby.models import Block
from games.matches.models import Match, now
from games.players.models import Player
from games.studies.models import Study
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


def ama_and_kofi():
    return Player.objects.get(name="Ama"), Player.objects.get(name="Kofi")


def stored(id, **columns):
    usual = {"origin": "friend", "status": "finished", "reason": "agreement", "rules": "quick"}
    moment = {"started_at": Match.objects.count(), "moved_at": now(), "ended_at": now()}
    return Match.objects.create(id=id, start=START_FEN, **usual | moment | columns)


def test_no_kind_of_row_on_the_home_page_takes_a_query_of_its_own(client, add_matches):
    add_matches(1)
    client.get("/")
    usual = len(queries_of(client, "/"))
    ama, kofi = ama_and_kofi()
    computer = Player.objects.get(computer_level=1)
    added = [
        stored("offer", south=ama, north=kofi, offer_kind="rematch", offer_by="north"),
        stored("asked", status="waiting", host=kofi, south=kofi, reserved_for=ama),
        stored("sent", status="waiting", host=ama, north=ama, reserved_for=kofi, clock_days=3),
        stored("relay", status="playing", origin="relay", host=ama),
        stored("computer", status="playing", origin="computer", south=ama, north=computer),
    ]
    assert len(queries_of(client, "/")) == usual
    page = client.get("/").text
    assert [match for match in added if f'id="row/games/{match.id}"' not in page] == []


def test_an_offer_from_a_closed_account_is_shown_nowhere(client, add_matches):
    ama, kofi = ama_and_kofi()
    stored("offer", south=ama, north=kofi, offer_kind="rematch", offer_by="north")
    for is_active in (True, False):
        Player.objects.filter(pk=kofi.pk).update(is_active=is_active)
        for path in ("/", "/my-games"):
            assert ("offers a rematch" in client.get(path).text) is is_active


def test_friends_are_found_behind_a_long_run_of_games_with_one(add_matches):
    run = people.MATCHES_AT_A_TIME + 1
    ama, kofi = ama_and_kofi()
    guests = [Player.objects.create(name=f"Guest {n}", is_active=n != 7) for n in range(9)]
    Block.objects.create(player=guests[5], blocked=ama)
    for number, friend in enumerate([*guests, *[kofi] * run]):
        south, north = (ama, friend) if number % 2 else (friend, ama)
        stored(f"m{number}", south=south, north=north)
    found = [(one.last.name, one.last.id, one.score.draws) for one in people.friends_of(ama)]
    assert found[0] == ("Kofi", f"m{8 + run}", run)
    assert found[1:] == [(f"Guest {n}", f"m{n}", 1) for n in (8, 6, 4, 3, 2)]


def test_the_data_download_reads_studies_in_batches(add_matches, django_assert_max_num_queries):
    add_matches(8)
    ama = Player.objects.get(name="Ama")
    for match in Match.objects.filter(status="finished"):
        Study.objects.create(author=ama, match=match, rules=match.rules, start=match.start)
    with django_assert_max_num_queries(3):
        assert b"".join(FILES["studies.ogn"](ama)).count(b"[Variant ") == 16


def test_the_data_download_has_each_match_once_across_its_pieces(add_matches, monkeypatch):
    monkeypatch.setattr(json_lines, "ROWS_AT_A_TIME", 2)
    add_matches(3)
    kofi = Player.objects.get(name="Kofi")
    lines = b"".join(FILES["matches.jsonl"](kofi)).splitlines()
    assert [json.loads(line)["id"] for line in lines] == ["m0", "m1", "m3", "m4", "m6", "m7"]


def test_giving_back_an_outage_reads_only_the_matches_with_a_deadline(add_matches):
    add_matches(1)
    with CaptureQueriesContext(connection) as queries:
        heartbeat.beat(after_restart=True)
    asked = [query["sql"] for query in queries if '"matches"' in query["sql"]]
    with connection.cursor() as cursor:
        plans = [str(cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall()) for sql in asked]
    assert plans
    assert [plan for plan in plans if "SCAN matches" in plan] == []


def test_a_match_is_found_with_its_players_as_the_orm_would_load_them(add_matches):
    add_matches(1)
    esi = Player.objects.create(name="Esi", is_active=False)
    Match.objects.filter(id="m1").update(north=None, reserved_for=esi, rated=True, south_series=0.5)

    def typed(row, names):
        return row and [(getattr(row, name), type(getattr(row, name))) for name in names]

    columns = [field.attname for field in Match._meta.concrete_fields]
    for expected in Match.objects.select_related("south", "north", "reserved_for"):
        with CaptureQueriesContext(connection) as queries:
            found = Match.find(expected.id)
            assert typed(found, columns) == typed(expected, columns)
            for seat in ("south", "north", "reserved_for"):
                shown = ["pk", "name", "is_member", "is_active", "computer_level"]
                assert typed(getattr(found, seat), shown) == typed(getattr(expected, seat), shown)
        assert len(queries) == 1
    assert Match.find("m1").reserved_for.created_at == esi.created_at
