"""The addresses of playing again."""

from django.urls import path

from games.friends import views

urlpatterns = [
    path("games/<slug:id>/again", views.play_again, name="play_again"),
    path("games/<slug:id>/decline", views.decline, name="decline_invite"),
]
