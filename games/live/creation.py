"""Where matches come from: an invite, two players at one device, a pairing or a rematch."""

import hashlib
import secrets
import string
from typing import Literal

from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from engine.game import Game
from games.core.refusal import Refusal
from games.live.match import Clock, LiveMatch, Person
from games.matches.models import ID_LENGTH
from games.matches.terms import DAY, ChatMode, Millis, Origin, Status, TimeControl
from games.players.models import Player

INVITE_LASTS = 7 * DAY
_ID_CHARACTERS = string.ascii_letters + string.digits

HostsSide = Literal["random", "south", "north", "none", "both"]


def _id_from(noise: bytes) -> str:
    return "".join(_ID_CHARACTERS[byte % len(_ID_CHARACTERS)] for byte in noise[:ID_LENGTH])


def id_of_rematch(id: str) -> str:
    """Derived from the first match's id, so it is as hard to guess as that one."""
    return _id_from(hashlib.sha256(id.encode()).digest())


def require_playable(game: Game) -> None:
    if game.outcome is not None:
        raise Refusal("game_over", _("The game is already over in that position."), 422)


def require_ratable(player: Player | None) -> None:
    if player is None or not player.is_member:
        message = _("Rated games are for members. Sign up or log in to play one.")
        raise Refusal("members_only", message, 403)


def new_match(
    host: Person,
    side: HostsSide,
    game: Game,
    control: TimeControl | None,
    private: bool,
    now: Millis,
) -> LiveMatch:
    if side == "random":
        side = "south" if secrets.randbits(1) else "north"
    one_device = side == "both"
    return LiveMatch(
        id=_id_from(secrets.token_bytes(ID_LENGTH)),
        status=Status.PLAYING if one_device else Status.WAITING,
        origin=Origin.ONE_DEVICE if one_device else Origin.FRIEND,
        private=private,
        host=host.id,
        south=host if side in ("south", "both") else None,
        north=host if side in ("north", "both") else None,
        started_at=now,
        game=game,
        moved_at=now,
        clock=Clock.full(control) if control else None,
        deadline=None if one_device else now + INVITE_LASTS,
    )


def paired(
    south: Person,
    north: Person,
    origin: Origin,
    game: Game,
    control: TimeControl | None,
    now: Millis,
    rated: bool = False,
    private: bool = False,
    chat_mode: ChatMode | None = None,
    first_move_seconds: int | None = None,
) -> LiveMatch:
    """A match whose players are both known, and which is in play at once."""
    match = LiveMatch(
        id=_id_from(secrets.token_bytes(ID_LENGTH)),
        status=Status.PLAYING,
        origin=origin,
        private=private,
        chat_mode=chat_mode,
        first_move_seconds=first_move_seconds,
        rated=rated,
        host=None,
        south=south,
        north=north,
        started_at=now,
        game=game,
        moved_at=now,
        clock=Clock.full(control) if control else None,
    )
    return replace(match, deadline=match.first_move_deadline(now))


def reserved(last: LiveMatch, host: Person, now: Millis) -> LiveMatch:
    """An invite that only the host's opponent in `last` can accept, on a rematch's terms."""
    was_south = last.seat_of(host.id) == "south"
    opponent = last.north if was_south else last.south
    assert opponent is not None
    game = Game.new(last.game.rule_set, last.game.start)
    control = last.clock.control if last.clock else None
    invite = new_match(host, "north" if was_south else "south", game, control, last.private, now)
    return replace(invite, rated=last.rated, reserved_for=opponent.id)


def rematch_of(match: LiveMatch, now: Millis) -> LiveMatch:
    """The same terms, with the sides swapped."""
    south_points, north_points = match.series_so_far
    game = Game.new(match.game.rule_set, match.game.start)
    control = match.clock.control if match.clock else None
    assert match.south is not None
    assert match.north is not None
    return replace(
        paired(match.north, match.south, match.origin, game, control, now, match.rated),
        id=id_of_rematch(match.id),
        private=match.private,
        series=(north_points, south_points),
        host=match.host if match.origin is Origin.RELAY else None,
        event=match.event,
    )
