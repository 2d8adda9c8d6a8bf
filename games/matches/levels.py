"""What the computer's levels are called on a page, in the reader's language."""

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from engine.computer.levels import LEVELS

GENTLE = 2

_CATALOGUED = (
    # Translators: The computer's levels, which grow from a seed to the greatest of trees.
    _("Seed"),
    _("Sprout"),
    _("Seedling"),
    _("Sapling"),
    _("Palm"),
    _("Mahogany"),
    _("Odum"),
    _("Baobab"),
)
"""The engine imports no Django, so its names are marked for translation here."""


def level_names() -> dict[int, str]:
    words = gettext("Level %(number)d, %(name)s")
    return {
        number: words % {"number": number, "name": gettext(level.name)}
        for number, level in LEVELS.items()
    }
