"""The commentary as clients get it: whole over HTTP, and a position at a time on the socket."""

from msgspec import Struct

from engine.position import Side
from games.live import chat
from games.matches.terms import ChatMode
from games.relay.models import Annotation, Relay, Remark


class View(Struct):
    lead: float
    """South's expected margin, in seeds."""
    winner: Side | None


class Words(Struct):
    id: int
    text: str


class Note(Struct):
    """All that is said of the position that some moves lead to."""

    moves: str
    marks: str = ""
    remarks: list[Words] = []
    view: View | None = None


class Commentary(Struct, tag="commentary"):
    revision: int
    engine: bool
    commentator: int | None
    """The number of their appointment, by which their own page knows that it still holds."""
    notes: list[Note]


class Missed(Struct, tag="commentary_missed"):
    """The commentary has reached this revision, by changes that this socket was not sent."""

    revision: int


def allows_remarks() -> bool:
    """A site that limits its chat wants no free text from one visitor to the others."""
    return chat.mode_of(None) is ChatMode.ON


def whole(relay: Relay) -> Commentary:
    return _commentary(relay, _notes(relay))


def change(relay: Relay, moves: str | None) -> Commentary:
    """With the note of one position, which may have become empty, or else with none."""
    if moves is None:
        return _commentary(relay, [])
    return _commentary(relay, _notes(relay, moves=moves) or [Note(moves)])


def _commentary(relay: Relay, notes: list[Note]) -> Commentary:
    commentator = relay.appointment if relay.commentator_id else None
    return Commentary(relay.revision, relay.shows_engine, commentator, notes)


def _notes(relay: Relay, **place: str) -> list[Note]:
    notes = {
        row.moves: Note(row.moves, row.marks, view=_view(row))
        for row in Annotation.objects.filter(match_id=relay.pk, **place)
    }
    remarks = Remark.objects.filter(match_id=relay.pk, is_hidden=False, **place).order_by("pk")
    for moves, id, text in remarks.values_list("moves", "pk", "text") if allows_remarks() else ():
        notes.setdefault(moves, Note(moves)).remarks.append(Words(id, text))
    return list(notes.values())


def _view(row: Annotation) -> View | None:
    return None if row.lead is None else View(row.lead, Side(row.winner) if row.winner else None)
