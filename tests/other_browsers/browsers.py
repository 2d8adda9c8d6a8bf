"""Debian's Firefox and WebKitGTK, behind the same few methods.

Playwright drives only its own builds of them, and Debian has no geckodriver for Selenium. So each
is sent the handful of WebDriver commands that the tests need: Firefox over BiDi, which it speaks
itself, and WebKit over HTTP.
"""

import json
import os
import re
import shutil
import signal
import subprocess
from contextlib import ExitStack, contextmanager, suppress

import httpx
from websockets.sync.client import connect

from tests.support.clients import HTTP_OPTIONS
from tests.support.site import eventually, free_port

WIDTH, HEIGHT = 360, 600
TIMEOUT = 180
"""Seconds. It is far longer than a browser takes to start, so that a busy machine fails no test."""


class DriverError(Exception):
    """A browser has refused a command."""


class Browser(ExitStack):
    """Keeps its files in one folder, and ends its processes as it closes."""

    PROGRAMS = ()

    def __init__(self, folder):
        super().__init__()
        self._folder = folder

    @classmethod
    def missing_programs(cls):
        return [program for program in cls.PROGRAMS if not shutil.which(program)]

    def _launch(self, command, **environment):
        """Starts a program, and returns a function that reads what it has printed."""
        log = self._folder / f"{command[0]}.log"
        own = {"PATH": os.environ["PATH"], "HOME": self._folder, "TMPDIR": self._folder}
        self.enter_context(_process_group(command, {**own, "LANG": "C.UTF-8", **environment}, log))
        return lambda: log.read_text(errors="replace")


class Firefox(Browser):
    PROGRAMS = ("firefox-esr",)
    PREFERENCES = {
        # Remote control turns off updates, telemetry and the like. These stop what is left.
        "network.dns.disabled": True,
        "network.trr.mode": 5,
        "network.proxy.type": 0,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        "services.settings.server": "data:,#remote-settings-dummy/v1",
        # One process is enough for one site.
        "dom.ipc.processPrelaunch.enabled": False,
        "fission.autostart": False,
    }

    def start(self):
        preferences = (
            f'user_pref("{name}", {json.dumps(value)});\n'
            for name, value in self.PREFERENCES.items()
        )
        (self._folder / "user.js").write_text("".join(preferences))
        options = ["--headless", "--profile", self._folder, "--remote-debugging-port=0"]
        log = self._launch(
            ["firefox-esr", *options, "about:blank"],
            MOZ_REMOTE_SETTINGS_DEVTOOLS="1",  # Or services.settings.server is ignored.
        )
        address = eventually(lambda: re.search(r"BiDi listening on (\S+)\n", log()), TIMEOUT)[1]
        self._socket = self.enter_context(
            connect(f"{address}/session", proxy=None, open_timeout=TIMEOUT, ping_interval=None)
        )
        self._send("session.new", capabilities={})
        self._tab = {"context": self._send("browsingContext.getTree")["contexts"][0]["context"]}
        viewport = {"width": WIDTH, "height": HEIGHT}
        self._send("browsingContext.setViewport", **self._tab, viewport=viewport)

    def visit(self, url):
        self._send("browsingContext.navigate", **self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        as_json = f"JSON.stringify(({expression}) ?? null)"
        reply = self._send(
            "script.evaluate", target=self._tab, expression=as_json, awaitPromise=False
        )
        if reply["type"] == "exception":
            raise DriverError(reply["exceptionDetails"]["text"])
        return json.loads(reply["result"]["value"])

    def click(self, x, y):
        self._send("input.performActions", **self._tab, actions=_click_at(x, y))

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": 0, "method": method, "params": params}))
        message = json.loads(self._socket.recv(TIMEOUT))
        if message["type"] == "error":
            raise DriverError(message["message"])
        return message["result"]


class WebKit(Browser):
    """It fetches nothing in the background, but it needs a display."""

    PROGRAMS = ("WebKitWebDriver", "Xvfb")
    TOOLBAR_HEIGHT = 38

    def start(self):
        log = self._launch(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"])
        display = eventually(lambda: re.search(r"^(\d+)\n", log(), re.MULTILINE), TIMEOUT)[1]
        port = free_port()
        # The toolbar's buttons would keep the window wider than a phone.
        (theme := self._folder / ".config/gtk-3.0").mkdir(parents=True)
        (theme / "gtk.css").write_text("* { min-width: 0; margin: 0; padding: 0; }")
        self._launch(
            ["WebKitWebDriver", f"--port={port}"],
            DISPLAY=f":{display}",
            DBUS_SESSION_BUS_ADDRESS="disabled:",  # Or it could start a bus that outlives it.
            WEBKIT_DISABLE_COMPOSITING_MODE="1",  # There is no graphics card.
        )
        options = {**HTTP_OPTIONS, "timeout": TIMEOUT}
        self._http = self.enter_context(
            httpx.Client(base_url=f"http://127.0.0.1:{port}", **options)
        )
        eventually(self._is_listening, TIMEOUT)
        wanted = {"timeouts": {"script": TIMEOUT * 1000}}
        session = self._send("session", capabilities={"alwaysMatch": wanted})["sessionId"]
        self._http.base_url = self._http.base_url.join(f"/session/{session}/")
        self._send("window/rect", width=WIDTH, height=HEIGHT + self.TOOLBAR_HEIGHT)

    def visit(self, url):
        self._send("url", url=url)

    def evaluate(self, expression):
        return self._send("execute/sync", script=f"return ({expression})", args=[])

    def click(self, x, y):
        self._send("actions", actions=_click_at(x, y))

    def _is_listening(self):
        with suppress(httpx.ConnectError):
            return self._http.get("status").is_success

    def _send(self, path, **body):
        reply = self._http.post(path, json=body)
        if reply.is_error:
            raise DriverError(reply.text)
        return reply.json()["value"]


def _click_at(x, y):
    steps = [
        {"type": "pointerMove", "x": x, "y": y, "duration": 0},
        {"type": "pointerDown", "button": 0},
        {"type": "pointerUp", "button": 0},
    ]
    return [{"type": "pointer", "id": "mouse", "actions": steps}]


@contextmanager
def _process_group(command, environment, log):
    with log.open("w") as output:
        process = subprocess.Popen(
            command, env=environment, stdout=output, stderr=output, start_new_session=True
        )
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
