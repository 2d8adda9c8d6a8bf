"""Decides when a notice goes out.

A change only notes who may be owed something. The note waits in memory while that player is
looking, so a game between two people at their boards never reaches the database from here.
"""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q

from engine.position import SOUTH, Side
from games.core.database import background
from games.live.bus import Hint
from games.live.match import LiveMatch, OfferKind
from games.matches.models import Match, now
from games.matches.terms import BETWEEN_PEOPLE, DAY, MINUTE, SECOND, Millis, Status
from games.push import delivery, looking
from games.push.models import Claim, Subscription
from games.push.notices import CHALLENGES, LONGEST_LIFE, About

TIME_TO_RETURN = 3 * SECOND
"""So that a reload, a short cut or a glance at another tab sends nothing."""
TIME_TO_ARRIVE = 5 * SECOND
"""A page that is called to a new board needs this long to open it."""
AT_A_TIME = 500


@dataclass(slots=True)
class Note:
    made_at: Millis
    due_at: Millis
    is_a_turn: bool = False
    """A turn is told even to a player who saw it and left. Other news need only be seen."""


_notes: dict[About, Note] = {}
_changed: dict[str, LiveMatch] = {}
_sweeps = 0


def note_matches(matches: list[LiveMatch], **_signal: object) -> None:
    """Moves wait for this, so the thinking is left to `send_due`."""
    for match in matches:
        _changed[match.id] = match


def note_hints(hints: tuple[Hint, ...], **_signal: object) -> None:
    """Every process hears these, and the claim decides which of them sends."""
    for hint in hints:
        if hint.topic == "me:challenges" and hint.player:
            _notes[About(hint.player, CHALLENGES)] = Note(now(), now())
        elif hint.topic == "me:board" and hint.player and hint.details:
            _notes[About(hint.player, hint.details["game"])] = Note(now(), now() + TIME_TO_ARRIVE)


def _note_match(match: LiveMatch, moment: Millis) -> None:
    if match.status is Status.WAITING and match.reserved_for:
        _notes[About(match.reserved_for, match.id)] = Note(moment, moment)
    if match.origin not in BETWEEN_PEOPLE or not (match.south and match.north):
        return
    south, north = match.south.id, match.north.id
    if match.status is Status.PLAYING:
        to_move, other = (south, north) if match.game.turn is SOUTH else (north, south)
        _notes[About(to_move, match.id)] = Note(moment, moment, is_a_turn=True)
        if match.board_version == 0:
            _notes[About(other, match.id)] = Note(moment, moment)
    elif match.offer and match.offer.kind is OfferKind.REMATCH:
        _notes[About(north if match.offer.by is SOUTH else south, match.id)] = Note(moment, moment)
    elif match.rematch:
        for player in (south, north):
            _notes.setdefault(About(player, match.rematch), Note(moment, moment + TIME_TO_ARRIVE))


async def send_due() -> None:
    moment = now()
    for match in _changed.values():
        _note_match(match, moment)
    _changed.clear()
    away = {}
    for about, note in list(_notes.items()):
        if looked_at := looking.here(about, moment):
            _hold(about, note, looked_at, moment)
        else:
            away[about] = note
    if not away:
        return
    subscribers = await background.run(_subscribers_among, [about.player for about in away])
    _forget({about: note for about, note in away.items() if about.player not in subscribers})
    if away := {about: note for about, note in away.items() if about.player in subscribers}:
        for about, looked_at in (await looking.elsewhere(away)).items():
            if about in away:
                _hold(about, away.pop(about), looked_at, moment)
        due = {about: note for about, note in away.items() if note.due_at <= moment}
        _forget(due)
        await delivery.send(list(due))


def _hold(about: About, note: Note, looked_at: Millis, moment: Millis) -> None:
    """A look from before the news proves nothing, since the phone may have slept since."""
    note.due_at = moment + TIME_TO_RETURN
    if not note.is_a_turn and looked_at >= note.made_at:
        _forget({about: note})


def _forget(notes: dict[About, Note]) -> None:
    """Spares a newer note that has taken the place of one of these."""
    for about, note in notes.items():
        if _notes.get(about) is note:
            del _notes[about]


def _subscribers_among(players: list[int]) -> set[int]:
    found: set[int] = set()
    for start in range(0, len(players), AT_A_TIME):
        rows = Subscription.objects.filter(player__in=players[start : start + AT_A_TIME])
        found.update(rows.values_list("player", flat=True))
    return found


async def sweep() -> None:
    """Find who has a day left, and the turns whose notes were lost with a process.

    The first run does nothing, since the players who are looking have yet to reconnect. The second
    looks far back, since the site may have been down for long.
    """
    global _sweeps
    if _sweeps:
        since = now() - (DAY if _sweeps == 1 else 5 * MINUTE)
        for side in Side:
            for about in await background.run(_untold_turns, side, since):
                _notes.setdefault(about, Note(now(), now() + TIME_TO_RETURN, is_a_turn=True))
    _sweeps += 1


def _untold_turns(side: Side, since: Millis) -> list[About]:
    in_play = Match.objects.filter(status=Status.PLAYING, origin__in=BETWEEN_PEOPLE)
    theirs = in_play.filter(**{f"{side}__in": Subscription.objects.values("player")})
    claims = Claim.objects.filter(subject=OuterRef("id"), subscription__player=OuterRef(side.value))
    told = Exists(claims.filter(number=2 * OuterRef("board_version")))
    reminded = Exists(claims.filter(number=2 * OuterRef("board_version") + 1))
    lately_moved = Q(moved_at__gt=since) & ~Q(told)
    a_day_left = Q(clock_days__gt=1, deadline__lt=now() + DAY) & ~Q(reminded)
    untold = theirs.filter(lately_moved | a_day_left).only("start", "moves", side.value)
    return [About(getattr(one, f"{side}_id"), one.id) for one in untold if one.turn is side]


def clear_old_claims() -> None:
    Claim.objects.filter(made_at__lt=now() - 2 * LONGEST_LIFE).delete()
