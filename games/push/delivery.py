"""Sends each notice once to each subscription, however many processes find it owed."""

import asyncio
from typing import NamedTuple

from django.db import transaction

from games.core.database import background, writer
from games.core.jobs import spawn
from games.core.locks import lock_until_commit
from games.matches.models import now
from games.push import looking, notices, subscriptions
from games.push.models import Claim, Subscription
from games.push.notices import About, Notice
from games.push.posting import Answer, post

AT_A_TIME = 25
"""Claims in one transaction. Moves wait for it, so it must be short."""
RETRY_AFTER_SECONDS = (5, 60, 600)


class Letter(NamedTuple):
    notice: Notice
    subscription: Subscription


async def send(wanted: list[About]) -> None:
    """Returns once the notices are claimed, and waits for no push service."""
    for start in range(0, len(wanted), AT_A_TIME):
        letters = await background.run(_unclaimed, set(wanted[start : start + AT_A_TIME]))
        # A player may have come to the board while the database was being read.
        if letters := [one for one in letters if not looking.here(one.notice.about, now())]:
            for letter in await writer.run(_claim, letters):
                spawn(_deliver(letter))


def _letters(wanted: set[About]) -> list[Letter]:
    browsers = subscriptions.of_players({about.player for about in wanted})
    return [
        Letter(notice, browser)
        for notice in notices.owed(wanted)
        for browser in browsers
        if browser.player_id == notice.about.player and browser.made_at <= notice.since
    ]


def _unclaimed(wanted: set[About]) -> list[Letter]:
    return _without_claimed(_letters(wanted))


def _without_claimed(letters: list[Letter]) -> list[Letter]:
    claims = Claim.objects.filter(
        subscription__in={letter.subscription.pk for letter in letters},
        subject__in={letter.notice.about.subject for letter in letters},
    )
    last = {(claim.subscription_id, claim.subject): claim.number for claim in claims}
    return [
        Letter(notice, browser)
        for notice, browser in letters
        if notice.number > last.get((browser.pk, notice.about.subject), notice.number - 1)
    ]


def _claim(letters: list[Letter]) -> list[Letter]:
    with transaction.atomic():
        lock_until_commit("push")
        letters = _without_claimed(letters)
        Claim.objects.bulk_create(
            [
                Claim(subscription=to, subject=one.about.subject, number=one.number, made_at=now())
                for one, to in letters
            ],
            update_conflicts=True,
            unique_fields=["subscription", "subject"],
            update_fields=["number", "made_at"],
        )
    return letters


async def _deliver(letter: Letter) -> None:
    answer = await post(*letter)
    for seconds in RETRY_AFTER_SECONDS:
        if answer is not Answer.BUSY:
            break
        await asyncio.sleep(seconds)
        if not await background.run(_is_still_owed, letter):
            return
        answer = await post(*letter)
    if answer is Answer.GONE:
        await writer.run(letter.subscription.delete)


def _is_still_owed(letter: Letter) -> bool:
    return any(
        (notice.number, browser) == (letter.notice.number, letter.subscription)
        for notice, browser in _letters({letter.notice.about})
    )
