"""Static files, answered from memory before Daphne turns their requests into ASGI.

A first visit asks for some forty. ServeStatic reads each on a thread, and a few hundred people who
open one link together would wait half a minute, and hold up every move.
"""

from functools import lru_cache
from typing import Any

from twisted.web.http_headers import Headers

LARGEST_FILE = 64 * 1024
MOST_REPLIES = 500
_LEFT_TO_SERVESTATIC = (b"range", b"if-none-match", b"if-modified-since", b"upgrade")


class StaticReplies:
    def __init__(self, files: dict[str, Any]) -> None:
        """`files` is ServeStatic's, which still chooses the encoding and the headers."""
        self._files = {path.encode(): file for path, file in files.items()}

    def to(self, path: bytes, headers: Headers) -> bytes | None:
        """The whole reply to a GET, if that is an ordinary one for a small file."""
        file = self._files.get(path)
        if file is None or any(map(headers.hasHeader, _LEFT_TO_SERVESTATIC)):
            return None
        return _reply(file, b",".join(headers.getRawHeaders(b"accept-encoding", [])))


@lru_cache(MOST_REPLIES)
def _reply(file: Any, encodings: bytes) -> bytes | None:
    response = file.get_response("GET", {"HTTP_ACCEPT_ENCODING": encodings.decode("latin-1")})
    if response.status != 200:
        return None
    with response.file as opened:
        body: bytes = opened.read(LARGEST_FILE + 1)
    head = "".join(f"{name}: {value}\r\n" for name, value in response.headers)
    return f"HTTP/1.1 200 OK\r\n{head}\r\n".encode() + body if len(body) <= LARGEST_FILE else None
