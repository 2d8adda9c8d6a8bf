"""Tags that name a page's scripts with all that they import, so that none waits for another."""

import posixpath
import re
from functools import cache
from pathlib import Path
from typing import cast

from django import template
from django.conf import settings
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

register = template.Library()

_IMPORT = re.compile(r'^import\s(?:[^";]*\sfrom\s)?"(.+)";', re.MULTILINE)


@register.simple_tag(takes_context=True)
def module(context: template.Context, path: str) -> SafeString:
    """Runs a module. A browser fetches files in the order in which its page names them."""
    _named(context).add(path)
    script = format_html('<script type="module" src="{}"></script>', static(path))
    return script + preload(context, path)


@register.simple_tag(takes_context=True)
def preload(context: template.Context, path: str) -> SafeString:
    """Fetches a module that a script is going to `import()`."""
    named = _named(context)
    wanted = [each for each in _with_imports(path) if each not in named]
    named.update(wanted)
    return mark_safe("".join(map(_link, wanted)))


@register.simple_tag
def inline_script(path: str) -> SafeString:
    """Only for the `INLINE_SCRIPTS`, which the Content Security Policy knows by their hashes."""
    return format_html("<script>{}</script>", mark_safe(settings.INLINE_SCRIPTS[path]))


def _named(context: template.Context) -> set[str]:
    """The modules that the page has named so far, in any of its templates."""
    page = cast(dict[str, set[str]], context.render_context.dicts[0])
    return page.setdefault(__name__, set())


@cache
def _with_imports(path: str) -> list[str]:
    found = [path]
    for each in found:
        source = Path(str(finders.find(each))).read_text("utf-8")
        for relative in _IMPORT.findall(source):
            imported = posixpath.normpath(posixpath.join(each, "..", relative))
            if imported not in found:
                found.append(imported)
    return found


@cache
def _link(path: str) -> str:
    return format_html('<link rel="modulepreload" href="{}">', static(path))
