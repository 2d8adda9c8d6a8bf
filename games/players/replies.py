"""Replies that are stored for a while, in case their request is repeated.

A reply can hold a session's cookie or a token. So it is encrypted with a key that is derived from
its request, and the database alone reveals nothing.
"""

import zlib
from base64 import urlsafe_b64encode
from datetime import timedelta

import msgspec
from cryptography.fernet import Fernet
from django.db import transaction
from django.http import HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.players.models import StoredReply

KEPT_FOR = timedelta(minutes=2)
LARGEST = 64 * 1024
"""In compressed bytes. Only an import's report can be larger, and an import is safe to repeat."""


class Reply(msgspec.Struct):
    browsers: list[str]
    """The CSRF cookie that its request came with, and the one that the reply left in its place."""
    status: int
    headers: dict[str, str]
    cookies: list[str]
    content: bytes

    @classmethod
    def of(cls, response: HttpResponse, browsers: list[str]) -> "Reply":
        cookies = [cookie.OutputString() for cookie in response.cookies.values()]
        headers = dict(response.headers)
        return cls(browsers, response.status_code, headers, cookies, response.content)

    def response(self) -> HttpResponse:
        response = HttpResponse(self.content, status=self.status, headers=self.headers)
        for cookie in self.cookies:
            response.cookies.load(cookie)
        return response


class Slot:
    """Where the reply to one request is stored."""

    def __init__(self, *request: object) -> None:
        digest = salted_hmac(__name__, repr(request), algorithm="sha512").digest()
        self.id, self._cipher = digest[:32].hex(), Fernet(urlsafe_b64encode(digest[32:]))

    def read(self) -> Reply | None:
        row = StoredReply.objects.filter(id=self.id, expires_at__gt=timezone.now()).first()
        if row is None:
            return None
        packed = self._cipher.decrypt(row.encrypted)
        return msgspec.msgpack.decode(zlib.decompress(packed), type=Reply)

    def row(self, packed: bytes) -> StoredReply:
        encrypted = self._cipher.encrypt(packed).decode()
        return StoredReply(id=self.id, encrypted=encrypted, expires_at=timezone.now() + KEPT_FOR)


def store(reply: Reply, slots: list[Slot]) -> None:
    packed = zlib.compress(msgspec.msgpack.encode(reply))
    if slots and len(packed) <= LARGEST:
        rows = {slot.id: slot.row(packed) for slot in slots}
        with transaction.atomic():
            StoredReply.objects.bulk_create(
                rows.values(),
                update_conflicts=True,
                unique_fields=["id"],
                update_fields=["encrypted", "expires_at"],
            )
