"""Marking pits and writing remarks."""

from django.utils.translation import gettext_lazy as _

from engine.position import LETTERS
from games.core.refusal import Refusal
from games.core.text import one_line
from games.players.models import Player
from games.relay import roles
from games.relay.messages import Commentary, allows_remarks
from games.relay.models import Annotation, Relay, Remark
from games.relay.revisions import revise

LONGEST_REMARK = 400
MOST_REMARKS = 500
MOST_REMARKS_ON_A_MOVE = 10
MOST_ANNOTATIONS = 1000


def mark(id: str, player: Player | None, moves: str, pits: str) -> Commentary:
    """These pits replace the position's marks, so a repeat changes nothing."""

    def change(relay: Relay) -> None:
        roles.require_voice(relay, player)
        _require_played(relay, moves)
        if (annotation := annotation_of(id, moves)) is None:
            message = _("This game has reached its limit of %(most)d marked positions.")
            raise Refusal("too_many_marks", message, most=MOST_ANNOTATIONS)
        annotation.marks = "".join(letter for letter in LETTERS if letter in pits)
        annotation.save()

    return revise(id, change, moves)


def annotation_of(id: str, moves: str) -> Annotation | None:
    """The stored one, or a new one if there is room. Save it only with the relay locked."""
    annotations = Annotation.objects.filter(match_id=id)
    if stored := annotations.filter(moves=moves).first():
        return stored
    return Annotation(match_id=id, moves=moves) if annotations.count() < MOST_ANNOTATIONS else None


def remark(id: str, player: Player | None, moves: str, typed: str, ref: str) -> Commentary:
    def change(relay: Relay) -> None:
        author, remarks = roles.require_voice(relay, player), Remark.objects.filter(match_id=id)
        if ref and remarks.filter(author=author, ref=ref).exists():
            return
        text = _clean(typed)
        _require_played(relay, moves)
        if remarks.count() >= MOST_REMARKS:
            message = _("This game has reached its limit of %(most)d remarks.")
            raise Refusal("too_many_remarks", message, most=MOST_REMARKS)
        if remarks.filter(moves=moves).count() >= MOST_REMARKS_ON_A_MOVE:
            message = _("A move can have at most %(most)d remarks.")
            raise Refusal("too_many_remarks", message, most=MOST_REMARKS_ON_A_MOVE)
        remarks.create(match_id=id, moves=moves, author=author, text=text, ref=ref)

    return revise(id, change, moves)


def withdraw(id: str, player: Player | None, number: int) -> Commentary:
    """What a moderator has hidden stays, as their record of it."""
    remarks = Remark.objects.filter(match_id=id, pk=number, is_hidden=False)

    def change(relay: Relay) -> None:
        roles.require_voice(relay, player)
        remarks.delete()

    return revise(id, change, remarks.values_list("moves", flat=True).first())


def set_hidden(remark: Remark, is_hidden: bool) -> None:
    row = Remark.objects.filter(pk=remark.pk)
    revise(remark.match_id, lambda relay: row.update(is_hidden=is_hidden), remark.moves)


def erase(remark: Remark) -> None:
    revise(remark.match_id, lambda relay: remark.delete(), remark.moves)


def _clean(typed: str) -> str:
    if not allows_remarks():
        raise Refusal("remarks_off", _("Remarks are turned off on this site."), 403)
    if not (text := one_line(typed)):
        raise Refusal("remark_empty", _("There is nothing to send."), 422)
    if len(text) > LONGEST_REMARK:
        message = _("A remark can have at most %(most)d characters.")
        raise Refusal("remark_too_long", message, 422, most=LONGEST_REMARK)
    return text


def _require_played(relay: Relay, moves: str) -> None:
    if not relay.match.moves.startswith(moves):
        raise Refusal("stale", _("That position is not in the game. It may have been corrected."))
