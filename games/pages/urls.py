"""The address of each page."""

from django.urls import path

from games.pages.views import health, lists, match, rules, seats

urlpatterns = [
    path("", lists.home, name="home"),
    path("live", lists.live_games, name="live_games"),
    path("rules", rules.rules_page, name="rules"),
    path("my-games", lists.my_games, name="my_games"),
    path("games", lists.recent_games, name="recent_games"),
    path("games/new", seats.new_match, name="new_match"),
    path("games/<slug:id>", match.match_page, name="match"),
    path("games/<slug:id>/join", seats.join, name="join"),
    path("healthz", health.healthz),
    path("metrics", health.metrics),
]
