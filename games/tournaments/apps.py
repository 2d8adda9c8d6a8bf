"""Starts the director's job, and has tournaments follow outages and what happens to players."""

from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "games.tournaments"

    def ready(self) -> None:
        from games.live.heartbeat import outage_ended
        from games.live.jobs import jobs
        from games.live.room import on_commit
        from games.players import belongings, signals
        from games.tournaments import director, people

        jobs.append(director.JOB)
        on_commit.append(director.notice)
        outage_ended.connect(director.postpone_rounds)
        signals.renamed.connect(people.show_new_name)
        signals.matches_moved.connect(people.hand_over)
        signals.leaving.connect(people.leave)
        belongings.files["tournaments-entered.jsonl"] = people.entered
        belongings.files["tournaments-hosted.jsonl"] = people.hosted
