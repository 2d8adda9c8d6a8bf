"""The addresses of relaying a game."""

from django.urls import path

from games.relay import views

urlpatterns = [
    path("relay", views.new_relay, name="new_relay"),
    path("games/<slug:id>/desk", views.desk, name="relay_desk"),
    path("games/<slug:id>/commentate", views.commentate, name="commentate"),
]
