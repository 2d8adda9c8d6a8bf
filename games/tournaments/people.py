"""Follows what happens to players: new names, moved matches and deleted accounts."""

from collections.abc import Iterator

from django.db.models import Q, QuerySet

from games.core.json_lines import json_lines
from games.matches.models import now
from games.players.models import Player
from games.tournaments import entries, namesakes
from games.tournaments.models import Entry, Pairing, Tournament, changing
from games.tournaments.terms import Remark, State


def tournaments_of(player: Player) -> QuerySet[Tournament]:
    """Those that they host or have entered."""
    entered = Entry.objects.filter(player=player).values("tournament")
    return Tournament.objects.filter(Q(host=player) | Q(id__in=entered))


def show_new_name(player: Player, **_signal: object) -> None:
    for id in _ids_for(player):
        with changing(id) as tournament:
            if entry := tournament.entries.filter(player=player).first():
                entries.save_as(entry, player.name)
    namesakes.show_in_play(player)


def hand_over(player: Player, heir: Player, **_signal: object) -> None:
    for id in _ids_for(player):
        with changing(id) as tournament:
            if tournament.host_id == player.pk:
                tournament.host = heir
            if entry := tournament.entries.filter(player=player).first():
                _hand_over_entry(tournament, entry, heir)
    namesakes.show_in_play(heir)


def _hand_over_entry(tournament: Tournament, entry: Entry, member: Player) -> None:
    """Nobody has two entries. The member keeps their own, unless only the guest's has played."""
    own = tournament.entries.filter(player=member).first()
    is_removed = State.REMOVED in (entry.state, own and own.state)
    if own and not is_removed and _was_paired(entry) and not _was_paired(own):
        own.delete()
        own = None
    if own is None:
        entry.player = member
        entries.save_as(entry, member.name)
    elif not tournament.is_over and entry.state != State.REMOVED:
        if entry.state == State.ACTIVE and not is_removed:
            entries.enter(tournament, member)
        if _was_paired(entry):
            entry.state = State.WITHDRAWN
            entry.save()
        else:
            entry.delete()


def _was_paired(entry: Entry) -> bool:
    return Pairing.objects.filter(Q(south=entry) | Q(north=entry)).exists()


def leave(player: Player, **_signal: object) -> None:
    """A tournament that loses its host goes on by itself, or ends if it would never start."""
    for id in _ids_for(player):
        with changing(id) as tournament:
            entries.withdraw(tournament, player)
            if tournament.host_id != player.pk or tournament.is_over:
                continue
            tournament.manual = False
            if not tournament.round and tournament.starts_at is None:
                tournament.end(Remark.ENDED_EARLY)
            elif tournament.round and not tournament.in_play.exists():
                tournament.next_round_at = tournament.next_round_at or now()


def entered(player: Player) -> Iterator[bytes]:
    rows = Entry.objects.filter(player=player)
    return json_lines(rows, "tournament", "tournament__name", "name", "state")


def hosted(player: Player) -> Iterator[bytes]:
    rows = Tournament.objects.filter(host=player)
    return json_lines(rows, "id", "name", "status", "system", "rules", "rounds", "created_at")


def _ids_for(player: Player) -> list[str]:
    return list(tournaments_of(player).order_by("id").values_list("id", flat=True))
