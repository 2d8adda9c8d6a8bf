"""Every WebSocket address of the site."""

from typing import Any

from django.urls import re_path

from games.live.consumers import MatchConsumer
from games.updates.consumers import UpdatesConsumer
from games.watch.screen_socket import ScreenConsumer

match_socket: Any = MatchConsumer.as_asgi()
updates_socket: Any = UpdatesConsumer.as_asgi()
screen_socket: Any = ScreenConsumer.as_asgi()

websocket_urlpatterns = [
    re_path(r"^ws/games/(?P<id>\w+)/?$", match_socket),
    re_path(r"^ws/games/(?P<id>\w+)/board/?$", screen_socket),
    re_path(r"^ws/updates/?$", updates_socket),
    # Any other address is told that it names no match.
    re_path(r"", match_socket, {"id": ""}),
]
