"""The addresses of playing again, and of getting a seat back."""

from django.urls import path

from games.friends import views

urlpatterns = [
    path("games/<slug:id>/again", views.play_again, name="play_again"),
    path("games/<slug:id>/decline", views.decline, name="decline_invite"),
    path("games/<slug:id>/seat", views.seat, name="seat"),
    path("games/<slug:id>/seat/take", views.take_seat, name="take_seat"),
    path("games/<slug:id>/seat/back", views.take_seat_back, name="take_seat_back"),
]
