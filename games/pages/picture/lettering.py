"""Players' names and other words, in Noto Serif.

It has the Latin, Greek and Cyrillic alphabets, with Akan's ɛ and ɔ and every accent.
"""

import re
import unicodedata
from functools import cache, lru_cache

import fontpkg
from PIL import ImageFont

from games.players.spelling import LONGEST_NAME

_NO_CHARACTER = "\uffff"
# A tower of accents on one letter would reach over the board.
_EXTRA_ACCENTS = re.compile("(?<=[\u0300-\u036f]{2})[\u0300-\u036f]")


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    face = ImageFont.truetype(fontpkg.path("Noto Serif"), size)
    face.set_variation_by_name("Bold")
    return face


def drawable(name: str) -> str:
    """A name without its emoji. Empty if the font lacks a letter, since the rest is no name."""
    name = unicodedata.normalize("NFC", name[: LONGEST_NAME + 1])
    # An imported record's names may be of any length.
    name = name if len(name) <= LONGEST_NAME else f"{name[:LONGEST_NAME]}…"
    name = _EXTRA_ACCENTS.sub("", name)
    lacking = {character for character in name if not _has_glyph(character)}
    if any(character.isalpha() for character in lacking):
        return ""
    return " ".join("".join(c for c in name if c not in lacking).split())


def fitted(words: str, size: int, width: float) -> tuple[str, ImageFont.FreeTypeFont]:
    """Words that are too wide are set smaller, and then cut short."""
    if font(size).getlength(words) <= width:
        return words, font(size)
    face = font(size * 3 // 4)
    while face.getlength(words) > width:
        words = f"{words.removesuffix('…')[:-1].rstrip()}…"
    return words, face


@lru_cache(maxsize=1024)
def _has_glyph(character: str) -> bool:
    if character == " ":
        return True
    # Pillow cannot be asked, but it draws the same box for every character that a font lacks.
    shape = _shape(character)
    is_control = unicodedata.category(character)[0] == "C"
    return any(shape) and not is_control and shape != _shape(_NO_CHARACTER)


def _shape(character: str) -> bytes:
    return bytes(_plain_font().getmask(character))


@cache
def _plain_font() -> ImageFont.FreeTypeFont:
    """With no shaping, which would give a lone accent a dotted circle to sit on."""
    return ImageFont.truetype(fontpkg.path("Noto Serif"), 16, layout_engine=ImageFont.Layout.BASIC)
