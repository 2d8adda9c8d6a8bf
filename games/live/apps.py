"""Has live play follow what happens to players: new names, and revoked sessions and tokens."""

from django.apps import AppConfig


class LiveConfig(AppConfig):
    name = "games.live"

    def ready(self) -> None:
        from games.live.chat import forbid_renaming
        from games.live.doorkeeper import doorkeeper
        from games.live.jobs import jobs
        from games.live.rooms import rooms
        from games.live.seating import show_new_name
        from games.players.renaming import name_typed
        from games.players.signals import renamed, revoked

        name_typed.connect(forbid_renaming)
        renamed.connect(show_new_name)
        revoked.connect(rooms.tell_of_revocation)
        jobs.extend(doorkeeper.jobs)
