"""Styles and scripts, compressed once and served under an address that changes when they do."""

import hashlib
import re
from importlib.metadata import version
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from filelock import FileLock
from rcssmin import cssmin
from servestatic import ServeStaticASGI
from servestatic.storage import CompressedStaticFilesStorage


class JoiningStorage(CompressedStaticFilesStorage):  # type: ignore[misc]
    """No page shows until its styles are in, and on a poor connection each file is a long wait."""

    def post_process(self, *arguments: Any, **options: Any) -> Any:
        site = Path(self.path("css/site.css"))

        def contents(found: re.Match[bytes]) -> bytes:
            return (site.parent / found[1].decode()).read_bytes()

        site.write_bytes(cssmin(re.sub(rb'@import "(.+)";', contents, site.read_bytes())))
        return super().post_process(*arguments, **options)


def fingerprint(*folders: Path) -> str:
    digest = hashlib.sha256(f"{version('django')} {version('django-ninja')}".encode())
    for folder in folders:
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:10]


def with_static_files(application: Any) -> Any:
    root = Path(settings.STATIC_ROOT)
    root.mkdir(parents=True, exist_ok=True)
    with FileLock(root.with_suffix(".lock")):
        if not (done := root.with_suffix(".done")).exists():
            call_command("collectstatic", interactive=False, verbosity=0)
            done.touch()
    return ServeStaticASGI(
        application, root=root, prefix=settings.STATIC_URL, immutable_file_test=lambda *_: True
    )
