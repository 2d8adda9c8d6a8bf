"""The site's VAPID key, and the keys that a browser gives.

The site's is derived from its secret key, so every process and every restored backup has the same.
"""

import base64
from functools import cache

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.crypto import salted_hmac

AUTH_BYTES, POINT_BYTES = 16, 65


@cache
def private_key() -> ec.EllipticCurvePrivateKey:
    # Any number of 31 bytes is below the curve's order.
    noise = salted_hmac("push.vapid", "", algorithm="sha256").digest()[:31]
    return ec.derive_private_key(int.from_bytes(noise) + 1, ec.SECP256R1())


def public_key() -> str:
    point = private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return base64.urlsafe_b64encode(point).decode().rstrip("=")


def are_a_browsers(p256dh: str, auth: str) -> bool:
    try:
        point = _decoded(p256dh)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        return (len(point), len(_decoded(auth))) == (POINT_BYTES, AUTH_BYTES)
    except ValueError:
        return False


def _decoded(text: str) -> bytes:
    bare = text.rstrip("=")
    return base64.b64decode(bare + "=" * (-len(bare) % 4), altchars="-_", validate=True)
