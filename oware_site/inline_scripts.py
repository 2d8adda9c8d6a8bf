"""The few lines of script that must run before a page is painted, and so are written into it."""

import hashlib
from base64 import b64encode
from pathlib import Path

from oware_site.static_files import COMMENTS_AND_INDENTS

PATHS = ("js/theme.js", "js/live/early-presses.js")


def inline_scripts(static: Path) -> dict[str, str]:
    """By path. A browser hashes a script with Unix line endings, and `read_text` gives those."""
    sources = {path: (static / path).read_text("utf-8").encode() for path in PATHS}
    return {
        path: COMMENTS_AND_INDENTS.sub(b"", text).decode().strip() for path, text in sources.items()
    }


def csp_hash(script: str) -> str:
    """What lets this script, and no other, past the Content Security Policy."""
    return f"'sha256-{b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"
