"""The addresses of short codes and of the scripts' translations."""

from django.conf import settings
from django.urls import path

from games.core import views

urlpatterns = [
    path("code", views.enter_code, name="enter_code"),
    path(f"words/{settings.LOCALE_VERSION}/<slug:language>.js", views.words, name="words"),
]
