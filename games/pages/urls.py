"""The address of each page."""

from django.urls import path
from django.views.generic import TemplateView

from games.pages.views import health, lists, match, seats

urlpatterns = [
    path("", TemplateView.as_view(template_name="base.html"), name="home"),
    path("rules", TemplateView.as_view(template_name="base.html"), name="rules"),
    path("my-games", lists.my_games, name="my_games"),
    path("games", lists.recent_games, name="recent_games"),
    path("games/new", seats.new_match, name="new_match"),
    path("games/<slug:id>", match.match_page, name="match"),
    path("games/<slug:id>/join", seats.join, name="join"),
    path("healthz", health.healthz),
    path("metrics", health.metrics),
]
