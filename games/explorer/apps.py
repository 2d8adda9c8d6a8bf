from django.apps import AppConfig


class ExplorerConfig(AppConfig):
    name = "games.explorer"
    label = "history"  # Its migrations are stored under this label.
