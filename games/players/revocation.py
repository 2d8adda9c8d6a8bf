"""Closes the sockets whose session or token has stopped working.

News of a revocation has that player's sockets checked at once, on every process. News can be lost,
and a command sends none, so a job also checks all sockets every few seconds.
"""

import asyncio
from collections.abc import Callable

from games.core.database import readers
from games.core.jobs import spawn
from games.players.credentials import Credential, lapsed

AT_A_TIME = 500

Close = Callable[[], None]


class SignedInSockets:
    def __init__(self) -> None:
        self._credentials: dict[Close, Credential] = {}

    def add(self, close: Close, credential: Credential) -> None:
        self._credentials[close] = credential

    def discard(self, close: Close) -> None:
        self._credentials.pop(close, None)

    def check_soon(self, player: int) -> None:
        spawn(self._check([held for held in self._credentials.values() if held.player == player]))

    async def check_all(self) -> None:
        await self._check(list(self._credentials.values()))

    async def _check(self, credentials: list[Credential]) -> None:
        dead: set[Credential] = set()
        for start in range(0, len(credentials), AT_A_TIME):
            await asyncio.sleep(0.02 if start else 0)  # The readers have new sockets to admit.
            dead |= await readers.run(lapsed, credentials[start : start + AT_A_TIME])
        if dead:
            for close in [close for close, held in self._credentials.items() if held in dead]:
                self.discard(close)
                close()


sockets = SignedInSockets()
