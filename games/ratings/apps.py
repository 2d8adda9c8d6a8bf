"""Has finished matches rated, and adds ratings to a player's own data."""

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class RatingsConfig(AppConfig):
    name = "games.ratings"

    def ready(self) -> None:
        from games.live.jobs import jobs
        from games.live.room import on_commit
        from games.players import belongings
        from games.players.signals import leaving
        from games.ratings import careers, endings, settling

        post_migrate.connect(endings.install_trigger, self)
        jobs.append(settling.JOB)
        on_commit.append(settling.notice)
        leaving.connect(settling.settle_all)
        belongings.files["ratings.jsonl"] = careers.ratings_file
        belongings.files["rating-changes.jsonl"] = careers.changes_file
