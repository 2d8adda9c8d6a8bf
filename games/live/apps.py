"""Keeps the names in unfinished matches up to date."""

from django.apps import AppConfig


class LiveConfig(AppConfig):
    name = "games.live"

    def ready(self) -> None:
        from games.live.seating import show_new_name
        from games.players.signals import renamed

        renamed.connect(show_new_name)
