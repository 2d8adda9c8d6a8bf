"""What a client may send over a match's socket."""

import json
from typing import Annotated

import msgspec
from django.utils.translation import gettext_lazy as _

from games.core.refusal import Refusal
from games.live.match import OfferKind

LONGEST_FRAME = 8 * 1024

Ref = Annotated[str, msgspec.Meta(pattern=r"\A[A-Za-z0-9_-]{1,32}\Z")]
"""A client's own name for a message. The answer repeats it, and it makes resending safe."""


class _Message(msgspec.Struct, frozen=True, gc=False, kw_only=True, tag=str.lower):
    """Its `type` is its class's name, in lower case."""

    ref: Ref | None = None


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
    version: int | None = None


class Answer(_Message, frozen=True):
    kind: OfferKind
    accept: bool
    version: int | None = None


class Check(_Message, frozen=True):
    """Asks whether the action with this `ref` was applied, when it is too late to resend it."""


class Chat(_Message, frozen=True):
    text: str


class Ping(_Message, frozen=True):
    hidden: bool | None = None
    """A page says whether it is out of view."""


Action = Move | Resign | Abort | Claim | Offer | Answer | Check
"""The messages that a transition answers."""


class _Envelope(msgspec.Struct):
    ref: Ref | None = None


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
        raise unreadable(problem) from None
    return message


def unreadable(problem: Exception) -> Refusal:
    reason = _("That message cannot be read: %(cause)s")
    return Refusal("malformed", reason, cause=str(problem)[:200])


def ref_in(text: str | None) -> str | None:
    """The `ref` of a frame that was refused, even if the rest of it is no valid message."""
    try:
        # Unlike msgspec, `json` reads past half of a surrogate pair, as in an emoji cut in two.
        return msgspec.convert(json.loads((text or "")[:LONGEST_FRAME]), _Envelope).ref
    except (ValueError, msgspec.ValidationError, RecursionError):
        return None
