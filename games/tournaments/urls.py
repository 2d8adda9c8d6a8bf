"""The addresses of tournaments."""

from django.urls import path

from games.tournaments import downloads, views

urlpatterns = [
    path("tournaments", views.tournaments_page, name="tournaments"),
    path("tournaments/<slug:id>", views.tournament_page, name="tournament"),
    path("tournaments/<slug:id>/wall", views.wall_page, name="tournament_wall"),
    path("tournaments/<slug:id>/join", views.join, name="tournament_join"),
    path("tournaments/<slug:id>/withdraw", views.withdraw, name="tournament_withdraw"),
    path("tournaments/<slug:id>/start", views.start, name="tournament_start"),
    path("tournaments/<slug:id>/remove", views.remove, name="tournament_remove"),
    path("tournaments/<slug:id>/entries", views.entries, name="tournament_entries"),
    path("tournaments/<slug:id>/finish", views.finish, name="tournament_finish"),
    path("tournaments/<slug:id>/code", views.code, name="tournament_code"),
    path("tournaments/<slug:id>.csv", downloads.standings, name="tournament_standings"),
    path("tournaments/<slug:id>.ogn", downloads.games, name="tournament_games"),
]
