"""`oware restore FOLDER`"""

import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand
from django.template.defaultfilters import pluralize

from oware_site.data_folder import KEY_FILE
from oware_site.server.backups import key_of, restore


class Command(BaseCommand):
    help = "Fill a new site, on SQLite or PostgreSQL, from a folder that `oware backup` made."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path)

    def handle(self, folder: Path, **_options: Any) -> str:
        games, key = restore(folder), key_of(folder)
        if os.environ.get("OWARE_SECRET_KEY", key) != key:
            self.stderr.write(
                f"Set OWARE_SECRET_KEY to the key in {folder / KEY_FILE}, "
                "or everyone will be signed out and guests will lose their games."
            )
        return f"Restored {games:,} game{pluralize(games)}. Start the server."
