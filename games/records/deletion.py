"""Deleting imported matches: one that its owner chooses, and those that a merge has doubled."""

from django.utils.translation import gettext_lazy as _

from games.core.refusal import Refusal
from games.matches.models import Match
from games.matches.terms import Origin
from games.players.models import Player
from games.records.models import Notes
from games.records.rows import GAMES_A_TRANSACTION


def own_import(player: Player | None, id: str) -> Match:
    match = Match.find(id)
    if player is None or match.origin != Origin.IMPORT or match.host_id != player.pk:
        message = _("Only an imported game can be deleted, and only by whoever imported it.")
        raise Refusal("forbidden", message, 403)
    return match


def delete_duplicates(member: Player, **_signal: object) -> None:
    """The member's own copy stays: moving the guest's has raised its version."""
    held = Notes.objects.filter(match__host=member).order_by("match__version", "pk")
    kept: dict[str, str] = {}
    extra = [
        id for id, digest in held.values_list("pk", "digest") if kept.setdefault(digest, id) != id
    ]
    for start in range(0, len(extra), GAMES_A_TRANSACTION):
        Match.objects.filter(pk__in=extra[start : start + GAMES_A_TRANSACTION]).only("id").delete()
