from django.apps import AppConfig


class CoreConfig(AppConfig):
    name = "games.core"
    label = "codes"  # Its one table and its migrations are stored under this label.
