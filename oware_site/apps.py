from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "oware_site"

    def ready(self) -> None:
        from oware_site import wiring

        wiring.subscribe()
