"""A file's bytes to imported matches, and a report of what became of each game."""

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
from games.matches.models import Match
from games.players.credentials import known_actor, new_guest
from games.players.models import Player
from games.rate_limits import RateLimit
from games.records.rows import rows_of, store_once
from games.records.wording import notice_in_words, problem_in_words
from games.refusal import Refusal, too_large

MOST_BYTES = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
MOST_GAMES = 5000
GAMES_A_TRANSACTION = 50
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
    """About games that were."""

    @property
    def added(self) -> int:
        return sum(game.is_new for game in self.games)

    @property
    def known(self) -> int:
        return len(self.games) - self.added


def import_for(request: HttpRequest, data: bytes) -> tuple[Report, str | None]:
    """With the token of a guest who was made for this request."""
    player = known_actor(request)
    IMPORTS.spend(request)
    with _turn_if_large(data):
        transcripts = games_in(data)
        owner, token = (player, None) if player else new_guest(request)
        return import_games(transcripts, owner), token


@contextmanager
def _turn_if_large(data: bytes) -> Iterator[None]:
    """A large file holds a page thread for seconds, and most must stay free for pages."""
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
    return transcripts


def import_games(transcripts: list[Transcript], owner: Player | None) -> Report:
    report, numbered = Report(), enumerate(transcripts, 1)
    while some := list(islice(numbered, GAMES_A_TRANSACTION)):
        _import_some(some, owner, report)
    return report


def _import_some(some: list[tuple[int, Transcript]], owner: Player | None, report: Report) -> None:
    """Live moves wait for a transaction, so the games are judged before it begins."""
    sound = {}
    for number, transcript in some:
        try:
            record, notices = judged(transcript)
        except (MalformedError, IllegalError) as problem:
            report.problems.append(Remark(number, problem_in_words(problem, transcript)))
        else:
            sound[number] = rows_of(record, owner, number)
            report.notices += [Remark(number, notice_in_words(n, record.start)) for n in notices]
    ids = store_once(list(sound.values()), owner) if sound else []
    for (number, notes), id in zip(sound.items(), ids, strict=True):
        is_new, notes.match.id = notes.match.id == id, id
        report.games.append(Kept(number, notes.match, is_new))
