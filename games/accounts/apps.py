"""Starts the chores, and keeps a name that was taken away off every screen."""

from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "games.accounts"

    def ready(self) -> None:
        from games.accounts import chores, seats
        from games.live.jobs import jobs
        from games.players.signals import name_withdrawn

        jobs.extend(chores.JOBS)
        name_withdrawn.connect(seats.show_name_in_ended)
