"""The addresses of Watch."""

from django.urls import path

from games.watch import views

urlpatterns = [
    path("watch", views.watch, name="watch"),
    path("live", views.live_games, name="live_games"),
    path("live/best", views.best_live_game, name="best_live_game"),
]
