"""The ASGI application: pages and static files over HTTP, and matches over WebSocket."""

import os
from typing import Any, cast

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "oware_site.settings")
django.setup()

from channels.routing import ProtocolTypeRouter, URLRouter
from django.urls import re_path

from games.live.background import with_background_work
from games.live.consumer import MatchConsumer
from oware_site.handler import PooledHandler
from oware_site.proxies import behind_proxies
from oware_site.static_files import with_static_files

# Any other address reaches the consumer too, which answers that there is no such match.
route: Any = re_path(r"^(?:ws/games/)?(?P<id>[\s\S]*?)/?$", cast(Any, MatchConsumer.as_asgi()))
sockets = URLRouter([route])
pages = behind_proxies(with_static_files(PooledHandler()))

application = with_background_work(ProtocolTypeRouter({"http": pages, "websocket": sockets}))
