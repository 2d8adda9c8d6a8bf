"""Storing imported matches, once for each owner, and deleting them."""

import hashlib
from contextlib import suppress
from datetime import UTC, datetime, time

import msgspec
from django.db import transaction
from django.db.models import BigIntegerField, QuerySet
from django.db.models.functions import Coalesce
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from engine.errors import MalformedError
from engine.notation.dates import read_date
from engine.notation.fen import write_fen
from engine.notation.record import Record
from engine.notation.writing import BRACES_TO_PARENTHESES
from engine.tree import Tree
from games.core.locks import lock_until_commit
from games.core.refusal import Refusal
from games.core.text import one_line
from games.matches.models import ID_LENGTH, Match, now
from games.matches.terms import DAY, SECOND, Millis, Origin, Status
from games.players.models import Player
from games.players.spelling import LONGEST_NAME
from games.records.models import Notes

MOST_GAMES = 5000
BATCH_SIZE = 15
"""Moves wait for each batch, and Django takes half a millisecond to write a game's rows."""


def rows_of(record: Record, owner: Player | None, number: int) -> Notes:
    """Unsaved notes, with their unsaved match. `number` keeps a day's games in the file's order."""
    assert record.outcome is not None
    tags = {name: text for name, value in record.tags.items() if (text := one_line(value))}
    comments = {str(ply): text for ply, said in record.comments.items() if (text := one_line(said))}
    started_at = _moment(tags.get("Date", "")) + number
    match = Match(
        id=get_random_string(ID_LENGTH),
        status=Status.FINISHED,
        origin=Origin.IMPORT,
        private=True,
        host=owner,
        south_name=_shortened(tags.get("South") or _("South")),
        north_name=_shortened(tags.get("North") or _("North")),
        started_at=started_at,
        moved_at=started_at,
        rules=record.rule_set,
        start=write_fen(record.start),
        moves=record.moves,
        reason=record.outcome.reason,
        winner=record.outcome.winner or "",
        south_score=record.outcome.score[0],
        north_score=record.outcome.score[1],
    )
    variations = _cleaned(record.variations)
    notes = Notes(match=match, tags=tags, comments=comments, variations=variations)
    encoded = _identity(notes, notes.tree)
    notes.digest, notes.size = hashlib.sha256(encoded).hexdigest(), len(encoded)
    return notes


def _cleaned(tree: Tree) -> dict[str, object]:
    comments = {moves: text for moves, said in tree.comments.items() if (text := one_line(said))}
    return {"lines": tree.lines, "comments": comments}


def _identity(notes: Notes, tree: Tree) -> bytes:
    """What makes two games the same. Stored digests depend on every byte of it."""
    match, any_case = notes.match, {name.lower(): value for name, value in notes.tags.items()}
    game: list[object] = [match.rules, match.start, match.moves, match.result, any_case]
    game.append(_as_exported(notes.comments))
    if tree:
        game += [tree.lines, _as_exported(tree.comments)]
    return msgspec.json.encode(game, order="sorted")


def _as_exported(comments: dict[str, str]) -> dict[str, str]:
    return {place: text.translate(BRACES_TO_PARENTHESES) for place, text in comments.items()}


def already_held(batch: list[Notes], owner: Player | None) -> dict[str, str]:
    """The ids of those games of the batch that the owner already has, by digest.

    A game's owner is its match's host and is kept nowhere else, so this stays true when a guest's
    matches pass to an account.
    """
    held = (
        Notes.objects
        # As an expression, it also keeps SQLite from searching through all the owner's matches.
        .alias(owner=Coalesce("match__host", 0, output_field=BigIntegerField()))
        .filter(owner=owner.pk if owner else 0)
        .order_by("digest", "pk")
    )
    same = held.filter(digest__in=[notes.digest for notes in batch])
    return _held_without_variations(batch, held) | dict(same.values_list("digest", "pk"))


def _held_without_variations(batch: list[Notes], held: QuerySet[Notes]) -> dict[str, str]:
    """0.1.0 left variations out of a game and its digest. It takes the first that it is given."""
    bare = [(hashlib.sha256(_identity(n, Tree())).hexdigest(), n) for n in batch if n.tree]
    rows = {row.digest: row for row in held.filter(digest__in=[digest for digest, _n in bare])}
    ids = {}
    for digest, notes in bare:
        if (row := rows.get(digest)) and _fits(row, notes):
            ids[notes.digest], row.variations = row.pk, notes.variations
    return ids


def _fits(row: Notes, notes: Notes) -> bool:
    return row.variations is None or _identity(notes, row.tree) == _identity(notes, notes.tree)


def store_once(batch: list[Notes], owner: Player | None) -> list[str]:
    """Store the new games. Return each game's id, or the id of the copy that its owner has."""
    with transaction.atomic():
        lock_until_commit(f"imports of {owner.pk if owner else 0}")
        ids = already_held(batch, owner)
        new = [notes for notes in batch if ids.setdefault(notes.digest, notes.pk) == notes.pk]
        Match.objects.bulk_create([notes.match for notes in new])
        Notes.objects.bulk_create(new)
        for notes in batch:
            if notes.tree and ids[notes.digest] != notes.pk:
                older = Notes.objects.filter(pk=ids[notes.digest], variations__isnull=True)
                older.update(variations=notes.variations, size=notes.size)
    return [ids[notes.digest] for notes in batch]


def _shortened(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"


def _moment(date: str) -> Millis:
    """Noon in UTC, but no later than the start of today, so that today's games stay above it."""
    with suppress(MalformedError):
        noon = datetime.combine(read_date(date).earliest, time(12), UTC)
        return min(SECOND * int(noon.timestamp()), now() // DAY * DAY)
    return now() - MOST_GAMES  # Its place in the file is added, and must not put it in the future.


def own_import(player: Player | None, id: str) -> Match:
    match = Match.find(id)
    if player is None or match.origin != Origin.IMPORT or match.host_id != player.pk:
        message = _("Only an imported game can be deleted, and only by whoever imported it.")
        raise Refusal("forbidden", message, 403)
    return match


def delete_duplicates(heir: Player, **_signal: object) -> None:
    """After a transfer, keep the member's copy of each game. The guest's has a higher version."""
    held = Notes.objects.filter(match__host=heir).order_by("match__version", "pk")
    kept: dict[str, str] = {}
    extra = [
        id for id, digest in held.values_list("pk", "digest") if kept.setdefault(digest, id) != id
    ]
    for start in range(0, len(extra), BATCH_SIZE):
        # A copy that somebody has studied stays, since their study would go with it.
        copies = Match.objects.filter(pk__in=extra[start : start + BATCH_SIZE], studies=None)
        copies.only("id").delete()
