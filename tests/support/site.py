"""A real `oware serve` process, on loopback, with a data folder of its own."""

import os
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

import httpx
import psutil

from tests.support.clients import HTTP_OPTIONS, Client, connect_to

OWARE = Path(sys.executable).with_name("oware")
DATABASE = "oware.sqlite3"
_OURS = ("OWARE_", "DJANGO_", "DATABASE_URL", "REDIS_URL")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(condition, seconds=60):
    """Wait for a condition to give something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still not so after {seconds} s"
        time.sleep(0.02)
    return value


class BaseSite:
    """What a test can do with any site, be it a server or in the test's own process."""

    def __init__(self, url, data, transport=None):
        self.url, self.data, self.transport = url, data, transport
        self.http = httpx.Client(base_url=url, transport=transport, **HTTP_OPTIONS)

    def database(self):
        return sqlite3.connect(self.data / DATABASE, isolation_level=None, timeout=20)

    def sql(self, statement, *values):
        """For what no user can do, such as letting weeks go by."""
        with closing(self.database()) as database:
            return database.execute(statement, values).fetchall()

    def client(self, token=None):
        return Client(self, token)

    def guest(self):
        client = self.client()
        client.post("/api/me/guest").raise_for_status()
        return client

    def match(self, **terms):
        """A match in play between two new guests: its id, South and North."""
        south, north = self.client(), self.client()
        id = south.create(side="south", **terms)
        north.join(id)
        return id, south, north

    def state(self, id):
        return self.http.get(f"/api/games/{id}").raise_for_status().json()


class Site(BaseSite):
    process: subprocess.Popen = None

    def __init__(self, folder, *arguments, program=OWARE, **environment):
        self.folder, self.arguments, self.program = Path(folder), arguments, program
        self.folder.mkdir(exist_ok=True)
        self.port = free_port()
        super().__init__(f"http://127.0.0.1:{self.port}", self.folder / "data")
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith(_OURS)},
            "OWARE_DATA_DIR": str(self.data),
            "OWARE_RATE_LIMITS": "off",
            "OWARE_ENDGAME_SEEDS": os.getenv("OWARE_ENDGAME_SEEDS", "6"),
            **environment,
        }

    def connect(self, path, headers=None):
        return connect_to(self.port, path, headers)

    def launch(self, command=("serve", "--port")):
        with (self.folder / "log").open("w") as log:
            self.process = subprocess.Popen(
                [self.program, *command, str(self.port), *self.arguments],
                env=self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=subprocess.STDOUT,
            )
        return self

    def ready(self):
        eventually(lambda: "is ready" in self.log or self.process.poll() is not None)
        assert self.process.poll() is None, self.log
        return self

    def start(self):
        return self.launch().ready()

    def refusal_to_start(self):
        assert self.launch().process.wait(60) != 0
        assert "Traceback" not in self.log, self.log
        return self.log

    def stop(self, how=signal.SIGTERM):
        if self.process and self.process.poll() is None:
            self.process.send_signal(how)
            self.process.wait(20)

    def kill(self):
        self.stop(signal.SIGKILL)

    @contextmanager
    def frozen(self):
        """A signal takes a moment to arrive, so this waits until the server has stopped."""
        process = psutil.Process(self.process.pid)
        process.suspend()
        try:
            eventually(lambda: process.status() == psutil.STATUS_STOPPED)
            yield
        finally:
            process.resume()

    def restart(self):
        self.kill()
        return self.start()

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def command(self, *arguments, **options):
        """Run another `oware` command on this site's data."""
        return subprocess.run(
            [self.program, *map(str, arguments)],
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=120,
            **options,
        )
