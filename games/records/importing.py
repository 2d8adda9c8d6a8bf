"""Importing a file of games, with a report of what happened to each."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from engine.errors import IllegalError, MalformedError
from engine.notation.judging import judged
from engine.notation.reading import Transcript, read_ogn
from engine.rules import MOST_PLIES
from games.core.rate_limits import RateLimit
from games.core.refusal import Refusal, too_large
from games.matches.models import Match
from games.players.credentials import known_actor, new_guest
from games.players.models import Player
from games.records.models import Notes
from games.records.quota import Quota
from games.records.store import BATCH_SIZE, MOST_GAMES, already_held, rows_of, store_once
from games.records.wording import notice_in_words, problem_in_words

MOST_BYTES = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
MOST_PLIES_PER_FILE = 1_000_000
IMPORTS = RateLimit(200, 10, _("imports"))
LARGE_BYTES = 200_000
_large_imports = threading.BoundedSemaphore(2)


class Remark(Struct):
    game: int
    """Its place in the file, counting from 1."""
    message: str


class Kept(Struct):
    game: int
    match: Match
    is_new: bool


class Report(Struct):
    games: list[Kept] = []
    problems: list[Remark] = []
    """The games that were not imported."""
    notices: list[Remark] = []
    """Warnings about games that were imported."""

    @property
    def added(self) -> int:
        return sum(game.is_new for game in self.games)

    @property
    def known(self) -> int:
        return len(self.games) - self.added


def import_for(request: HttpRequest, data: bytes) -> tuple[Report, str | None]:
    """Also returns the token of a guest who was created for this request."""
    player = known_actor(request)
    IMPORTS.spend(request)
    with _limit_large_imports(data):
        transcripts = games_in(data)
        owner, token = (player, None) if player else new_guest(request)
        return import_games(transcripts, owner, Quota(request, owner)), token


@contextmanager
def _limit_large_imports(data: bytes) -> Iterator[None]:
    """A large file occupies a request thread for seconds, so only two may run at once."""
    if len(data) < LARGE_BYTES:
        yield
    elif _large_imports.acquire(blocking=False):
        try:
            yield
        finally:
            _large_imports.release()
    else:
        raise Refusal("busy", _("Two large imports are running. Try again in a minute."), 429)


def games_in(data: bytes) -> list[Transcript]:
    """Whatever refuses a whole file does so here, before anything is stored."""
    if len(data) > MOST_BYTES:
        raise too_large()
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as problem:
        message = _(
            "This is not a game record in UTF-8: line %(line)d has bytes that are not UTF-8 text. "
            "If it is a record, save it again with the encoding UTF-8."
        )
        line = problem.object.count(b"\n", 0, problem.start) + 1
        raise Refusal("not_utf8", message, 422, line=line) from None
    transcripts = list(islice(read_ogn(text), MOST_GAMES + 1))
    if not transcripts:
        message = _("This is not a game record. Give OGN, or a list of moves such as “F f B e”.")
        raise Refusal("not_a_record", message, 422)
    if len(transcripts) > MOST_GAMES:
        message = _("That is too many games: the limit is 5,000 at a time. Split the file.")
        raise Refusal("too_many_games", message, 413)
    room = MOST_PLIES_PER_FILE - sum(min(game.plies, MOST_PLIES) for game in transcripts)
    if room < 0:
        message = _("That is too many moves: the limit is 1,000,000 at a time. Split the file.")
        raise Refusal("too_many_moves", message, 413)
    for game in transcripts:
        if game.variations.plies > room:
            game.variations.kept.clear()
        room -= game.variations.plies
    return transcripts


def import_games(
    transcripts: list[Transcript], owner: Player | None, quota: Quota | None = None
) -> Report:
    """It stops at the first game that the quota has no room for."""
    report, numbered = Report(), enumerate(transcripts, 1)
    while batch := list(islice(numbered, BATCH_SIZE)):
        # Live moves wait for a transaction, so the games are judged before it begins.
        valid = _valid_games(batch, owner, report)
        excess = _first_excess(valid, owner, quota) if quota else None
        if excess:
            valid = {number: notes for number, notes in valid.items() if number < excess[0]}
        _store(valid, owner, report)
        if excess:
            return _stopped(report, *excess)
    return report


def _valid_games(
    batch: list[tuple[int, Transcript]], owner: Player | None, report: Report
) -> dict[int, Notes]:
    valid = {}
    for number, transcript in batch:
        try:
            record, notices = judged(transcript)
        except (MalformedError, IllegalError) as problem:
            report.problems.append(Remark(number, problem_in_words(problem, transcript)))
        else:
            valid[number] = rows_of(record, owner, number)
            report.notices += [Remark(number, notice_in_words(n, record.start)) for n in notices]
    return valid


def _first_excess(
    valid: dict[int, Notes], owner: Player | None, quota: Quota
) -> tuple[int, Refusal] | None:
    """Spends the quota on each new game, up to the one that it refuses."""
    held = set(already_held(list(valid.values()), owner))
    for number, notes in valid.items():
        if notes.digest not in held:
            held.add(notes.digest)
            try:
                quota.spend(notes.size or 0)
            except Refusal as refusal:
                return number, refusal
    return None


def _store(valid: dict[int, Notes], owner: Player | None, report: Report) -> None:
    ids = store_once(list(valid.values()), owner) if valid else []
    for (number, notes), id in zip(valid.items(), ids, strict=True):
        is_new, notes.match.id = notes.match.id == id, id
        report.games.append(Kept(number, notes.match, is_new))


def _stopped(report: Report, number: int, refusal: Refusal) -> Report:
    if not report.games:
        raise refusal
    words = _("This game and all after it were left out. %(cause)s")
    last = Remark(number, words % {"cause": refusal.explanation().message})
    problems = [problem for problem in report.problems if problem.game < number]
    notices = [notice for notice in report.notices if notice.game < number]
    return Report(report.games, [*problems, last], notices)
