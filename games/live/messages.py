"""What a client may send over a match's socket."""

import msgspec
from django.utils.translation import gettext_lazy as _

from games.live.match import OfferKind
from games.refusal import Refusal

LONGEST_FRAME = 8 * 1024


class _Message(msgspec.Struct, frozen=True, gc=False, tag=str.lower):
    """Its `type` is its class's name, in lower case."""


class Move(_Message, frozen=True):
    pit: str
    ply: int
    version: int | None = None


class Resign(_Message, frozen=True):
    pass


class Abort(_Message, frozen=True):
    pass


class Claim(_Message, frozen=True):
    pass


class Offer(_Message, frozen=True):
    kind: OfferKind


class Answer(_Message, frozen=True):
    kind: OfferKind
    accept: bool


class Chat(_Message, frozen=True):
    text: str


class Ping(_Message, frozen=True):
    pass


Action = Move | Resign | Abort | Claim | Offer | Answer
"""The messages that change the match."""

_decode = msgspec.json.Decoder(Action | Chat | Ping).decode


def parse(text: str | None) -> Action | Chat | Ping:
    if text is None:
        raise Refusal("malformed", _("Send JSON in text frames, not binary ones."))
    frame = text.encode()
    if len(frame) > LONGEST_FRAME:
        raise Refusal("too_large", _("A frame can be at most 8 KB."))
    try:
        message: Action | Chat | Ping = _decode(frame)
    except (msgspec.DecodeError, RecursionError) as problem:
        reason = _("That message cannot be read: %(cause)s")
        raise Refusal("malformed", reason, cause=str(problem)[:200]) from None
    return message
