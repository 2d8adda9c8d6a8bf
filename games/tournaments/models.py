"""A tournament, the players who entered it, and who met whom in each round."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import models, transaction
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.core.refusal import Refusal
from games.live.bus import Hint
from games.matches.models import ID_LENGTH, Match, Timed, could_be_an_id
from games.matches.terms import RULE_SET_NAMES, ChatMode, Status
from games.players.models import Player
from games.players.spelling import LONGEST_KEY, LONGEST_NAME
from games.tournaments.terms import GONE, LONGEST_TITLE, State, System
from games.updates.topics import publish

_NUMBER = len(" (500)")


def no_such_tournament() -> Refusal:
    message = _("There is no such tournament. Check that the link was copied whole.")
    return Refusal("not_found", message, 404)


class Tournament(Timed):
    """It and its rows change only inside `changing`."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH)
    version = models.IntegerField(default=0)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    name = models.CharField(_("name"), max_length=LONGEST_TITLE)
    host = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    created_at = models.BigIntegerField()

    rules = models.CharField(max_length=8, choices=RULE_SET_NAMES)
    system = models.CharField(max_length=12, choices=System)
    rounds = models.IntegerField(help_text="As the host asked. A round robin ignores it.")
    starts_at = models.BigIntegerField(null=True)
    manual = models.BooleanField(default=False, help_text="The host starts each round.")
    private = models.BooleanField(default=True, help_text="Its matches are in no public list.")
    chat_mode = models.CharField(max_length=8, choices=ChatMode, default=ChatMode.PHRASES)
    first_move_seconds = models.IntegerField(null=True, help_text="Null for the usual time.")
    entries_open = models.BooleanField(default=True)
    legacy_scoring = models.BooleanField(
        default=False, help_text="It ended under 0.1.0: every bye scores, and everyone is ranked."
    )

    round = models.IntegerField(default=0, help_text="The last that was paired.")
    next_round_at = models.BigIntegerField(null=True, db_index=True)
    remark = models.CharField(max_length=20, default="")

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.id])

    @classmethod
    def find(cls, id: str) -> "Tournament":
        if could_be_an_id(id) and (found := cls.objects.filter(id=id).first()):
            return found
        raise no_such_tournament()

    @property
    def is_over(self) -> bool:
        return self.status in (Status.FINISHED, Status.ABORTED)

    @property
    def in_play(self) -> "models.QuerySet[Pairing]":
        return self.pairings.filter(result="")

    @property
    def bye_points(self) -> int:
        """In a round robin everyone plays as many games, but not everyone need have a bye."""
        return int(self.system == System.SWISS or self.legacy_scoring)

    @property
    def is_deserted(self) -> bool:
        return self.entries.exclude(state__in=GONE).count() < 2

    def end(self, remark: str = "") -> None:
        self.status = Status.FINISHED if self.round else Status.ABORTED
        self.next_round_at, self.remark = None, remark


@contextmanager
def changing(id: str) -> Iterator[Tournament]:
    """One change at a time, in whatever process: raising the version locks the row."""
    with transaction.atomic():
        Tournament.objects.filter(id=id).update(version=models.F("version") + 1)
        tournament = Tournament.find(id)
        status = tournament.status
        yield tournament
        tournament.save(force_update=True)
        if tournament.status != status and not tournament.private:
            publish(Hint("live"))
        publish(Hint(f"tournament:{id}"))


class Entry(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=LONGEST_NAME + _NUMBER)
    name_key = models.CharField(max_length=LONGEST_KEY + _NUMBER)
    state = models.CharField(max_length=10, choices=State, default=State.ACTIVE)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="one_entry_a_player"),
            models.UniqueConstraint(fields=["tournament", "name_key"], name="one_entry_a_name"),
        ]

    def __str__(self) -> str:
        return self.name


class Pairing(models.Model):
    """A bye has no North and no match."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="pairings", db_index=False
    )
    round = models.IntegerField()
    board = models.IntegerField()
    south = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    north = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="pairing")
    result = models.CharField(max_length=10, default="", db_index=True, help_text="Blank in play.")
    attended_ply = models.IntegerField(
        null=True, help_text="The last ply at which the roll call found its player at the board."
    )

    class Meta:
        constraints = [
            # Every round has a first board, so no round can be paired twice.
            models.UniqueConstraint(fields=["tournament", "round", "board"], name="paired_once")
        ]

    def __str__(self) -> str:
        return f"Round {self.round}, board {self.board}"
