"""The ASGI application: pages and static files over HTTP, and consumers over WebSocket."""

import os
from collections.abc import Awaitable
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "oware_site.settings")
django.setup()

from channels.routing import ProtocolTypeRouter, URLRouter

from games.players.consumers import PlayerAuthMiddleware
from games.watch.screen import without_credentials
from oware_site import wiring
from oware_site.routing import websocket_urlpatterns
from oware_site.server.handler import PooledHandler
from oware_site.server.proxies import behind_proxies
from oware_site.static_files import with_static_files

http = with_static_files(PooledHandler())
router = ProtocolTypeRouter(
    {
        "http": http,
        "websocket": PlayerAuthMiddleware(URLRouter(websocket_urlpatterns)),
    }
)


@behind_proxies
def application(scope: Any, receive: Any, send: Any) -> Awaitable[None]:
    # Daphne tells an application nothing of its start, so under `runserver` a request must.
    wiring.start_jobs()
    return router(without_credentials(scope), receive, send)
