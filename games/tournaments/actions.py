"""What hosts and players do, for the pages and the API alike. Each may raise a `Refusal`."""

from datetime import timedelta
from typing import Annotated

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _
from pydantic import AwareDatetime, Field, StrictBool

from engine.game import RuleSet
from games.core.api import Body
from games.core.rate_limits import RateLimit
from games.core.refusal import Refusal
from games.core.text import one_line
from games.matches.clocks import Clock
from games.matches.models import ID_LENGTH, clock_columns, now
from games.matches.terms import SECOND, ChatMode, Millis
from games.players.credentials import actor, known_actor, new_guest
from games.players.models import Player
from games.players.names import choose_name, require_may_bear, require_may_rename
from games.players.spelling import clean_name, key_of
from games.tournaments import entries, results, rounds
from games.tournaments.models import Tournament, changing
from games.tournaments.terms import (
    LEAST_FIRST_MOVE_SECONDS,
    LONGEST_TITLE,
    MOST_FIRST_MOVE_SECONDS,
    MOST_ROUNDS,
    Remark,
    Result,
    State,
    System,
)

NEW_TOURNAMENTS = RateLimit(30, 10, _("new tournaments"))
ENTRIES = RateLimit(1500, 10, _("entries and withdrawals"))
STARTS = RateLimit(120, 10, _("rounds started by hand"))

FirstMoveSeconds = Annotated[
    int, Field(strict=True, ge=LEAST_FIRST_MOVE_SECONDS, le=MOST_FIRST_MOVE_SECONDS)
]


class Plan(Body):
    name: str
    rules: RuleSet = RuleSet.QUICK
    clock: Clock | None = Field({"initial": 300, "increment": 3}, validate_default=True)
    rounds: Annotated[int, Field(strict=True, ge=1, le=MOST_ROUNDS)] = 5
    system: System = System.SWISS
    starts_at: AwareDatetime | None = None
    manual: StrictBool = False
    private: StrictBool = True
    chat: ChatMode = ChatMode.PHRASES
    first_move_seconds: FirstMoveSeconds | None = None
    host_name: str = ""


def create(request: HttpRequest, plan: Plan) -> tuple[Tournament, str | None]:
    """The new tournament, and its host's token if they have just been given one."""
    name, starts_at = _title(plan.name), _start_time(plan)
    host_name = _guests_name(known_actor(request), plan.host_name)
    NEW_TOURNAMENTS.spend(request)
    with transaction.atomic():
        host, token = actor(request)
        tournament = Tournament.objects.create(
            id=get_random_string(ID_LENGTH),
            name=name,
            host=host,
            created_at=now(),
            rules=plan.rules,
            system=plan.system,
            rounds=plan.rounds,
            starts_at=starts_at,
            next_round_at=starts_at,
            manual=plan.manual,
            private=plan.private,
            chat_mode=plan.chat,
            first_move_seconds=plan.first_move_seconds,
            **clock_columns(plan.clock),
        )
    if host_name:
        choose_name(host, host_name)
    return tournament, token


def join(request: HttpRequest, id: str, name: str = "") -> str | None:
    """Enter, or come back. Returns the player's token if they have just been given one."""
    player, token = known_actor(request), None
    name = _guests_name(player, name)
    ENTRIES.spend(request)
    entries.require_open_to(Tournament.find(id), player)
    results.settle(id)  # Otherwise an uncounted forfeit would mark them absent again.
    with changing(id) as tournament:
        if player is None:
            # Again under the lock, so that whoever is too late for the last place makes no guest.
            entries.require_open_to(tournament, None)
            player, token = new_guest(request)
        entries.enter(tournament, player)
    if name:
        choose_name(player, name)
    return token


def withdraw(request: HttpRequest, id: str) -> None:
    """A game in play is forfeited."""
    player = known_actor(request)
    ENTRIES.spend(request)
    entries.require_not_over(Tournament.find(id))
    if player is None:
        raise Refusal("not_entered", _("You have not joined this tournament."), 403)
    with changing(id) as tournament:
        entries.withdraw(tournament, player)
    results.settle(id)


def start(request: HttpRequest, id: str) -> None:
    """The first round, or the next."""
    _require_host(request, id)
    STARTS.spend(request)
    results.settle(id)
    tournament = Tournament.find(id)
    entries.require_not_over(tournament)
    if tournament.in_play.exists():
        raise Refusal("round_in_play", _("This round's games are not all over yet."))
    if not tournament.round and tournament.entries.filter(state=State.ACTIVE).count() < 2:
        raise Refusal(Remark.TOO_FEW_PLAYERS, Remark.TOO_FEW_PLAYERS.label)
    rounds.start_round(tournament)


def remove(request: HttpRequest, id: str, name: str) -> None:
    """The player cannot join again, and forfeits a game in play."""
    _require_host(request, id)
    with changing(id) as tournament:
        entries.require_not_over(tournament)
        if not tournament.entries.filter(name=one_line(name)).update(state=State.REMOVED):
            raise Refusal("no_such_player", _("Nobody in this tournament has that name."), 404)
    results.settle(id)


def set_entries_open(request: HttpRequest, id: str, is_open: bool) -> None:
    """Closing them keeps out only newcomers."""
    _require_host(request, id)
    with changing(id) as tournament:
        entries.require_not_over(tournament)
        tournament.entries_open = is_open


def finish(request: HttpRequest, id: str) -> None:
    """The games in play are void, and so is their round's bye."""
    _require_host(request, id)
    results.settle(id)
    with changing(id) as tournament:
        if tournament.is_over:
            return
        if tournament.in_play.exists():
            byes = tournament.pairings.filter(round=tournament.round, result=Result.BYE)
            byes.update(result=Result.UNFINISHED)
        tournament.end(Remark.ENDED_EARLY)
    results.settle(id)


def _require_host(request: HttpRequest, id: str) -> None:
    player, tournament = known_actor(request), Tournament.find(id)
    if player is None or player.pk != tournament.host_id:
        raise Refusal("not_host", _("Only this tournament's host can do that."), 403)


def _guests_name(player: Player | None, typed: str) -> str:
    """The name that a guest asks for, checked but not stored. Blank if they keep their own."""
    if not typed.strip() or (player and player.is_member):
        return ""
    name = clean_name(typed)
    require_may_bear(player, name)
    require_may_rename(player, name)
    return name


def _title(typed: str) -> str:
    # Tidying may shorten a title, but it takes too long on a huge one.
    if len(typed) > 4 * LONGEST_TITLE or len(name := one_line(typed)) > LONGEST_TITLE:
        message = _("A tournament's name can have at most %(most)d characters.")
        raise Refusal("name_too_long", message, 422, most=LONGEST_TITLE)
    if not key_of(name):
        raise Refusal("name_empty", _("Give the tournament a name."), 422)
    return name


def _start_time(plan: Plan) -> Millis | None:
    if plan.starts_at is None:
        return None
    # A form's time has no seconds, so "now" may be a minute ago.
    if not -timedelta(minutes=1) <= plan.starts_at - timezone.now() <= timedelta(days=366):
        raise Refusal("bad_start", _("Choose a start between now and a year from now."), 422)
    return round(plan.starts_at.timestamp() * SECOND)
