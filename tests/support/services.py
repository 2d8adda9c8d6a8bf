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
    def __init__(self):
        self.port, self._names = free_port(), count()
        self._folder = Path(tempfile.mkdtemp(prefix="oware-postgresql-"))
        # It will not run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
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

    def new_database(self):
        """Its DATABASE_URL."""
        server, name = f"postgres://oware@127.0.0.1:{self.port}", f"site{next(self._names)}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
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


def shared_by_processes(postgresql, redis):
    """The environment of each process of one new site."""
    return {
        "DATABASE_URL": postgresql.new_database(),
        "REDIS_URL": redis.url,
        "OWARE_SECRET_KEY": "one key for all the processes of a site " * 2,
    }
