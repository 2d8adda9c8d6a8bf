"""The address of each page."""

from django.urls import path

from games.pages.views import (
    codes,
    editor,
    handoff,
    health,
    history,
    install,
    lessons,
    lists,
    match,
    picture,
    rules,
    seats,
    tournaments,
)

urlpatterns = [
    path("", lists.home, name="home"),
    path("live", lists.live_games, name="live_games"),
    path("rules", rules.rules_page, name="rules"),
    path("lessons", lessons.lessons_page, name="lessons"),
    path("position", editor.editor_page, name="editor"),
    path("code", codes.enter_code, name="enter_code"),
    path("handoff", handoff.make_link, name="handoff"),
    path("continue", handoff.arrive, name="arrive"),
    path("my-games", history.my_games, name="my_games"),
    path("my-games.ogn", history.export_my_games, name="export_my_games"),
    path("players/<str:name>", history.profile, name="profile"),
    path("players/<str:name>/games.ogn", history.export_profile, name="export_profile"),
    path("games", lists.recent_games, name="recent_games"),
    path("games/new", seats.new_match, name="new_match"),
    path("games/<slug:id>", match.match_page, name="match"),
    path("games/<slug:id>/review", match.review_tools),
    path("games/<slug:id>/join", seats.join, name="join"),
    path("games/<slug:id>.jpg", picture.match_picture, name="match_picture"),
    path("tournaments", tournaments.tournaments_page, name="tournaments"),
    path("tournaments/<slug:id>", tournaments.tournament_page, name="tournament"),
    path("manifest.webmanifest", install.manifest, name="manifest"),
    path("service-worker.js", install.service_worker),
    path("offline", install.offline, name="offline"),
    path("healthz", health.healthz),
    path("metrics", health.metrics),
]
