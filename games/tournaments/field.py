"""A tournament's players and their games so far, read together."""

from collections import Counter, defaultdict
from typing import NamedTuple

from games.tournaments.models import Tournament
from games.tournaments.pairing import Entrant, RoundRobin, Swiss, most_rounds, rounds_to_meet
from games.tournaments.standings import Meeting, scores
from games.tournaments.terms import GONE, State, System


class Entered(NamedTuple):
    """An entry's row."""

    id: int
    player: int | None
    name: str
    state: str


class Field:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        # Pairings first: an entry that has been paired is never deleted, so none will be missing.
        pairings = tournament.pairings.filter(round__lte=tournament.round)
        rows = pairings.order_by("round", "board").values_list(*Meeting._fields)
        self.meetings = [Meeting(*row) for row in rows]
        entries = tournament.entries.order_by("id").values_list(*Entered._fields)
        self.entries = [Entered(*row) for row in entries]
        paired = {one for meeting in self.meetings for one in (meeting.south, meeting.north)}
        self.players = [one for one in self.entries if one.state not in GONE or one.id in paired]
        """Without those who left before they were ever paired. Their places are their numbers."""
        removed = {one.id for one in self.players if one.state == State.REMOVED}
        self.unranked = set() if tournament.legacy_scoring else removed
        ids = (one.id for one in self.players)
        self.scores = scores(ids, self.meetings, tournament.bye_points, self.unranked)

    @property
    def planned_rounds(self) -> int:
        """As the field now stands."""
        played, asked = self.tournament.round, self.tournament.rounds
        if self.tournament.system == System.ROUND_ROBIN:
            return played + rounds_to_meet(self.entrants(State.ACTIVE, State.ABSENT))
        return max(played, min(asked, most_rounds(len(self.players))))

    def next_round(self) -> Swiss | RoundRobin:
        entrants, round = self.entrants(State.ACTIVE), self.tournament.round + 1
        if self.tournament.system == System.ROUND_ROBIN:
            return RoundRobin(entrants, len(self.players), round)
        return Swiss(entrants, f"{self.tournament.id} {round}", self.planned_rounds - round)

    def entrants(self, *states: State) -> list[Entrant]:
        number = {one.id: place for place, one in enumerate(self.players)}
        games: defaultdict[int, dict[int, int]] = defaultdict(dict)
        byes = Counter(meeting.south for meeting in self.meetings if meeting.north is None)
        for meeting in self.meetings:
            if meeting.north is not None:
                games[meeting.south][number[meeting.north]] = 1
                games[meeting.north][number[meeting.south]] = -1
        return [
            Entrant(
                number[one.id],
                self.scores[one.id].points,
                met=frozenset(games[one.id]),
                sides=tuple(games[one.id].values()),
                byes=byes[one.id],
            )
            for one in self.players
            if one.state in states
        ]
