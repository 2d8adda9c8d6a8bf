"""The results of a first start, made once for a test run and copied for each new server."""

import shutil

from filelock import FileLock

from tests.support.services import PostgreSQL
from tests.support.site import Site

DATABASE = "oware.sqlite3"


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


def migrate_a_cluster(folder):
    with PostgreSQL() as server:
        site = Site(folder, DATABASE_URL=server.new_database(name=server.MIGRATED))
        site.command("migrate", check=True)
        server.copy_to(folder / "cluster")


class PreparedSite(Site):
    """A server that need not collect static files, compile catalogues or migrate SQLite."""

    def __init__(self, template, folder, *arguments, **environment):
        super().__init__(folder, *arguments, **environment)
        self._template, self._data = template, self.folder / "data"

    def launch(self, *arguments, **options):
        self._link_folders()
        if not (self._data / DATABASE).exists() and not self.environment.get("DATABASE_URL"):
            shutil.copy(self._template / DATABASE, self._data)
        return super().launch(*arguments, **options)

    def command(self, *arguments, **options):
        self._link_folders()
        return super().command(*arguments, **options)

    def _link_folders(self):
        self._data.mkdir(mode=0o700, exist_ok=True)
        for folder in self._template.iterdir():
            if folder.is_dir() and not (link := self._data / folder.name).exists():
                link.symlink_to(folder)
