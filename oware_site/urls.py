"""Every address of the site."""

from django.conf import settings
from django.urls import include, path
from django.views.i18n import set_language

from games.api import OwareAPI
from games.codes.api import router as codes_router
from games.computer.api import router as computer_router
from games.history.api import router as history_router
from games.live.api import router as live_router
from games.lobby.api import router as lobby_router
from games.matches.api import router as matches_router
from games.pages.views.words import words
from games.players.api import router as players_router
from games.ratings.api import router as ratings_router
from games.records.api import router as records_router
from games.tournaments.api import router as tournaments_router

api = OwareAPI(title="Oware", description="Create, join, watch and review matches.")
api.add_router("", players_router)
api.add_router("", live_router)
api.add_router("", matches_router)
api.add_router("", codes_router)
api.add_router("", records_router)
api.add_router("", history_router)
api.add_router("", ratings_router)
api.add_router("", computer_router)
api.add_router("", lobby_router)
api.add_router("", tournaments_router)

urlpatterns = [
    path("api/", api.urls),
    path("", include("games.accounts.urls")),
    path("", include("games.pages.urls")),
    path("", include("games.ratings.urls")),
    path("", include("games.records.urls")),
    path("", include("games.tournaments.urls")),
    path("language", set_language, name="set_language"),
    path(f"words/{settings.LOCALE_VERSION}/<slug:language>.js", words, name="words"),
]

handler400 = "games.pages.views.errors.bad_request"
handler404 = "games.pages.views.errors.not_found"
