"""The ASGI application: pages and static files over HTTP, and matches over WebSocket."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "oware_site.settings")
django.setup()

from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from django.urls import re_path  # noqa: E402

from games.live.background import with_background_work  # noqa: E402
from games.live.consumer import MatchConsumer  # noqa: E402
from oware_site.handler import PooledHandler  # noqa: E402
from oware_site.proxies import behind_proxies  # noqa: E402
from oware_site.static_files import with_static_files  # noqa: E402

# Any other address reaches the consumer too, which answers that there is no such match.
sockets = URLRouter([re_path(r"^(?:ws/games/)?(?P<id>.*?)/?$", MatchConsumer.as_asgi())])
pages = behind_proxies(with_static_files(PooledHandler()))

application = with_background_work(ProtocolTypeRouter({"http": pages, "websocket": sockets}))
