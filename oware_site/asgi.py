"""The ASGI application: pages and static files over HTTP, and matches over WebSocket."""

import os
from collections.abc import Awaitable
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "oware_site.settings")
django.setup()

from games.live import background
from games.live.consumer import MatchConsumer
from oware_site.handler import PooledHandler
from oware_site.proxies import behind_proxies
from oware_site.static_files import with_static_files

pages = with_static_files(PooledHandler())


@behind_proxies
def application(scope: Any, receive: Any, send: Any) -> Awaitable[None]:
    """Not Channels' routers: each is a coroutine that every move would pass through twice."""
    # Daphne tells an application nothing of its start, so under `runserver` a request must.
    background.start()
    handle = MatchConsumer() if scope["type"] == "websocket" else pages
    return handle(scope, receive, send)
