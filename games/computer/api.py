"""The API of hints, of analysis, and of what each pit is worth."""

from concurrent.futures import Future
from os.path import commonprefix
from typing import Annotated, TypeVar

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from msgspec import Struct
from ninja import Router
from pydantic import Field

from engine.computer.results import Line
from engine.game import QUICK, Game, RuleSet
from engine.rules import MOST_PLIES
from games.computer import analyses, fair_play, tasks
from games.computer.models import StoredAnalysis
from games.computer.pool import busy, pool
from games.computer.presence import require_computer
from games.computer.reports import Report, Worth, report_on, worth_of
from games.core.api import Body, Reply
from games.core.rate_limits import RateLimit
from games.core.refusal import Refusal
from games.core.waiting import result_of
from games.live import store, transitions
from games.matches.judging import game_from, played
from games.matches.models import Match
from games.matches.terms import BETWEEN_PEOPLE, Origin, Status
from games.players.credentials import known_actor, viewer

router = Router(tags=["computer"])

# A class of 40 may each take a hint every 4 seconds, and see a new position every second.
HINTS = RateLimit(6000, 10, _("hints"))
VALUES = RateLimit(30_000, 10, _("requests for the values of pits"))
ANALYSES = RateLimit(100, 10, _("analyses"))

HINT_SECONDS = 0.05
VALUE_SECONDS = 0.015
TIMEOUT_SECONDS = 8
LONGEST_QUEUE = 160
"""Shorter than the queue at which no new match against the computer starts."""

Answer = TypeVar("Answer")


class Hint(Struct):
    pit: str
    ply: int


class Variation(Body):
    moves: Annotated[str, Field(max_length=MOST_PLIES)] = ""


class AnyPosition(Variation):
    rules: RuleSet = QUICK
    fen: Annotated[str, Field(max_length=100)] | None = None


class Values(Struct):
    values: dict[str, Worth]


@router.post("/games/{id}/hint", response=Reply[Hint])
def hint(request: HttpRequest, id: str) -> Hint:
    """The best pit, for the person whose turn it is in a match against the computer."""
    player, match = known_actor(request), store.load(id)
    if match.origin is not Origin.COMPUTER:
        raise Refusal("no_hints", _("Hints are only for matches against the computer."))
    transitions.require_playing(match)
    if transitions.side_of(match, player.pk if player else None) is not match.game.turn:
        raise Refusal("not_your_turn", _("It is not your turn."))
    fair_play.require_no_copy([match.game])
    best = _ask(request, HINTS, tasks.FindBest(match.game, HINT_SECONDS), Line)
    return Hint(best.pit, match.game.ply)


@router.get("/games/{id}/analysis", response=Reply[Report])
def read_analysis(request: HttpRequest, id: str) -> Report:
    """How far the analysis of a finished match has come, and what it has found."""
    viewer(request)
    match = _finished(id)
    return report_on(match, _stored(match))


@router.post("/games/{id}/analysis", response=Reply[Report])
def start_analysis(request: HttpRequest, id: str) -> Report:
    """Have a finished match analysed, unless this release already has."""
    known_actor(request)
    match = _finished(id)
    if analyses.is_wanted(stored := _stored(match)):
        require_computer()
        if match.origin not in BETWEEN_PEOPLE:
            fair_play.require_no_copy(match.opening.replay(match.moves))
        ANALYSES.spend(request)
        stored = analyses.ask_for(match)
    return report_on(match, stored)


@router.post("/games/{id}/values", response=Reply[Values])
def values(request: HttpRequest, id: str, line: Variation = Variation()) -> Values:  # noqa: B008
    """What each pit is worth to the side to move, in a line from a finished match's start."""
    known_actor(request)
    match = _finished(id)
    as_played = commonprefix([match.moves, line.moves])  # noqa: RUF071
    game = _after(match.opening.after(as_played), line.moves[len(as_played) :])
    if line.moves != as_played:
        fair_play.require_not_in_play([game])
    elif lines := _analysed(match, game.ply):
        return Values(worth_of(game, lines))
    elif match.origin not in BETWEEN_PEOPLE:
        fair_play.require_no_copy([game])
    return _searched(request, game)


@router.post("/values", response=Reply[Values])
def values_anywhere(request: HttpRequest, asked: AnyPosition = AnyPosition()) -> Values:  # noqa: B008
    """What each pit is worth to the side to move, after some moves from any position."""
    known_actor(request)
    game = _after(game_from(asked.fen, asked.rules), asked.moves)
    fair_play.require_not_in_play([game])
    return _searched(request, game)


def _finished(id: str) -> Match:
    match = Match.find(id)
    if match.status != Status.FINISHED:
        raise Refusal("not_finished", _("Only a finished match can be analysed."))
    return match


def _stored(match: Match) -> StoredAnalysis | None:
    return StoredAnalysis.objects.filter(match=match).first()


def _analysed(match: Match, ply: int) -> dict[str, Line]:
    """The lines behind a stored verdict. A new search might contradict it."""
    stored = _stored(match)
    found = stored.analysis() if stored else None
    return found.verdicts[ply].lines if found and ply < len(found.verdicts) else {}


def _after(game: Game, moves: str) -> Game:
    for pit in moves:
        game = played(game, pit)
    return game


def _searched(request: HttpRequest, game: Game) -> Values:
    if not game.legal():
        return Values({})
    lines = _ask(request, VALUES, tasks.Value(game, VALUE_SECONDS), dict[str, Line])
    return Values(worth_of(game, lines))


def _ask(
    request: HttpRequest, limit: RateLimit, task: tasks.Task, answer_type: type[Answer]
) -> Answer:
    def submit() -> Future[Answer]:
        limit.spend(request)
        if pool.waiting >= LONGEST_QUEUE:
            raise busy()
        return pool.submit(task, answer_type).answer

    try:
        return result_of(request, task, submit, TIMEOUT_SECONDS)
    except TimeoutError:
        message = _("The computer is still warming up. Try again in a moment.")
        raise (busy() if pool.is_warm.is_set() else Refusal("warming_up", message, 503)) from None
