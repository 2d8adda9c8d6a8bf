"""`oware import FILE...`"""

import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection

from games.core.links import noted_address
from games.core.refusal import Refusal
from games.players.models import Player
from games.records.importing import MOST_BYTES, games_in, import_games
from games.records.models import Notes


class Command(BaseCommand):
    help = "Import games from files of OGN, or of bare moves, and print their links."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="- is standard input")
        parser.add_argument(
            "--owner",
            metavar="NAME",
            help="the member whose games they become (default: nobody; only the links find them)",
        )

    def handle(self, files: list[str], owner: str | None, **_options: Any) -> None:
        self._added = self._known = self._problems = 0
        try:
            if Notes._meta.db_table not in connection.introspection.table_names():
                call_command("migrate", interactive=False, verbosity=0)
            member = None if owner is None else _member(owner)
            for file in files:
                self._import(file, member)
        except OperationalError as problem:
            raise CommandError(f"The database failed: {problem}. Run this again.") from None

        self.stdout.write(f"Games added: {self._added}. Already there: {self._known}.")
        if self._added or self._known:
            self.stdout.write(_whereabouts(member))
        if self._problems:
            raise CommandError(f"Games or files that were not imported: {self._problems}.")

    def _import(self, file: str, owner: Player | None) -> None:
        try:
            report = import_games(games_in(_bytes_of(file)), owner)
        except OSError as problem:
            return self._complain(f"{file}: {problem.strerror}.")
        except Refusal as refusal:
            return self._complain(f"{file}: {refusal.explanation().message}")
        for kept in report.games:
            link = noted_address() + kept.match.get_absolute_url()
            again = "" if kept.is_new else " (already there)"
            self.stdout.write(f"{file}, game {kept.game}: {link}{again}")
        for notice in report.notices:
            self.stdout.write(f"{file}, game {notice.game}, notice: {notice.message}")
        for broken in report.problems:
            self._complain(f"{file}, game {broken.game}, not imported: {broken.message}")
        self._added += report.added
        self._known += report.known
        return None

    def _complain(self, line: str) -> None:
        self._problems += 1
        self.stderr.write(line)


def _member(name: str) -> Player:
    member = Player.objects.member_named(name)
    if member is None:
        raise CommandError(f"No member is called {name}. Sign up on the site first.")
    return member


def _bytes_of(file: str) -> bytes:
    """No more than it takes to see that a file is too large."""
    if file == "-":
        return sys.stdin.buffer.read(MOST_BYTES + 1)
    with Path(file).open("rb") as opened:
        return opened.read(MOST_BYTES + 1)


def _whereabouts(owner: Player | None) -> str:
    site = f"the site in {settings.DATA_DIR}" if connection.vendor == "sqlite" else "this site"
    if owner:
        return f"They are on {site}, under My games for {owner.name}."
    return (
        f"They are on {site}, but belong to nobody and are in no list: keep the links above. "
        "To list them for a member, run this again with --owner NAME."
    )
