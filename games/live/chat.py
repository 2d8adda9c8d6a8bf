"""Chat: one room for a match's players, and one for its spectators."""

from typing import Literal

from django.conf import settings
from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop
from msgspec import Struct

from games.live.match import LiveMatch, Person, Seat
from games.live.models import ChatLine
from games.matches.terms import Status
from games.refusal import Refusal
from games.text import one_line

LONGEST_LINE = 400
LINES_SHOWN = 200

PHRASES = (
    gettext_noop("Hello!"),
    gettext_noop("Good luck!"),
    gettext_noop("Nice move!"),
    gettext_noop("Oops!"),
    gettext_noop("Good game!"),
    gettext_noop("Thank you!"),
    gettext_noop("I have to go."),
)
"""Sent in English, and shown to each reader in their own language."""


class Line(Struct, frozen=True, tag="chat"):
    id: int
    room: Literal["players", "spectators"]
    seat: str | None
    name: str | None
    """None for a spectator who is not even a guest."""
    text: str


def clean_line(typed: str) -> str:
    if settings.CHAT == "off":
        raise Refusal("chat_off", _("Chat is turned off on this site."), 403)
    text = one_line(typed)
    if not text:
        raise Refusal("chat_empty", _("There is nothing to send."), 422)
    if len(text) > LONGEST_LINE:
        message = _("A chat line can have at most %(most)d characters.")
        raise Refusal("chat_too_long", message, 422, most=LONGEST_LINE)
    if settings.CHAT == "phrases" and text not in PHRASES:
        raise Refusal("phrases_only", _("This site allows only the quick phrases."), 403)
    return text


def record(
    match_id: str, author: Person | None, seat: Seat | None, text: str, ref: str | None
) -> tuple[Line, bool]:
    """The line, and whether it is new. A `ref` that comes again finds the line that it made."""
    author_id = author.id if author else None
    said = {"author_id": author_id, "seat": seat or "", "text": text}
    if ref is None:
        return _line(ChatLine.objects.create(match_id=match_id, **said)), True
    receipt = f"{author_id}:{ref}"
    row, is_new = ChatLine.objects.get_or_create(said, match_id=match_id, receipt=receipt)
    return _line(row), is_new


def players_hear_spectators(match: LiveMatch) -> bool:
    """Not before the end, so that nobody is prompted."""
    return match.status in (Status.FINISHED, Status.ABORTED)


def lines_for(match: LiveMatch, seat: Seat | None) -> list[Line]:
    """The newest lines that someone may read, oldest first."""
    if settings.CHAT == "off":
        return []
    lines = ChatLine.objects.filter(match_id=match.id, is_hidden=False)
    lines = lines.select_related("author").order_by("-id")
    if settings.CHAT == "phrases":
        lines = lines.filter(text__in=PHRASES)
    rooms = [~Q(seat="")] if seat else []
    if not seat or players_hear_spectators(match):
        rooms.append(Q(seat=""))
    found = [_line(row) for room in rooms for row in lines.filter(room)[:LINES_SHOWN]]
    return sorted(found, key=lambda line: line.id)


def _line(row: ChatLine) -> Line:
    name = row.author.name if row.author else None
    return Line(row.id, "players" if row.seat else "spectators", row.seat or None, name, row.text)
