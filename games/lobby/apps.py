"""Starts the clearing of old seeks, and has the lobby follow outages and accounts."""

from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "games.lobby"

    def ready(self) -> None:
        from games.live.heartbeat import outage_ended
        from games.live.jobs import jobs
        from games.live.rematches import rematch_asked
        from games.lobby import challenges, upkeep
        from games.players import belongings
        from games.players.signals import matches_moved

        jobs.append(upkeep.CLEARING)
        outage_ended.connect(upkeep.extend_seeks)
        rematch_asked.connect(challenges.forbid_rematch)
        matches_moved.connect(upkeep.follow_to_account)
        belongings.files["blocks.jsonl"] = upkeep.blocks_file
        belongings.files["seeks.jsonl"] = upkeep.seeks_file
