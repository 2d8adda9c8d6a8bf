"""Has imports follow a guest into an account."""

from django.apps import AppConfig


class RecordsConfig(AppConfig):
    name = "games.records"

    def ready(self) -> None:
        from games.players.signals import matches_moved
        from games.records.deletion import delete_duplicates

        matches_moved.connect(delete_duplicates)
