"""`oware restore FOLDER`"""

import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from oware_site.data_folder import KEY_FILE, private_file
from oware_site.server.backups import restore


class Command(BaseCommand):
    help = "Fill a new site, on SQLite or PostgreSQL, from a folder that `oware backup` made."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path)

    def handle(self, folder: Path, **_options: Any) -> str:
        key = restore(folder)
        private_file(settings.DATA_DIR / KEY_FILE).write_text(key)
        if os.environ.get("OWARE_SECRET_KEY", key) != key:
            self.stderr.write(
                f"Set OWARE_SECRET_KEY to the key in {folder / KEY_FILE}, "
                "or everyone will be signed out and guests will lose their games."
            )
        return "Restored. Start the server."
