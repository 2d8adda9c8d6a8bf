"""Runs the `oware` command in a fork of a process that has already imported the libraries.

Importing them is three quarters of a start. The fork is a real process, which reads its own
settings and imports the project itself.
"""

import multiprocessing
import os
import subprocess
import sys

from django.conf import settings

# Only modules that read no settings as they load can stand here.
LIBRARIES = [
    __name__,
    "annotated_types",
    "argon2",
    "autobahn.twisted.websocket",
    "babel.messages.pofile",
    "channels.routing",
    "channels_redis.pubsub",
    "csp.middleware",
    "django.contrib.admin",
    "django.contrib.humanize.templatetags.humanize",
    "django.core.handlers.asgi",
    "django.core.management.commands.migrate",
    "django.db.backends.postgresql.base",
    "django.db.backends.sqlite3.base",
    "django.test",
    "environ",
    "filelock",
    "ifaddr",
    "limits",
    "msgspec",
    "PIL.ImageDraw",
    "platformdirs",
    "prometheus_client",
    "pydantic.main",
    "pydantic.types",
    "redis",
    "segno",
    "servestatic",
    "twisted.internet.asyncioreactor",
    "twisted.web.server",
    "uvloop",
]

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(LIBRARIES)


class Fork:
    """An `oware` process, with the methods of `subprocess.Popen`. Its streams are paths."""

    def __init__(self, arguments, environment, folder, stdin, stdout, stderr):
        self.args = ["oware", *map(str, arguments)]
        streams = stdin, stdout, stderr
        self._process = _forks.Process(target=_run, args=(self.args, environment, folder, streams))
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, seconds):
        self._process.join(seconds)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.args, seconds)
        return self.poll()

    def send_signal(self, signal):
        os.kill(self.pid, signal)


def _run(arguments, environment, folder, streams):
    for descriptor, path in enumerate(streams):
        flags = os.O_WRONLY | os.O_CREAT | os.O_APPEND if descriptor else os.O_RDONLY
        os.dup2(os.open(path, flags), descriptor)
    assert not settings.configured, "One of LIBRARIES has read the settings."
    sys.argv, sys.stdin = arguments, os.fdopen(0)
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)

    from oware_site.cli import main

    main()
