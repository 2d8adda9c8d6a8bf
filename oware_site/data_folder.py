"""The folder that holds a site's database, secret key and collected static files."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

DATABASE_FILE, KEY_FILE = "oware.sqlite3", "secret_key"


def data_folder() -> Path:
    folder = Path(os.environ.get("OWARE_DATA_DIR") or user_data_path("oware", appauthor=False))
    folder = folder.expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def private_file(path: Path) -> Path:
    """Make a file, if it is not there, that only its owner can read."""
    os.close(os.open(path, os.O_CREAT | os.O_RDONLY, 0o600))
    return path


def write_key(folder: Path, key: str) -> None:
    """The file is whole or as it was, even after a full disk or a power cut."""
    part = private_file(folder / f"{KEY_FILE}.part")
    try:
        with part.open("w") as file:
            file.write(key)
            file.flush()
            os.fsync(file.fileno())
        part.replace(folder / KEY_FILE)
    finally:
        part.unlink(missing_ok=True)


def secret_key(folder: Path) -> str:
    with FileLock(folder / f"{KEY_FILE}.lock"):
        path = folder / KEY_FILE
        if not (path.exists() and path.read_text().strip()):
            write_key(folder, secrets.token_urlsafe(50))
        return path.read_text().strip()
