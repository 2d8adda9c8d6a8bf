"""Starts the director's job, and has tournaments follow what happens to players."""

from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "games.tournaments"

    def ready(self) -> None:
        from games.live.jobs import jobs
        from games.live.room import on_commit
        from games.players import belongings, signals
        from games.tournaments import director, people

        jobs.append(director.JOB)
        on_commit.append(director.notice)
        signals.renamed.connect(people.show_new_name)
        signals.matches_moved.connect(people.hand_over)
        signals.leaving.connect(people.leave)
        belongings.files["tournaments-entered.jsonl"] = people.entered
        belongings.files["tournaments-hosted.jsonl"] = people.hosted
