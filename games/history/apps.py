"""Adds this app's jobs to the server's."""

from django.apps import AppConfig


class HistoryConfig(AppConfig):
    name = "games.history"

    def ready(self) -> None:
        from games.history import explorer, resumed
        from games.live.jobs import Job, jobs
        from games.live.room import on_commit

        jobs.extend([Job(explorer.catch_up, 1), Job(resumed.write_notes, 1)])
        on_commit.append(resumed.notice)
