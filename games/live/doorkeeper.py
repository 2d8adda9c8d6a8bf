"""Closes the sockets whose session or token has stopped working.

News of a revocation has that player's sockets checked at once, on every process. News can be lost,
and a command sends none, so all sockets are also checked now and then.
"""

import asyncio
from collections.abc import Callable

from games.database import readers
from games.live.jobs import Job
from games.players.credentials import Credential, lapsed

ROUND_SECONDS = 5
AT_A_TIME = 500

ShowOut = Callable[[Credential], None]


class Doorkeeper:
    def __init__(self) -> None:
        self._admitted: dict[ShowOut, Credential] = {}
        self._doubted: set[int] = set()
        self._on_news = Job(self._check_the_doubted, ROUND_SECONDS)
        self.jobs = [self._on_news, Job(self._check_everyone, ROUND_SECONDS)]

    def watch(self, show_out: ShowOut, credential: Credential) -> None:
        self._admitted[show_out] = credential

    def forget(self, show_out: ShowOut) -> None:
        self._admitted.pop(show_out, None)

    def doubt(self, player_id: int) -> None:
        self._doubted.add(player_id)
        self._on_news.wake()

    async def _check_the_doubted(self) -> None:
        doubted, self._doubted = self._doubted, set()
        if doubted:
            await self._check([held for held in self._admitted.values() if held.player in doubted])

    async def _check_everyone(self) -> None:
        await self._check(list(self._admitted.values()))

    async def _check(self, credentials: list[Credential]) -> None:
        dead: set[Credential] = set()
        for start in range(0, len(credentials), AT_A_TIME):
            await asyncio.sleep(0.02 if start else 0)  # The readers have new sockets to admit.
            dead |= await readers.run(lapsed, credentials[start : start + AT_A_TIME])
        if dead:
            for show_out, held in [pair for pair in self._admitted.items() if pair[1] in dead]:
                self.forget(show_out)
                show_out(held)


doorkeeper = Doorkeeper()
