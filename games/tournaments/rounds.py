"""Starting a round, exactly once. It is paired outside any transaction, and committed whole."""

from engine.game import Game, RuleSet
from games.live import creation
from games.live.bus import Hint
from games.live.heartbeat import LONGEST_GAP, judging_time
from games.live.match import Person
from games.live.rows import row_of
from games.matches.models import Match, now
from games.matches.terms import MINUTE, ChatMode, Origin, Status
from games.tournaments import arbiter
from games.tournaments.field import Entered, Field
from games.tournaments.models import Pairing, Tournament, changing
from games.tournaments.pairing import Pair
from games.tournaments.terms import Remark, Result, State
from games.updates.topics import publish

TIME_TO_COME_BACK = MINUTE


def start_round(tournament: Tournament) -> None:
    """The one after `tournament.round`, unless somebody else starts it first."""
    round = tournament.round
    while tournament.round == round and not tournament.is_over and not try_round(tournament):
        tournament = Tournament.find(tournament.id)


def try_round(tournament: Tournament) -> bool:
    """False if nothing was done, because the tournament changed while its round was paired."""
    field = Field(tournament)
    asked = field.next_round()
    return _committed(field, arbiter.pairs_of(asked) if len(asked.entrants) > 1 else [])


def _committed(field: Field, pairs: list[Pair]) -> bool:
    """False if the tournament has changed too much since the field was read."""
    before, made_at = field.tournament, now()
    matches, pairings = _rows(field, pairs)
    expected = {(one.id, one.player) for one in field.players if one.state == State.ACTIVE}
    with changing(before.id) as tournament:
        active = set(tournament.entries.filter(state=State.ACTIVE).values_list("id", "player"))
        # Whoever joined meanwhile waits a round, so that a stream of entries cannot delay this one.
        still_fits = expected <= active if pairs else tournament.version == before.version + 1
        if tournament.round != before.round or tournament.is_over or not still_fits:
            return False
        # An outage puts a round off, and would use up these matches' time for a first move.
        if tournament.next_round_at != before.next_round_at or now() - made_at > LONGEST_GAP:
            return False
        if not pairs:
            _wait_or_end(tournament)
            return True
        Match.objects.bulk_create(matches)
        Pairing.objects.bulk_create(pairings)
        tournament.status, tournament.round = Status.PLAYING, tournament.round + 1
        tournament.next_round_at, tournament.remark = None, ""
        publish(*_calls(tournament, matches))
    return True


def _calls(tournament: Tournament, matches: list[Match]) -> list[Hint]:
    """Each player is told their match, so that hundreds need not fetch before they can move."""
    seats = [(player, match.id) for match in matches for player in (match.south_id, match.north_id)]
    return [
        *(Hint("me:board", one, {"tournament": tournament.id, "game": id}) for one, id in seats),
        *(Hint("me:games", one) for one, _id in seats),
        *([] if tournament.private else [Hint("live")]),
    ]


def _rows(field: Field, pairs: list[Pair]) -> tuple[list[Match], list[Pairing]]:
    tournament, matches, pairings = field.tournament, [], []
    game, control = Game.new(RuleSet(tournament.rules)), tournament.control
    for board, (first, second) in enumerate(pairs, start=1):
        south = field.players[first]
        pairing = Pairing(
            tournament=tournament, round=tournament.round + 1, board=board, south_id=south.id
        )
        if second is None:
            pairing.result = Result.BYE
        else:
            north = field.players[second]
            match = creation.paired(
                _person(south),
                _person(north),
                Origin.TOURNAMENT,
                game,
                control,
                now(),
                private=tournament.private,
                chat_mode=ChatMode(tournament.chat_mode),
                first_move_seconds=tournament.first_move_seconds,
            )
            matches.append(row_of(match))
            pairing.north_id, pairing.match_id = north.id, match.id
        pairings.append(pairing)
    return matches, pairings


def _person(entry: Entered) -> Person:
    assert entry.player is not None, "a player is withdrawn before they are deleted"
    return Person(entry.player, entry.name)


def _wait_or_end(tournament: Tournament) -> None:
    """When no round can be paired."""
    some_are_absent = tournament.entries.filter(state=State.ABSENT).exists()
    if not tournament.round:
        tournament.next_round_at, tournament.remark = None, Remark.TOO_FEW_PLAYERS
    elif tournament.is_deserted:
        tournament.end(Remark.TOO_FEW_LEFT)
    elif not some_are_absent:
        tournament.end(Remark.CANNOT_PAIR)
    elif tournament.remark != Remark.AWAITING_ABSENT:
        tournament.remark = Remark.AWAITING_ABSENT
        tournament.next_round_at = None if tournament.manual else now() + TIME_TO_COME_BACK
    elif tournament.next_round_at is not None and tournament.next_round_at <= judging_time():
        tournament.end(Remark.STILL_ABSENT)
