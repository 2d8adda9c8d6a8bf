"""`runserver` serves a copy of static/, so it has to restart when a file there changes."""

from django.apps import AppConfig
from django.conf import settings
from django.utils.autoreload import BaseReloader, autoreload_started


def _watch_static_files(sender: BaseReloader, **_signal: object) -> None:
    for folder in settings.STATICFILES_DIRS:
        sender.watch_dir(folder, "**/*")


class PagesConfig(AppConfig):
    name = "games.pages"

    def ready(self) -> None:
        autoreload_started.connect(_watch_static_files)
