"""The addresses of records."""

from django.urls import path

from games.records import views

urlpatterns = [
    path("import", views.import_page, name="import_games"),
    path("games/<slug:id>.ogn", views.match_record, name="match_record"),
    path("games/<slug:id>/delete", views.delete_import, name="delete_import"),
]
