"""Entering a tournament and leaving it, inside `changing`."""

from itertools import count

from django.utils.translation import gettext_lazy as _

from games.core.refusal import Refusal
from games.matches.models import now
from games.players.models import Player
from games.players.spelling import key_of
from games.tournaments.models import Entry, Tournament
from games.tournaments.terms import MOST_PLAYERS, Remark, State, System


def require_not_over(tournament: Tournament) -> None:
    if tournament.is_over:
        raise Refusal("tournament_over", _("This tournament is over."))


def require_open_to(tournament: Tournament, player: Player | None) -> Entry | None:
    """Returns the entry that they have already. None is a guest yet to be made."""
    require_not_over(tournament)
    entry = tournament.entries.filter(player=player).first() if player else None
    if entry and entry.state == State.REMOVED:
        raise Refusal("removed", _("The host has removed you from this tournament."), 403)
    if entry is None and not tournament.entries_open:
        raise Refusal("entries_closed", _("The host has closed entries to this tournament."), 403)
    most, entries = MOST_PLAYERS[System(tournament.system)], tournament.entries.all()
    # Somebody who was removed before the start takes no place.
    places = entries if tournament.round else entries.exclude(state=State.REMOVED)
    if entry is None and places.count() >= most:
        message = _("This tournament is full: it has %(most)d players.")
        raise Refusal("tournament_full", message, most=most)
    return entry


def enter(tournament: Tournament, player: Player) -> None:
    entry = require_open_to(tournament, player)
    if entry and entry.state == State.ACTIVE:
        return
    entry = entry or Entry(tournament=tournament, player=player)
    entry.state = State.ACTIVE
    save_as(entry, player.name)
    # The round that lacked players is tried again.
    if tournament.remark == Remark.TOO_FEW_PLAYERS:
        tournament.next_round_at, tournament.remark = now(), ""
    elif tournament.remark == Remark.AWAITING_ABSENT:
        tournament.next_round_at, tournament.remark = None if tournament.manual else now(), ""


def withdraw(tournament: Tournament, player: Player) -> None:
    entry = tournament.entries.filter(player=player).exclude(state=State.REMOVED)
    # Once entries are closed, only an entry lets them come back.
    if not tournament.round and tournament.entries_open:
        entry.delete()
    elif not tournament.is_over:
        entry.update(state=State.WITHDRAWN)


def save_as(entry: Entry, name: str) -> None:
    """A second Ama becomes "Ama (2)"."""
    others = Entry.objects.filter(tournament=entry.tournament_id).exclude(pk=entry.pk)
    key = key_of(name)
    taken = set(others.filter(name_key__startswith=key).values_list("name_key", flat=True))
    endings = (f"({number})" if number > 1 else "" for number in count(1))
    ending = next(ending for ending in endings if key + ending not in taken)
    entry.name, entry.name_key = f"{name} {ending}".strip(), key + ending
    entry.save()
