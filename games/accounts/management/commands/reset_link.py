"""`oware reset_link NAME`, for a site that sends no mail."""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from games.accounts import resets
from games.core.links import noted_address
from games.players.models import Player


class Command(BaseCommand):
    help = "Print a link with which a member can choose a new password, once, within a day."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument(
            "--site",
            default=noted_address(),
            help="the address at which the member reaches this site (default: the server's own)",
        )

    def handle(self, *, name: str, site: str, **options: Any) -> None:
        try:
            member = Player.objects.get_by_natural_key(name)
        except Player.DoesNotExist:
            raise CommandError(f"No member in {settings.DATA_DIR} is called {name}.") from None
        if not member.is_active:
            raise CommandError(f"The account of {name} is closed. Open it at /admin/ first.")
        self.stdout.write(site.rstrip("/") + resets.path_for(member))
