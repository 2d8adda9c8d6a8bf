"""The addresses of the rules and the lessons."""

from django.urls import path

from games.learn import views

urlpatterns = [
    path("rules", views.rules_page, name="rules"),
    path("lessons", views.lessons_page, name="lessons"),
]
