"""The API of hints, of analysis, and of what each pit is worth."""

from os.path import commonprefix
from threading import BoundedSemaphore
from typing import Annotated, Literal, TypeVar

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from msgspec import Struct, json
from msgspec.structs import asdict
from ninja import Router
from pydantic import Field

from engine.computer.results import Analysis, Line, Verdict
from engine.position import Side
from engine.rules import MOST_PLIES
from games.computer import analyses, tasks
from games.computer.models import StoredAnalysis
from games.computer.pool import busy, pool
from games.core.api import Body, Reply
from games.core.rate_limits import RateLimit
from games.core.refusal import Refusal
from games.live import store, transitions
from games.matches.judging import played
from games.matches.models import Match, now
from games.matches.terms import Origin, Status
from games.players.credentials import known_actor, viewer

router = Router(tags=["computer"])

HINTS = RateLimit(600, 10, _("hints"))
VALUES = RateLimit(1200, 10, _("requests for the values of pits"))
ANALYSES = RateLimit(100, 10, _("analyses"))

THINKING_SECONDS = 0.2
TIMEOUT_SECONDS = 8
_waiting_threads = BoundedSemaphore(3)
"""Whoever waits for a worker holds one of the few threads that serve pages."""

Answer = TypeVar("Answer")


class Hint(Struct):
    pit: str
    ply: int


class Judged(Verdict, frozen=True):
    mistake: bool


class Report(Struct):
    status: Literal["none", "queued", "running", "done"]
    progress: float = 0
    standing: float | None = None
    verdicts: list[Judged] = []


class Variation(Body):
    moves: Annotated[str, Field(max_length=MOST_PLIES)] = ""


class Worth(Struct):
    seeds: float
    winner: Side | None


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
    HINTS.spend(request)
    return Hint(_ask(tasks.FindBest(match.game, THINKING_SECONDS), Line).pit, match.game.ply)


@router.get("/games/{id}/analysis", response=Reply[Report])
def read_analysis(request: HttpRequest, id: str) -> Report:
    """How far the analysis of a finished match has come, and in the end what it found."""
    viewer(request)
    return _report(StoredAnalysis.objects.filter(match=_finished(id)).first())


@router.post("/games/{id}/analysis", response=Reply[Report])
def start_analysis(request: HttpRequest, id: str) -> Report:
    """Have a finished match analysed, unless someone already has."""
    known_actor(request)
    match = _finished(id)
    if stored := StoredAnalysis.objects.filter(match=match).first():
        return _report(stored)
    ANALYSES.spend(request)
    return _report(analyses.ask_for(match))


@router.post("/games/{id}/values", response=Reply[Values])
def values(request: HttpRequest, id: str, line: Variation = Variation()) -> Values:  # noqa: B008
    """What each pit is worth to the side to move, in a line from a finished match's start."""
    known_actor(request)
    match = _finished(id)
    VALUES.spend(request)
    as_played = commonprefix([match.moves, line.moves])  # noqa: RUF071
    game = match.opening.after(as_played)
    for pit in line.moves[len(as_played) :]:
        game = played(game, pit)
    lines = _ask(tasks.Value(game, THINKING_SECONDS), dict[str, Line]) if game.legal() else {}
    return Values({pit: Worth(round(best.seeds, 1), best.winner) for pit, best in lines.items()})


def _finished(id: str) -> Match:
    match = Match.find(id)
    if match.status != Status.FINISHED:
        raise Refusal("not_finished", _("Only a finished match can be analysed."))
    return match


def _report(stored: StoredAnalysis | None) -> Report:
    if stored is None:
        return Report("none")
    if stored.findings is None:
        is_claimed = stored.claimed_until >= now()
        return Report("running", round(stored.progress, 2)) if is_claimed else Report("queued")
    found = json.decode(stored.findings, type=Analysis)
    verdicts = [Judged(**asdict(one), mistake=one.is_mistake) for one in found.verdicts]
    return Report("done", 1, found.standing, verdicts)


def _ask(task: tasks.Task, answer_type: type[Answer]) -> Answer:
    if not _waiting_threads.acquire(blocking=False):
        raise busy()
    try:
        answer = pool.submit(task, answer_type).answer
        return answer.result(TIMEOUT_SECONDS)
    except TimeoutError:
        answer.cancel()
        message = _("The computer is still warming up. Try again in a moment.")
        raise (busy() if pool.is_warm.is_set() else Refusal("warming_up", message, 503)) from None
    finally:
        _waiting_threads.release()
