"""Finds the strings of a clone's source, and brings each language's .po files up to date.

`make translations` runs this. Django's makemessages would need the gettext tools.
"""

import re
import sys
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

from oware_site.languages import LOCALE

PROJECT = LOCALE.parents[1]
SOURCES = {
    "django": ["games/**/*.py", "oware_site/**/*.py", "templates/**/*.html", "templates/**/*.txt"],
    "djangojs": ["static/js/**/*.js"],
}
_KEYWORDS = {
    **DEFAULT_KEYWORDS,
    "gettext_noop": None,
    **{f"{name}_lazy": DEFAULT_KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext")},
}


def source_strings(domain: str) -> Catalog:
    strings = Catalog()
    for path in (path for pattern in SOURCES[domain] for path in sorted(PROJECT.glob(pattern))):
        text = path.read_text(encoding="utf-8")
        if path.suffix in (".html", ".txt"):
            # Django makes a template look like Python, but for its indentation.
            text = re.sub(r"(?m)^[ \t]+", "", templatize(text))
        for _line, id, comments, context in extract(
            "javascript" if path.suffix == ".js" else "python",
            BytesIO(text.encode()),
            _KEYWORDS,
            comment_tags=["Translators:"],
            options={"parse_template_string": True},
        ):
            place = (path.relative_to(PROJECT).as_posix(), 0)
            strings.add(id, locations=[place], auto_comments=comments, context=context)
    return strings


def catalogue(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def forms(text: str | Sequence[str] | None) -> list[str]:
    """A text alone, or its singular and plurals."""
    return [text] if isinstance(text, str) else list(text or [""])


def is_translated(message: Message) -> bool:
    return all(forms(message.string)) and not message.fuzzy


def refresh(new_languages: list[str]) -> None:
    for code in new_languages:
        (LOCALE / code / "LC_MESSAGES").mkdir(parents=True, exist_ok=True)
    for domain in SOURCES:
        strings = source_strings(domain)
        for folder in sorted(LOCALE.glob("*/LC_MESSAGES")):
            path, code = folder / f"{domain}.po", folder.parent.name
            words = catalogue(path) if path.exists() else _blank(code)
            words.update(strings, update_creation_date=False)
            with path.open("wb") as file:
                write_po(file, words, width=100, ignore_obsolete=True, include_lineno=False)
            left = sum(not is_translated(message) for message in words if message.id)
            print(f"{path.relative_to(PROJECT)}: {left} of {len(words)} left to translate")


def _blank(code: str) -> Catalog:
    return Catalog(
        code,
        header_comment="# See docs/translating.md.",
        project="Oware",
        version="1",
        msgid_bugs_address="none",
        last_translator="none",
        language_team=code,
        fuzzy=False,
    )


if __name__ == "__main__":
    refresh(sys.argv[1:])
