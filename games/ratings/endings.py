"""The trigger that writes an `Ending` in the very commit that finishes a rated match.

No crash can come between the two, and an ordinary move, which sets no status, never runs it.
"""

from django.db import connections

from games.ratings.models import Ending

_EVENT = """
    AFTER UPDATE OF status ON matches FOR EACH ROW
    WHEN (NEW.rated AND NEW.status = 'finished' AND OLD.status <> 'finished')"""
_NOTE = "INSERT INTO rating_endings (match_id) VALUES (NEW.id);"

_INSTALL = {
    "sqlite": f"CREATE TRIGGER IF NOT EXISTS note_ending {_EVENT} BEGIN {_NOTE} END",
    "postgresql": f"""
        DO $install$ BEGIN
            IF NOT EXISTS (
                SELECT FROM pg_trigger
                WHERE tgname = 'note_ending' AND tgrelid = 'matches'::regclass
            ) THEN
                CREATE OR REPLACE FUNCTION note_ending() RETURNS trigger LANGUAGE plpgsql
                    AS $$ BEGIN {_NOTE} RETURN NULL; END $$;
                CREATE TRIGGER note_ending {_EVENT} EXECUTE FUNCTION note_ending();
            END IF;
        END $install$""",
}


def install_trigger(using: str, **_signal: object) -> None:
    """After every migration, since SQLite loses a table's triggers when Django alters it."""
    connection = connections[using]
    if Ending._meta.db_table in connection.introspection.table_names():
        with connection.cursor() as cursor:
            cursor.execute(_INSTALL[connection.vendor])
