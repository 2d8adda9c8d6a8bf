"""Sends the `revoked` signal whenever a session or a token is deleted."""

from typing import Any

from django.apps import AppConfig
from django.db import transaction
from django.db.models.signals import post_delete
from django.utils.translation import gettext_lazy as _

from games.players.signals import revoked


def _send_revoked(sender: type, instance: Any, **_signal: object) -> None:
    if player_id := instance.player_id:
        transaction.on_commit(lambda: revoked.send(sender, player_id=player_id))


class PlayersConfig(AppConfig):
    name = "games.players"
    verbose_name = _("Players")

    def ready(self) -> None:
        for model in ("Session", "Token"):
            post_delete.connect(_send_revoked, self.get_model(model))
