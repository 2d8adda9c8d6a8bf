"""The addresses of a tournament's downloads."""

from django.urls import path

from games.tournaments import downloads

urlpatterns = [
    path("tournaments/<slug:id>.csv", downloads.standings, name="tournament_standings"),
    path("tournaments/<slug:id>.ogn", downloads.games, name="tournament_games"),
]
