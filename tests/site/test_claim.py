"""A server's claim on PostgreSQL outlasts the connection that held it."""

import psycopg

from tests.support.services import shared_by_processes
from tests.support.site import eventually

CLAIMS = """FROM pg_locks JOIN pg_database ON pg_database.oid = database
            WHERE datname = current_database() AND locktype = 'advisory' AND objsubid = 2"""


def ask(site, statement):
    with psycopg.connect(site.environment["DATABASE_URL"]) as database:
        return database.execute(statement).fetchall()


def holders(site):
    return ask(site, f"SELECT pid {CLAIMS}")


def test_others_are_still_kept_out_after_postgresql_restarts(new_site, postgresql, redis):
    shared = shared_by_processes(postgresql, redis)
    site = new_site(**shared).start()
    postgresql.stop()
    postgresql.start()
    eventually(lambda: holders(site))
    for change, words in [
        ({"OWARE_SECRET_KEY": "another"}, "different secret key"),
        ({"REDIS_URL": ""}, "Another server"),
    ]:
        assert words in new_site(**shared | change).refusal_to_start()
    assert site.process.poll() is None


def test_a_server_stops_when_another_has_taken_its_place(new_site, postgresql):
    first = new_site(DATABASE_URL=postgresql.new_database()).start()
    with first.frozen():
        # Every connection, since it may have been frozen with the heartbeat's row locked.
        ask(
            first,
            """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
               WHERE datname = current_database() AND pid <> pg_backend_pid()""",
        )
        eventually(lambda: not holders(first))
        second = new_site(DATABASE_URL=first.environment["DATABASE_URL"]).start()
    assert first.process.wait(60) == 1
    assert "Oware has stopped" in first.log
    assert "Another server is already using this database" in first.log
    assert second.match()
