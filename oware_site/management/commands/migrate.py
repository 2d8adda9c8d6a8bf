"""`oware migrate`: Django's command, in one transaction.

Django commits most migrations before it records them, so after a full disk or a crash between the
two, every later attempt finds that the tables already exist. A failed upgrade here also leaves a
database that the earlier release can still serve.
"""

from typing import Any

from django.core.management.commands import migrate
from django.db import connections, transaction


class Command(migrate.Command):
    def handle(self, *arguments: Any, **options: Any) -> None:
        self._database = connections[options["database"]]
        # SQLite alters tables with foreign keys off, which cannot be set inside a transaction.
        with self._database.constraint_checks_disabled(), transaction.atomic(options["database"]):
            super().handle(*arguments, **options)

    def migration_progress_callback(self, action: str, *arguments: Any, **options: Any) -> None:
        # PostgreSQL will not alter a table that has checks deferred from an earlier migration.
        if action.endswith("apply_success") and self._database.vendor == "postgresql":
            self._database.check_constraints()
        super().migration_progress_callback(action, *arguments, **options)
