"""Chat: one room for a match's players, and one for its spectators."""

from typing import Literal

from django.conf import settings
from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop
from msgspec import Struct

from engine.position import NORTH, SOUTH
from games.core.rate_limits import RateLimit
from games.core.refusal import Refusal
from games.core.text import one_line
from games.live.match import LiveMatch, Seat
from games.live.models import ChatLine
from games.matches import lists
from games.matches.models import datetime_of
from games.matches.terms import BETWEEN_PEOPLE, ChatMode, Status
from games.players.models import Player

LONGEST_LINE = 400
LINES_SHOWN = 200
# Each seat has a share of its own, so that nobody can silence a player by filling the chat.
MOST_LINES_OF_A_SEAT = 500
MOST_LINES_OF_SPECTATORS = 1000

LINES_OF_A_PLAYER = RateLimit(30, 2, _("chat lines"), per_address=False)
LINES_OF_AN_ADDRESS = RateLimit(1300, 2, _("chat lines from one address"))

PLAYERS_PHRASES = (
    gettext_noop("Hello!"),
    gettext_noop("Good luck!"),
    gettext_noop("Nice move!"),
    gettext_noop("Oops!"),
    gettext_noop("Good game!"),
    gettext_noop("Thank you!"),
    gettext_noop("I have to go."),
)
SPECTATORS_PHRASES = (
    gettext_noop("Hello!"),
    gettext_noop("Good luck to both!"),
    gettext_noop("Nice move!"),
    gettext_noop("What a capture!"),
    gettext_noop("This is close!"),
    gettext_noop("Well played, both!"),
)
PHRASES = tuple(dict.fromkeys(PLAYERS_PHRASES + SPECTATORS_PHRASES))
"""Anyone may send any. They are sent in English, and shown to each reader in their own language."""


class Line(Struct, frozen=True, tag="chat"):
    id: int
    room: Literal["players", "spectators"]
    seat: str | None
    name: str | None
    """None only in a line that 0.1.0 stored, which needed no author."""
    text: str


class LineHidden(Struct, frozen=True, tag="chat_hidden"):
    id: int


class Draft(Struct, frozen=True):
    """A line that its author may write, and that is not stored yet."""

    match_id: str
    author: int
    seat: Seat | None
    text: str
    ref: str | None

    @property
    def receipt(self) -> str | None:
        return f"{self.author}:{self.ref}" if self.ref else None


def mode_of(matchs_own: str | None) -> ChatMode:
    """The stricter of a match's own mode and the site's."""
    modes = ChatMode(settings.CHAT), ChatMode(matchs_own or ChatMode.ON)
    return max(modes, key=list(ChatMode).index)


def may_type(match: LiveMatch, seat: Seat | None, is_member: bool) -> bool:
    """Free text in a listed match's spectator room is for members, who have an account to lose."""
    is_trusted = seat is not None or is_member or not match.is_listed
    return is_trusted and mode_of(match.chat_mode) is ChatMode.ON


def draft(
    match: LiveMatch, author: int | None, is_member: bool, typed: str, ref: str | None
) -> Draft:
    mode, seat = mode_of(match.chat_mode), match.seat_of(author)
    if mode is ChatMode.OFF:
        raise Refusal("chat_off", _("Chat is turned off here."), 403)
    text = one_line(typed)
    if not text:
        raise Refusal("chat_empty", _("There is nothing to send."), 422)
    if len(text) > LONGEST_LINE:
        message = _("A chat line can have at most %(most)d characters.")
        raise Refusal("chat_too_long", message, 422, most=LONGEST_LINE)
    if text not in PHRASES and mode is ChatMode.PHRASES:
        raise Refusal("phrases_only", _("Only the quick phrases are allowed here."), 403)
    if text not in PHRASES and not may_type(match, seat, is_member):
        message = _("Only members can write their own words to the spectators of a listed game.")
        raise Refusal("phrases_only", message, 403)
    if author is None:
        raise Refusal("no_author", _("Only a guest or a member can chat."), 401)
    return Draft(match.id, author, seat, text, ref)


def spend_limits(draft: Draft, address: str) -> None:
    """A line that is sent again costs nothing, so its author always learns that it arrived."""
    if settings.RATE_LIMITS and _stored(draft) is None:
        LINES_OF_A_PLAYER.spend(address, str(draft.author))
        LINES_OF_AN_ADDRESS.spend(address)


def record(draft: Draft) -> tuple[Line, bool]:
    """The line, and whether it is new. A `ref` that comes again finds the line that it made."""
    if row := _stored(draft):
        return _line(row), False
    lines, seat = ChatLine.objects.filter(match_id=draft.match_id), draft.seat or ""
    most = MOST_LINES_OF_A_SEAT if seat else MOST_LINES_OF_SPECTATORS
    if lines.filter(seat=seat).count() >= most:
        message = _("This chat has reached its limit of %(most)d lines.")
        raise Refusal("chat_full", message, most=most)
    said = {"match_id": draft.match_id, "author_id": draft.author, "seat": seat, "text": draft.text}
    if draft.receipt is None:
        return _line(lines.create(**said)), True
    # Another process may be storing the same line.
    row, is_new = lines.get_or_create(said, receipt=draft.receipt)
    return _line(row), is_new


def _stored(draft: Draft) -> ChatLine | None:
    if draft.receipt is None:
        return None
    return ChatLine.objects.filter(match_id=draft.match_id, receipt=draft.receipt).first()


def forbid_renaming(player: Player, **_signal: object) -> None:
    """Refuse a new name during a match with limited chat, since a name could carry a message."""
    in_play = lists.unfinished(player).filter(
        Q(south=player) | Q(north=player), status=Status.PLAYING, origin__in=BETWEEN_PEOPLE
    )
    if any(mode_of(own) is not ChatMode.ON for own in in_play.values_list("chat_mode", flat=True)):
        message = _("You can change your name once your games in play are over.")
        raise Refusal("name_in_play", message, 403)


def players_hear_spectators(match: LiveMatch) -> bool:
    """Players hear spectators only after the end, so that nobody can prompt them."""
    return match.status in (Status.FINISHED, Status.ABORTED)


def lines_for(match: LiveMatch, seat: Seat | None) -> list[Line]:
    """The newest lines that someone may read, oldest first."""
    mode = mode_of(match.chat_mode)
    if mode is ChatMode.OFF:
        return []
    lines = ChatLine.objects.filter(match_id=match.id, is_hidden=False)
    lines = lines.select_related("author").order_by("-id")
    if mode is ChatMode.PHRASES:
        lines = lines.filter(text__in=PHRASES)
    # What was said before a seat came by a link stays behind.
    since = datetime_of(match.since(NORTH if seat == "north" else SOUTH))
    rooms = [~Q(seat="") & Q(said_at__gte=since)] if seat else []
    if not seat or players_hear_spectators(match):
        rooms.append(Q(seat=""))
    found = [_line(row) for room in rooms for row in lines.filter(room)[:LINES_SHOWN]]
    return sorted(found, key=lambda line: line.id)


def _line(row: ChatLine) -> Line:
    name = row.author.name if row.author else None
    return Line(row.id, "players" if row.seat else "spectators", row.seat or None, name, row.text)
