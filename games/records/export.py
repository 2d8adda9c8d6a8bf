"""Matches as OGN: one, or any number in constant memory."""

from collections.abc import AsyncIterator, Iterator

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from engine.game import RuleSet
from engine.notation.fen import read_fen
from engine.notation.record import Record
from engine.notation.writing import write_ogn
from engine.outcome import Reason
from engine.tree import Tree
from games.core.database import downloads
from games.core.text import one_line
from games.matches.lists import Listed, cursor_at, following
from games.matches.models import Match
from games.matches.terms import Origin, Status
from games.records.models import Notes

CONTENT_TYPE = "text/plain; charset=utf-8"
RELAYED = "Relayed from a real board"
GAMES_PER_PIECE = 200
CHARACTERS_PER_PIECE = 256 * 1024


def ogn_of(match: Match) -> str:
    return write_ogn(record_of(match))


def record_of(match: Match) -> Record:
    notes = Notes.of(match)
    tags = notes.tags if notes else _tags_of(match)
    said = notes.comments if notes else comments_on(match)
    comments = {int(ply): text for ply, text in said.items()}
    rule_set, start = RuleSet(match.rules), read_fen(match.start)
    variations = notes.tree if notes else Tree()
    return Record(rule_set, start, match.moves, match.result, tags, comments, variations)


def comments_on(match: Match) -> dict[int, str]:
    """Why a tournament's match has no result, if it has none."""
    if match.origin == Origin.TOURNAMENT and match.status == Status.ABORTED:
        return {len(match.moves): "Not counted: neither player came."}
    if match.origin == Origin.TOURNAMENT and match.reason == Reason.UNFINISHED:
        cause = "the host ended the tournament before this game was over."
        return {len(match.moves): f"Not counted: {cause}"}
    return {}


def ogn_pieces(matches: Listed) -> Iterator[str]:
    """The records, newest first, some at a time. It blocks, so run it on a thread."""
    place = None
    while True:
        piece, place = _piece(matches, place)
        if place is None:
            return
        yield piece


async def ogn_stream(matches: Listed) -> AsyncIterator[str]:
    """As `ogn_pieces`, for a response: under ASGI, Django streams only an asynchronous iterator."""
    pieces = ogn_pieces(matches)
    while piece := await downloads.run(next, pieces, ""):
        yield piece


def ogn_response(matches: Listed, filename: str) -> StreamingHttpResponse:
    # Django would gzip each piece on its own, and many clients stop after the first.
    headers = download_headers(filename) | {"Content-Encoding": "identity"}
    return StreamingHttpResponse(ogn_stream(matches), headers=headers)


def download_headers(filename: str) -> dict[str, str]:
    name = one_line(filename).replace("/", "-").replace("\\", "-").removesuffix(".ogn")
    return {
        "Content-Type": CONTENT_TYPE,
        "Content-Disposition": content_disposition_header(True, f"{name}.ogn") or "",
        "Cache-Control": "private, no-cache",
    }


def _piece(matches: Listed, after: str | None) -> tuple[str, str | None]:
    """Some records, and the cursor of the last of them."""
    page = following(matches, after, GAMES_PER_PIECE).select_related("notes")
    piece, place = "", None
    # A few rows at a time, since one imported match may hold megabytes of comments.
    for match in page.iterator(chunk_size=10):
        piece, place = f"{piece}{ogn_of(match)}\n", cursor_at(match)
        if notes := Notes.of(match):
            # The two refer to each other, and thousands would wait for the garbage collector.
            notes.match = None  # type: ignore[assignment]
        if len(piece) > CHARACTERS_PER_PIECE:
            break
    return piece, place


def _tags_of(match: Match) -> dict[str, str]:
    # With the time, two short games of the same players on one day stay two when imported.
    tags = {"Date": f"{match.started:%Y.%m.%d}", "UTCTime": f"{match.started:%H:%M:%S}"}
    if match.status == Status.ABORTED:
        tags["Termination"] = Status.ABORTED
    elif match.reason == Reason.UNFINISHED:
        tags["Termination"] = Reason.UNFINISHED
    if match.origin == Origin.ONE_DEVICE:  # Its owner holds both seats, whoever played.
        return tags
    if match.origin == Origin.RELAY:
        names = {"South": match.south_name, "North": match.north_name, "Event": match.event}
        return tags | {"Source": RELAYED} | {tag: name for tag, name in names.items() if name}
    players = {"South": match.south, "North": match.north}
    return tags | {side: player.name for side, player in players.items() if player}
