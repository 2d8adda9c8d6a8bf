"""Static files, collected at the first start and served under a URL that changes when they do.

The URL has one hash for all files, in place of `ManifestStaticFilesStorage`'s hash for each. Our ES
modules import each other by relative paths, which Django rewrites only as an experiment, and
browsers renew the service worker because its URL changes whenever any file does.
"""

import hashlib
import re
import secrets
import shutil
from contextlib import ExitStack, suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from filelock import FileLock
from rcssmin import cssmin
from servestatic import ServeStaticASGI
from servestatic.storage import CompressedStaticFilesStorage

# Ninja ships ReDoc and source maps, 6 MB in all, but /api/docs uses only Swagger UI.
NEVER_SERVED = ["redoc.*", "*.map"]
# rjsmin would save little more, and it garbles a template literal that holds another.
COMMENTS_AND_INDENTS = re.compile(rb"^[ ]*(//[^\r\n]*|/\*\*.*?\*/)?", re.MULTILINE | re.DOTALL)
_held_until_exit = ExitStack()


class JoiningStorage(CompressedStaticFilesStorage):  # type: ignore[misc]
    """Joins the stylesheets into one, since each request for one would delay the first paint.

    Our scripts lose the comments that start a line, which are a third of what a phone would fetch.
    """

    def post_process(self, *arguments: Any, **options: Any) -> Any:
        site = Path(self.path("css/site.css"))

        def contents(found: re.Match[bytes]) -> bytes:
            return (site.parent / found[1].decode()).read_bytes()

        site.write_bytes(cssmin(re.sub(rb'@import "(.+)";', contents, site.read_bytes())))
        for script in Path(self.path("js")).rglob("*.js"):
            script.write_bytes(COMMENTS_AND_INDENTS.sub(b"", script.read_bytes()))
        return super().post_process(*arguments, **options)


def fingerprint(*folders: Path) -> str:
    """A hash of these folders, of the code that minifies them, and of the versions of the
    packages that bring their own files."""
    digest = hashlib.sha256(f"{version('django')} {version('django-ninja')}".encode())
    digest.update(Path(__file__).read_bytes())
    for folder in folders:
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:10]


def with_static_files(application: Any) -> Any:
    """The files are collected into the data folder, since the installation may be read-only."""
    root = Path(settings.STATIC_ROOT)
    root.parent.mkdir(exist_ok=True)
    with FileLock(root.parent / ".lock"):
        # Processes of two releases can share a data folder, so each says which copy it serves.
        in_use = FileLock(root.with_suffix(f".{secrets.token_hex(4)}.in-use"), thread_local=False)
        _held_until_exit.enter_context(in_use)
        _remove_unused_copies(root.parent)
        _collect(root)
    return ServeStaticASGI(
        application, root=root, prefix=settings.STATIC_URL, immutable_file_test=lambda *_: True
    )


def _collect(root: Path) -> None:
    """Browsers keep a file for years, so a copy is served only if it has the size that it had
    when it was finished. A full disk or a power cut can leave files short."""
    done = root.with_suffix(".done")
    if done.exists() and done.read_bytes() == _size_of(root):
        return
    _remove(done, root)
    try:
        call_command("collectstatic", ignore=NEVER_SERVED, interactive=False, verbosity=0)
        done.write_bytes(_size_of(root))
    except BaseException:
        _remove(done, root)
        raise


def _size_of(root: Path) -> bytes:
    return b"%d" % sum(path.stat().st_size for path in root.rglob("*") if path.is_file())


def _remove_unused_copies(folder: Path) -> None:
    for path in folder.glob("*.in-use"):
        with suppress(OSError):  # A timeout is one: the process is still running.
            with FileLock(path, timeout=0):
                pass
            path.unlink(missing_ok=True)
    in_use = {path.name.partition(".")[0] for path in folder.glob("*.in-use")}
    for path in folder.glob("[0-9a-f]" * 10 + "*"):
        if path.name.partition(".")[0] not in in_use:
            with suppress(OSError):
                _remove(path)


def _remove(*paths: Path) -> None:
    for path in paths:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
