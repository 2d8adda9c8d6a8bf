"""The addresses of Watch."""

from django.urls import path

from games.watch import screen, views

urlpatterns = [
    path("watch", views.watch, name="watch"),
    path("live", views.live_games, name="live_games"),
    path("live/best", views.best_live_game, name="best_live_game"),
    path("games/<slug:id>/board", screen.screen_page, name="screen"),
]
