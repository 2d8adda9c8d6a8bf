"""The `oware` command: `serve`, or any Django command."""

import os
import sys

from django.core.management import execute_from_command_line

from oware_site import serve

USAGE = """\
usage: oware serve [options]   serve the site (see `oware serve --help`)
       oware COMMAND           run a Django command (see `oware help`)"""


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "oware_site.settings")
    match sys.argv[1:]:
        case [] | ["--help" | "-h"]:
            print(USAGE)
        case ["serve", *options]:
            serve.main(options)
        case _:
            execute_from_command_line()
