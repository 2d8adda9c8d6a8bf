"""Seats the computer in live play, and adds its jobs to the server's."""

from functools import partial

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class ComputerConfig(AppConfig):
    name = "games.computer"

    def ready(self) -> None:
        from games.computer import analyses, identity, opponent, pool, unanswered
        from games.live import presence, seating
        from games.live.jobs import jobs
        from games.live.room import on_commit

        post_migrate.connect(identity.enrol, self)
        for level in identity.PEOPLE:
            seating.computers[level] = partial(opponent.player_at, level)
        on_commit.append(opponent.notice)
        presence.on_first_arrival.append(opponent.look_at)
        jobs.extend([*unanswered.JOBS, analyses.JOB, pool.WARM_UP])
