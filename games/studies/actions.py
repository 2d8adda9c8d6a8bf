"""Saving, sharing and handing over studies."""

import hashlib
import math

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from engine.errors import IllegalError, MalformedError
from engine.notation.record import LONGEST_COMMENT
from engine.tree import MOST_BYTES, MOST_MOVES, Tree, count_moves, require_legal, tidied, united
from games.core.locks import lock_until_commit
from games.core.rate_limits import RateLimit
from games.core.refusal import Refusal
from games.core.text import one_line
from games.matches.models import could_be_an_id
from games.players.models import Player
from games.records.quota import KILOBYTE
from games.studies.models import SECRET_LENGTH, Study
from games.studies.subjects import Subject

MOST_STUDIES = 500
SAVES = RateLimit(600, 10, _("changes to studies"))
STORED_BY_ADDRESS = RateLimit(50_000, 24 * 60, _("kilobytes of studies"))


def version_of(tree: Tree) -> str:
    """Not a count, which would start again when a study is deleted and begun anew."""
    return hashlib.sha256(msgspec.json.encode(tree, order="sorted")).hexdigest()[:16]


def checked(subject: Subject, sent: Tree) -> Tree:
    """The tree as it would be stored, or a refusal."""
    if any(len(text) > LONGEST_COMMENT for text in sent.comments.values()):
        message = _("A comment can have at most %(most)d characters.")
        raise Refusal("too_large", message, 413, most=LONGEST_COMMENT)
    comments = {moves: _paragraphs(text) for moves, text in sent.comments.items()}
    tree = tidied(Tree(sent.lines, comments), subject.trunk)
    if count_moves(tree, subject.trunk) > MOST_MOVES:
        raise _too_large()
    try:
        require_legal(tree, subject.opening, subject.trunk)
    except MalformedError:
        raise Refusal("malformed", _("A pit is one letter: A to F, or a to f."), 422) from None
    except IllegalError:
        message = _("One of these lines has a move that the rules do not allow.")
        raise Refusal("illegal_move", message, 422) from None
    if tree.size > MOST_BYTES:
        raise _too_large()
    return tree


def save(request: HttpRequest, author: Player, subject: Subject, tree: Tree, version: str) -> Study:
    """Return the study as it now stands. It is left alone if it has changed since `version`."""
    with transaction.atomic():
        _lock(author)
        study = subject.study_by(author)
        if version != version_of(study.tree) or tree == study.tree:
            return study
        if tree == subject.first_tree and not (study.secret or study.is_taken_down):
            study.delete()
            return subject.study_by(None)
        if study.pk is None and author.studies.count() >= MOST_STUDIES:
            message = _("A player can keep %(most)d studies. Delete some of yours to make room.")
            raise Refusal("quota", message, 413, most=MOST_STUDIES)
        held = _kilobytes(study.tree) if study.pk else 0
        if _kilobytes(tree) > held:
            STORED_BY_ADDRESS.spend(request, cost=_kilobytes(tree) - held)
        study.author, study.tree = author, tree
        study.save()
        return study


def share(author: Player | None, subject: Subject, is_shared: bool) -> Study:
    """Sharing twice gives the same link. One that has been withdrawn never works again."""
    if author is None:
        raise no_such_study()
    with transaction.atomic():
        _lock(author)
        study = subject.study_by(author)
        if study.pk is None:
            raise no_such_study()
        if is_shared and study.is_taken_down:
            message = _("This site's host has taken this study down, so it cannot be shared.")
            raise Refusal("taken_down", message, 403)
        study.secret = (study.secret or get_random_string(SECRET_LENGTH)) if is_shared else None
        study.save(update_fields=["secret"])
        return study


def shared(secret: str, among: QuerySet[Study]) -> Study:
    open_ones = among.filter(is_taken_down=False, author__is_active=True)
    study = open_ones.filter(secret=secret).first() if could_be_an_id(secret) else None
    if study is None:
        message = _("This study is no longer shared, or its link was not copied whole.")
        raise Refusal("not_found", message, 404)
    return study


def no_such_study() -> Refusal:
    return Refusal("not_found", _("You have no such study."), 404)


def follow_to_account(player: Player, heir: Player, **_signal: object) -> None:
    """Two studies of one subject become one. The guest's link ends, or it would show both."""
    if not heir.is_member:
        return
    for id in list(player.studies.values_list("pk", flat=True)):
        with transaction.atomic():
            _lock(heir)
            if study := player.studies.filter(pk=id).first():
                _hand_over(study, heir)


def _hand_over(study: Study, heir: Player) -> None:
    own = Subject.of(study).study_by(heir)
    if own.pk is None:
        Study.objects.filter(pk=study.pk).update(author=heir)
    else:
        own.tree = united(own.tree, study.tree, study.trunk)
        own.is_taken_down |= study.is_taken_down
        own.save()
        study.delete()


def _lock(author: Player) -> None:
    lock_until_commit(f"studies of {author.pk}")


def _paragraphs(typed: str) -> str:
    return "\n".join(map(one_line, typed.splitlines())).strip()


def _kilobytes(tree: Tree) -> int:
    return math.ceil(tree.size / KILOBYTE)


def _too_large() -> Refusal:
    message = _("A study can hold %(moves)d moves and %(kilobytes)d KB. Delete some lines.")
    return Refusal("too_large", message, 413, moves=MOST_MOVES, kilobytes=MOST_BYTES // 1000)
