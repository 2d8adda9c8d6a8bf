"""The API of importing games, and of what is noted beside a match's moves."""

from django.http import HttpRequest
from msgspec import Struct
from ninja import Router

from games.core.api import Reply
from games.core.links import link_to
from games.matches.models import Match
from games.matches.terms import Millis, Origin
from games.players.credentials import known_actor
from games.records.importing import Remark, import_for
from games.records.models import Notes
from games.records.store import own_import

router = Router(tags=["records"])


class ImportedGame(Struct):
    game: int
    id: str
    url: str
    new: bool


class Imported(Struct):
    games: list[ImportedGame]
    problems: list[Remark]
    notices: list[Remark]
    token: str | None


class DeletedImport(Struct):
    deleted: bool


class MatchNotes(Struct):
    imported: bool
    tags: dict[str, str]
    comments: dict[str, str]
    times: list[Millis]


_TEXT_BODY = {"required": True, "content": {"text/plain": {"schema": {"type": "string"}}}}


@router.post("/imports", response=Reply[Imported], openapi_extra={"requestBody": _TEXT_BODY})
def import_records(request: HttpRequest) -> Imported:
    """The body is OGN or a bare list of moves, in UTF-8. A game that you have is not added again.

    `problems` are games that were not imported, and `notices` are about games that were.
    """
    report, token = import_for(request, request.body)
    site = link_to(request, "/").removesuffix("/")
    games = [
        ImportedGame(kept.game, kept.match.id, site + kept.match.get_absolute_url(), kept.is_new)
        for kept in report.games
    ]
    return Imported(games, report.problems, report.notices, token)


@router.delete("/imports/{id}", response=Reply[DeletedImport])
def delete_import(request: HttpRequest, id: str) -> DeletedImport:
    """Delete a game that you imported."""
    own_import(known_actor(request), id).delete()
    return DeletedImport(True)


@router.get("/games/{id}/notes", response=Reply[MatchNotes])
def match_notes(request: HttpRequest, id: str) -> MatchNotes:
    """An imported match's tags and comments, by ply, or how long each move of a played one took."""
    match = Match.find(id)
    notes = Notes.of(match) or Notes(tags={}, comments={})
    times = [int(time) for time in match.times.split()]
    return MatchNotes(match.origin == Origin.IMPORT, notes.tags, notes.comments, times)
