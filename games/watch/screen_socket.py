"""The big screen's WebSocket. It sends states and commentary, and takes nothing but pings."""

from django.utils.translation import gettext_lazy as _

from games.core.refusal import Refusal
from games.live.consumers import MatchConsumer
from games.live.messages import Ping


class ScreenConsumer(MatchConsumer):
    is_screen = True

    def read(self, text: str | None) -> Ping:
        if isinstance(message := super().read(text), Ping):
            return message
        raise Refusal("read_only", _("The big screen only shows a game."), 403)
