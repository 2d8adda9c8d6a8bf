"""The `oware` command: `serve`, or any Django command."""

import argparse
import os
import re
import sys
from io import TextIOWrapper

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError

from engine.computer import HAS_NUMBA
from games.core.full_disk import in_one_line
from oware_site.server import serve

USAGE = """\
usage: oware serve [options]   serve the site (see `oware serve --help`)
       oware backup FOLDER     copy the whole site to a new folder
       oware restore FOLDER    fill a new site from such a folder
       oware import FILE...    import games from OGN files
       oware createsuperuser   make an account that can moderate at /admin/
       oware reset_link NAME   print a link for a member who forgot their password
       oware engine            the computer player over UCI, on standard input and output
       oware COMMAND           run a Django command (see `oware help`)

Each takes --data-dir, the folder where the site's games are kept."""


def main() -> None:
    # Not every terminal can show every name or path, and on Windows no pipe can.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "oware_site.settings")
    # Settings are read before a Django command's own options are, so this one is taken here.
    parser = argparse.ArgumentParser("oware", add_help=False, allow_abbrev=False)
    parser.add_argument("--data-dir")
    shared, arguments = parser.parse_known_args()
    if shared.data_dir:
        os.environ["OWARE_DATA_DIR"] = shared.data_dir
    match arguments:
        case [] | ["--help" | "-h"]:
            print(USAGE)
        case ["serve", *options]:
            serve.main(options)
        case ["engine"] if not HAS_NUMBA:
            sys.exit("There is no computer player here, because Numba is not installed.")
        case ["engine"]:
            from engine.computer import uci  # It loads Numba, which the web process never does.

            uci.main()
        case _:
            _run_django(arguments)


def _run_django(arguments: list[str]) -> None:
    """Django gives a traceback for a bad setting, a full disk, or a database with no tables."""
    try:
        execute_from_command_line([sys.argv[0], *arguments])
    except (ImproperlyConfigured, OSError, DatabaseError) as problem:
        if "--traceback" in arguments:
            raise
        line = in_one_line(problem)
        if re.match(r'no such table|relation "\w+" does not exist', line):
            line = "There is no up-to-date site here. Check --data-dir, or run `oware serve` once."
        sys.exit(line)
