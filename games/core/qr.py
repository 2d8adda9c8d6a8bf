"""QR codes, for passing a link to a phone's camera."""

import segno
from django.utils.safestring import SafeString, mark_safe


def qr_code(link: str) -> SafeString:
    """An SVG to put in a page. It is black on white in both themes, as cameras expect."""
    return mark_safe(segno.make_qr(link).svg_inline(omitsize=True, light="#fff"))
