"""Every HTTP address of the site."""

from django.contrib import admin
from django.urls import include, path
from django.views.i18n import set_language

from games.core.api import OwareAPI

api = OwareAPI(title="Oware", description="Create, join, watch and review matches.")
api.add_router("", "games.players.api.router")
api.add_router("", "games.live.api.router")
api.add_router("", "games.matches.api.router")
api.add_router("", "games.records.api.router")
api.add_router("", "games.studies.api.router")
api.add_router("", "games.explorer.api.router")
api.add_router("", "games.ratings.api.router")
api.add_router("", "games.computer.api.router")
api.add_router("", "games.lobby.api.router")
api.add_router("", "games.friends.api.router")
api.add_router("", "games.tournaments.api.router")
api.add_router("", "games.relay.api.router")
api.add_router("", "games.push.api.router")
api.add_router("", "games.watch.api.router")

urlpatterns = [
    path("api/", api.urls),
    path("admin/", admin.site.urls),
    path("language", set_language, name="set_language"),
    path("", include("games.core.urls")),
    path("", include("games.pages.urls")),
    path("", include("games.accounts.urls")),
    path("", include("games.friends.urls")),
    path("", include("games.learn.urls")),
    path("", include("games.lobby.urls")),
    path("", include("games.ratings.urls")),
    path("", include("games.records.urls")),
    path("", include("games.relay.urls")),
    path("", include("games.studies.urls")),
    path("", include("games.tournaments.urls")),
    path("", include("games.watch.urls")),
]

handler400 = "games.core.errors.bad_request"
handler404 = "games.core.errors.not_found"
