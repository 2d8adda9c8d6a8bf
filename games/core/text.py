"""Cleans what people type before it is shown to others."""

import re
import unicodedata

# Control characters, halves of surrogate pairs, and the marks that turn the text around them
# backwards. Joiners stay, since emoji and some scripts need them.
_UNFIT = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
# Normalising a run of accents takes quadratic time and holds the GIL, so it goes word by word.
_WORD = re.compile(r"[^ ]{1,200}")


def one_line(typed: str) -> str:
    spaced = " ".join(_UNFIT.sub(" ", typed).split())
    if spaced.isascii():
        return spaced
    return _WORD.sub(lambda word: unicodedata.normalize("NFC", word[0]), spaced)
