"""A poor connection, on loopback."""

import queue
import socket
import threading
import time
from contextlib import contextmanager, suppress


class SlowLink:
    """Forwards a port, with a delay in each direction. It can be cut, or go dead unnoticed."""

    def __init__(self, target_port, delay=0.0):
        self._target, self._delay = ("127.0.0.1", target_port), delay
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._ends, self._dead = [], set()
        self._is_losing, self._doomed = False, set()
        _in_background(self._accept)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._ends.append(self._listener)
        self.cut()

    def cut(self):
        """Close every open connection. New ones work."""
        ends, self._ends = self._ends, []
        for end in ends:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()

    def go_dead(self):
        """Every open connection stays open and carries nothing more. New ones work."""
        self._dead.update(self._ends)

    @contextmanager
    def losing_replies(self):
        """Each form reaches the server, and its connection breaks as the reply sets out."""
        self._is_losing = True
        yield
        self._is_losing = False

    def _accept(self):
        with suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                far = socket.create_connection(self._target)
                self._ends += [near, far]
                for source, sink in ((near, far), (far, near)):
                    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                    in_flight = queue.SimpleQueue()
                    _in_background(self._read, source, sink, in_flight)
                    _in_background(self._deliver, in_flight, sink)

    def _read(self, source, sink, in_flight):
        with suppress(OSError):
            while (data := source.recv(65536)) and source not in self._doomed:
                if self._is_losing and data.startswith(b"POST"):
                    self._doomed.add(sink)
                in_flight.put((time.monotonic() + self._delay, data))
        in_flight.put(None)

    def _deliver(self, in_flight, sink):
        with suppress(OSError):
            for due, data in iter(in_flight.get, None):
                time.sleep(max(0, due - time.monotonic()))
                if sink not in self._dead:
                    sink.sendall(data)
            if sink not in self._dead:
                sink.shutdown(socket.SHUT_WR)


def _in_background(work, *arguments):
    threading.Thread(target=work, args=arguments, daemon=True).start()
