"""The results of a first start, made once for a test run and copied for each new server."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from subprocess import CompletedProcess
from tempfile import TemporaryDirectory

from filelock import FileLock

from tests.support.forks import Fork
from tests.support.services import PostgreSQL
from tests.support.site import DATABASE, Site


def made_once(folder, make):
    """Have `make` fill a folder, unless another of pytest's processes has already done so."""
    with FileLock(folder.with_suffix(".lock")):
        if not (done := folder.with_suffix(".done")).exists():
            shutil.rmtree(folder, ignore_errors=True)
            make(folder)
            done.touch()
    return folder


def start_for_the_first_time(folder):
    site = Site(folder).start()
    site.stop()
    assert "Traceback" not in site.log, site.log
    site.sql("DELETE FROM live_heartbeat")  # Or each copy would begin with an outage.


def link_folders(template, data):
    """Share the static files and catalogues, which no server changes."""
    data.mkdir(mode=0o700, exist_ok=True)
    for folder in template.iterdir():
        if folder.is_dir() and not (link := data / folder.name).exists():
            link.symlink_to(folder)


def restore_database(template, data):
    """SQLite's own way to copy is safe while other connections are open."""
    with (
        closing(sqlite3.connect(template / DATABASE)) as source,
        closing(sqlite3.connect(data / DATABASE, timeout=60)) as target,
    ):
        source.backup(target)


def migrate_a_cluster(folder):
    with PostgreSQL() as server:
        site = Site(folder, DATABASE_URL=server.new_database(name=server.MIGRATED))
        site.command("migrate", check=True)
        server.copy_to(folder / "cluster")


class PreparedSite(Site):
    """A server that need not import libraries, collect static files or migrate SQLite."""

    def __init__(self, template, folder, *arguments, **environment):
        super().__init__(folder, *arguments, **environment)
        self._template = template

    def launch(self, command=("serve", "--port")):
        link_folders(self._template, self.data)
        if not (self.data / DATABASE).exists() and not self.environment.get("DATABASE_URL"):
            shutil.copy(self._template / DATABASE, self.data)
        (log := self.folder / "log").write_text("")
        arguments = *command, self.port, *self.arguments
        self.process = Fork(arguments, self.environment, self.folder, os.devnull, log, log)
        return self

    def command(self, *arguments, input="", check=False):
        link_folders(self._template, self.data)
        with TemporaryDirectory() as folder:
            stdin, stdout, stderr = (Path(folder, name) for name in ("in", "out", "errors"))
            stdin.write_text(input)
            fork = Fork(arguments, self.environment, self.folder, stdin, stdout, stderr)
            status = fork.wait(120)
            assert not (check and status), stderr.read_text()
            return CompletedProcess(fork.args, status, stdout.read_text(), stderr.read_text())
