"""Every background job, and every subscription of one app to another app's signal."""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.conf import settings
from django.dispatch import Signal

from games.accounts import jobs as accounts
from games.accounts.actions import show_name_in_ended
from games.computer import analyses, opponent, pool, presence
from games.core.jobs import Job, spawn
from games.explorer import jobs as explorer
from games.friends import reservations, seats
from games.live import actions as live
from games.live import chat
from games.live import jobs as live_jobs
from games.live.bus import hints_heard
from games.live.room import rooms
from games.live.signals import (
    computer_asked,
    finished_match_changed,
    matches_changed,
    outage_ended,
    rematch_asked,
    room_visited,
)
from games.lobby import challenges, upkeep
from games.lobby.signals import blocked
from games.matches.signals import match_found
from games.players.revocation import sockets
from games.players.signals import (
    leaving,
    name_typed,
    name_withdrawn,
    player_merged,
    renamed,
    revoked,
)
from games.push import jobs as push
from games.push import looking
from games.ratings import settling
from games.records.store import delete_duplicates
from games.relay import jobs as relays
from games.relay import people as commentators
from games.relay import scoring
from games.studies import actions as studies
from games.tournaments import jobs as tournaments
from games.tournaments import namesakes, people
from games.updates import jobs as updates
from games.updates import topics
from games.watch import programme
from oware_site.server.claim import claim

MINUTE, DAY = 60, 24 * 60 * 60

# Each job finds its own work by a query, so none is lost with a process.
RATE_MATCHES = Job(settling.catch_up, every_seconds=2)
RUN_TOURNAMENTS = Job(tournaments.advance_all, every_seconds=1)
DRAW_CHARTS = Job(analyses.draw_charts, every_seconds=2)
ANALYSE = Job(analyses.work_off, every_seconds=2)
TEND_SEEKS = Job(upkeep.tend_seeks, every_seconds=2)
WEIGH_RELAYS = Job(relays.weigh_positions, every_seconds=1)
JOBS = [
    Job(live_jobs.end_overdue, every_seconds=0.2),
    Job(claim.keep, every_seconds=0.5),
    Job(rooms.catch_up, every_seconds=1),
    Job(live_jobs.listen_to_other_processes, every_seconds=1),
    Job(live_jobs.announce_presence, every_seconds=5),
    Job(updates.repair_lost_hints, every_seconds=3),
    Job(sockets.check_all, every_seconds=5),
    Job(explorer.catch_up, every_seconds=1),
    RATE_MATCHES,
    RUN_TOURNAMENTS,
    *([DRAW_CHARTS, ANALYSE, WEIGH_RELAYS] if settings.HAS_COMPUTER else []),
    Job(opponent.answer_the_waiting, every_seconds=2),
    Job(pool.warm_up, every_seconds=DAY),
    Job(relays.repair_lost_commentary, every_seconds=1),
    TEND_SEEKS,
    Job(upkeep.clear_old_seeks, every_seconds=10 * MINUTE),
    Job(push.send_due, every_seconds=1),
    Job(push.sweep, every_seconds=20),
    Job(push.clear_old_claims, every_seconds=DAY),
    Job(accounts.finish_transfers, every_seconds=30),
    Job(accounts.clear_expired, every_seconds=5 * MINUTE),
    Job(accounts.clear_unused, every_seconds=DAY),
]

# Receivers run in the order in which they stand here.
SUBSCRIPTIONS: dict[Signal, list[Callable[..., Any]]] = {
    # What happens to players
    name_typed: [chat.forbid_renaming],
    renamed: [live.show_new_name, people.show_new_name],
    name_withdrawn: [show_name_in_ended],
    revoked: [live.close_revoked_sockets],
    player_merged: [
        studies.follow_to_account,
        delete_duplicates,
        people.hand_over,
        upkeep.follow_to_account,
        reservations.follow_to_account,
        seats.follow_to_account,
        commentators.hand_over,
    ],
    leaving: [settling.settle_all, people.leave, upkeep.end_seeks],
    blocked: [reservations.cancel_unwelcome],
    # What happens to matches
    matches_changed: [
        opponent.notice,
        updates.tell_of_matches,
        reservations.notice_rematches,
        push.note_matches,
        RATE_MATCHES.waker(settling.is_needed),
        RUN_TOURNAMENTS.waker(tournaments.is_needed),
        WEIGH_RELAYS.waker(relays.is_needed),
    ],
    match_found: [namesakes.name_players],
    finished_match_changed: [scoring.forget_analysis, scoring.carry_to_rematch],
    room_visited: [opponent.greet],
    computer_asked: [presence.require_computer, opponent.require_capacity],
    rematch_asked: [challenges.forbid_rematch, presence.forbid_rematch],
    outage_ended: [tournaments.postpone_rounds, upkeep.extend_seeks],
    analyses.asked: [DRAW_CHARTS.waker(), ANALYSE.waker()],
    # What pages show
    hints_heard: [programme.note_hints, topics.deliver, push.note_hints, looking.hear],
    topics.subscriptions_changed: [TEND_SEEKS.waker(upkeep.is_about_a_seek)],
}


def subscribe() -> None:
    for signal, receivers in SUBSCRIPTIONS.items():
        for receiver in receivers:
            signal.connect(receiver)


@cache
def start_jobs() -> None:
    """Call this on the event loop. Only the first call does anything."""
    for job in JOBS:
        spawn(job.run())
