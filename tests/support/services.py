"""Real PostgreSQL and Redis servers, on loopback, in folders of their own."""

import os
import shutil
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import psycopg
import redis

from tests.support.site import eventually, free_port

_DEBIAN = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
INITDB = shutil.which("initdb", path=os.pathsep.join([*map(str, _DEBIAN), os.environ["PATH"]]))
REDIS_SERVER = shutil.which("redis-server")


class PostgreSQL:
    """A new cluster, or a copy of a `template` one that has a database named `MIGRATED`."""

    MIGRATED = "migrated"

    def __init__(self, template=None):
        self._is_copy = template is not None
        self.port, self._names = free_port(), count()
        self._folder = Path(tempfile.mkdtemp(prefix="oware-postgresql-"))
        # It will not run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if template:
            shutil.copytree(template, self._folder / "data")
        if self._user:
            subprocess.run(["chown", "-R", self._user, self._folder], check=True)
        if not template:
            self._run("initdb", "--auth=trust", "--username=oware", "--encoding=UTF8", "--no-sync")

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self._folder}"
        self._run("pg_ctl", "start", "--wait", "--log", self._folder / "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def copy_to(self, template):
        """Copies are for tests, which never cut the power, so they need not wait for the disk."""
        self._run("pg_ctl", "stop", "--wait")
        shutil.copytree(self._folder / "data", template)
        (template / "postgresql.auto.conf").write_text("fsync = off\nautovacuum = off\n")
        self.start()

    def new_database(self, name=None, empty=False):
        """Its DATABASE_URL. In a copy of a template it is migrated, unless it is to be `empty`."""
        server, name = f"postgres://oware@127.0.0.1:{self.port}", name or f"site{next(self._names)}"
        template = self.MIGRATED if self._is_copy and not empty else "template1"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return f"{server}/{name}"

    def _run(self, program, *arguments):
        command = [Path(INITDB).with_name(program), "-D", self._folder / "data", *arguments]
        subprocess.run(
            command, check=True, user=self._user, cwd=self._folder, stdout=subprocess.DEVNULL
        )


class Redis:
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        command = [REDIS_SERVER, "--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self._process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        eventually(lambda: self.listeners() is not None)

    def stop(self):
        self._process.kill()
        self._process.wait()

    def listeners(self):
        """How many processes are subscribed, or None while it is down."""
        try:
            with redis.Redis("127.0.0.1", self.port, retry=None) as client:
                return len(client.client_list("pubsub"))
        except redis.ConnectionError:
            return None


def shared_by_processes(postgresql, redis, empty=False):
    """The environment of each process of one new site."""
    return {
        "DATABASE_URL": postgresql.new_database(empty=empty),
        "REDIS_URL": redis.url,
        "OWARE_SECRET_KEY": "one key for all the processes of a site " * 2,
    }
