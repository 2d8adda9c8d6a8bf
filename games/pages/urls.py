"""The address of each page."""

from django.urls import path

from games.matches.terms import Origin
from games.pages.views import (
    analysis,
    editor,
    health,
    history,
    home,
    install,
    match,
    new_match,
    picture,
    public,
    share,
)

urlpatterns = [
    path("", home.home, name="home"),
    path("play/friend", new_match.options, {"kind": Origin.FRIEND}, "friend_options"),
    path("play/computer", new_match.options, {"kind": Origin.COMPUTER}, "computer_options"),
    path("play/one-device", new_match.options, {"kind": Origin.ONE_DEVICE}, "one_device_options"),
    path("play/first-move", new_match.first_move, name="first_move"),
    path("position", editor.editor_page, name="editor"),
    path("analysis", analysis.analysis_page, name="analysis"),
    path("my-games", history.my_games, name="my_games"),
    path("my-games.ogn", history.export_my_games, name="export_my_games"),
    path("players/<str:name>", history.profile, name="profile"),
    path("players/<str:name>/games.ogn", history.export_profile, name="export_profile"),
    path("games", public.recent_games, name="recent_games"),
    path("games/new", new_match.new_match, name="new_match"),
    path("games/<slug:id>", match.match_page, name="match"),
    path("games/<slug:id>/review", match.review_tools),
    path("games/<slug:id>/share", share.share_dialog),
    path("games/<slug:id>/join", match.join, name="join"),
    path("games/<slug:id>.jpg", picture.match_picture, name="match_picture"),
    path("manifest.webmanifest", install.manifest, name="manifest"),
    path("service-worker.js", install.service_worker),
    path("offline", install.offline, name="offline"),
    path("healthz", health.healthz),
    path("metrics", health.metrics),
]
