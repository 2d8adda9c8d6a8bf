"""Which names are allowed, and when two of them count as the same."""

import re
import unicodedata

from django.utils.translation import gettext_lazy as _

from games.core.refusal import Refusal
from games.core.text import one_line

LONGEST_NAME = 30
LONGEST_KEY = 4 * LONGEST_NAME
LONGEST_TYPED = 1000
"""No work is done on more than this, however much of it is padding."""

# Unicode files these under letters, marks and symbols, but they draw nothing.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U0001d159\U000e0100-\U000e01ef]"
)
# Letters that pass for Latin ones, as they are or as capitals. Greek epsilon and the reversed c
# are also what many keyboards give for Akan's open e and open o.
_LOOK_ALIKES = str.maketrans(
    "авекмнорстухіјѕԁԛԝһӏ" + "αβζηικμνορτυχ" + "εєԑↄͻ" + "ıɑɡ’ʼ‐",
    "abekmhopctyxijsdqwhl" + "abzhikmnoptyx" + "ɛɛɛɔɔ" + "iag''-",
)
_PUNCTUATION = " -_.'’"


def _shows(character: str) -> bool:
    category = unicodedata.category(character)
    return category[0] != "Z" and category not in ("Cc", "Cf", "Cs")


def key_of(name: str) -> str:
    """What is left of a name without its case, its spacing and all that cannot be seen."""
    decomposed = unicodedata.normalize("NFKD", name[:LONGEST_TYPED])
    folded = unicodedata.normalize("NFKD", decomposed.casefold())
    visible = "".join(filter(_shows, _BLANKS.sub("", folded)))
    return unicodedata.normalize("NFC", visible.translate(_LOOK_ALIKES))[:LONGEST_KEY]


def clean_name(typed: str) -> str:
    if len(typed) > LONGEST_TYPED or len(name := one_line(typed)) > LONGEST_NAME:
        message = _("A name can have at most %(most)d characters.")
        raise Refusal("name_too_long", message, 422, most=LONGEST_NAME)
    if not any(unicodedata.category(character)[0] in "LNSP" for character in key_of(name)):
        raise Refusal("name_empty", _("A name needs at least one visible character."), 422)
    return name


def clean_member_name(typed: str) -> str:
    """Stricter, since a member's name is typed to log in, and is part of an address."""
    name = clean_name(typed)
    plain = all(unicodedata.category(c)[0] in "LMN" or c in _PUNCTUATION for c in name)
    if not (plain and name[0].isalnum()) or _BLANKS.search(name):
        message = _(
            "Start your name with a letter or a digit. After that it can also have spaces, "
            "hyphens, underscores, full stops and apostrophes."
        )
        raise Refusal("name_not_plain", message, 422)
    return name
