"""The languages of the site: one for each folder of locale/, compiled into the data folder."""

import re
from pathlib import Path

from filelock import FileLock

LOCALE = Path(__file__).resolve().parent / "locale"


def languages(locale: Path) -> list[tuple[str, str]]:
    """Each language's code, and its own name for itself, from its catalogue's Language-Team."""
    found = [("en", "English")]
    for path in sorted(locale.glob("*/LC_MESSAGES/django.po")):
        code = path.parents[1].name.lower().replace("_", "-")
        team = re.search(r'"Language-Team: *([^<\\]+)', path.read_text(encoding="utf-8"))
        found.append((code, team[1].strip() if team else code))
    return found


def compiled(locale: Path, target: Path) -> Path:
    """Fill `target` with the .mo files that Django reads, unless an earlier start did.

    Django's compilemessages needs the gettext tools, and writes into the installed package.
    """
    target.mkdir(parents=True, exist_ok=True)
    with FileLock(target.with_suffix(".lock")):
        if not (done := target / "done").exists():
            for path in locale.glob("*/LC_MESSAGES/*.po"):
                _compile(path, target / path.relative_to(locale).with_suffix(".mo"))
            done.touch()
    return target


def _compile(source: Path, target: Path) -> None:
    # Babel is slow to import, and only the first start needs it.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    target.parent.mkdir(parents=True, exist_ok=True)
    with source.open("rb") as text, target.open("wb") as binary:
        write_mo(binary, read_po(text, abort_invalid=True))
