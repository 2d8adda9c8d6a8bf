"""`oware backup FOLDER`"""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand
from django.template.defaultfilters import pluralize

from oware_site.server.backups import back_up


class Command(BaseCommand):
    help = "Copy the whole site, as it stands at one moment, to a new folder. Games can go on."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path)

    def handle(self, folder: Path, **_options: Any) -> str:
        games = back_up(folder)
        return (
            f"Backed up {games:,} game{pluralize(games)} to {folder}. "
            "It holds the site's secret key, so keep it private."
        )
