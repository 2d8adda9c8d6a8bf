"""The addresses of the lobby's pages."""

from django.urls import path

from games.lobby import views

urlpatterns = [
    path("lobby", views.lobby, name="lobby"),
    path("lobby/open", views.open_seeks, name="open_seeks"),
    path("lobby/challenges", views.challenges_to_me, name="challenges"),
    path("lobby/blocks/<int:number>/undo", views.unblock, name="unblock"),
    path("seeks/new", views.new_seek, name="new_seek"),
    path("seeks/<slug:key>", views.waiting, name="seek"),
    path("seeks/<slug:key>/cancel", views.cancel, name="cancel_seek"),
    path("seeks/<slug:key>/again", views.seek_again, name="seek_again"),
    path("seeks/<slug:key>/computer", views.computer_instead, name="computer_instead"),
]
