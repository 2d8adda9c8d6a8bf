"""The load client. It plays games that were worked out beforehand, so it has little to do."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import cache
from typing import Any, TypeVar

import aiohttp
import msgspec
from picows import WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

from engine.game import Game

Result = TypeVar("Result")
TIMEOUT_SECONDS = 120


class Heard(msgspec.Struct, gc=False):
    type: str
    ply: int = -1
    message: str = ""


_decode = msgspec.json.Decoder(Heard).decode


@cache
def whole_games() -> list[list[bytes]]:
    """Random games of 60 to 80 plies, each as the frames that play it."""
    dice, games = random.Random(), list[list[bytes]]()
    while len(games) < 200:
        game = Game.new()
        while game.outcome is None:
            game = game.play(dice.choice(game.legal()))
        if 60 <= game.ply <= 80:
            moves = [{"type": "move", "pit": pit, "ply": ply} for ply, pit in enumerate(game.moves)]
            games.append([msgspec.json.encode(move) for move in moves])
    return games


async def each(jobs: Iterable[Awaitable[Result]], at_once: int = 16) -> list[Result]:
    gate = asyncio.Semaphore(at_once)

    async def gated(job: Awaitable[Result]) -> Result:
        async with gate:
            return await job

    return await asyncio.wait_for(asyncio.gather(*map(gated, jobs)), TIMEOUT_SECONDS)


def bearer(token: str | None) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"} if token else {}


class Listener(WSListener):
    """One socket. `on_state` is given the ply of each state."""

    transport: WSTransport

    def __init__(self) -> None:
        self.ply = -1
        self._first: asyncio.Future[None] = asyncio.Future()
        self.on_state: Callable[[int], None] = self._note_first

    def _note_first(self, ply: int) -> None:
        if not self._first.done():
            self._first.set_result(None)

    async def connect(
        self, port: int, id: str, headers: dict[str, str] | None = None
    ) -> "Listener":
        self.transport, _ = await ws_connect(
            lambda: self,
            f"ws://127.0.0.1:{port}/ws/games/{id}",
            extra_headers=headers,
            websocket_handshake_timeout=TIMEOUT_SECONDS,
        )
        await self._first
        return self

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type == WSMsgType.TEXT:
            self.hear(_decode(frame.get_payload_as_memoryview()))

    def hear(self, heard: Heard) -> None:
        if heard.ply > self.ply:
            self.ply = heard.ply
            self.on_state(heard.ply)
        elif heard.type == "error":
            raise RuntimeError(heard.message)


class Table:
    """A match, and the game that its two players will play."""

    seats: list[Listener]

    def __init__(self, id: str, tokens: Sequence[str]) -> None:
        self.id, self.tokens, self.frames = id, tokens, random.choice(whole_games())

    @classmethod
    async def create(
        cls, http: aiohttp.ClientSession, port: int, tokens: Sequence[Any], **terms: object
    ) -> "Table":
        """A player whose token is None becomes a new guest."""

        async def post(path: str, token: str | None, body: object) -> Any:
            url = f"http://127.0.0.1:{port}/api/games{path}"
            async with http.post(url, json=body, headers=bearer(token)) as reply:
                reply.raise_for_status()
                return await reply.json()

        south = await post("", tokens[0], {"side": "south", **terms})
        north = await post(f"/{south['id']}/join", tokens[1], {})
        return cls(south["id"], [tokens[0] or south["token"], tokens[1] or north["token"]])

    async def sit(self, ports: Sequence[int]) -> None:
        """With two ports, the players are on different processes."""
        self.seats = await asyncio.gather(
            *(
                Listener().connect(ports[side % len(ports)], self.id, bearer(token))
                for side, token in enumerate(self.tokens)
            )
        )

    def leave(self) -> None:
        for seat in self.seats:
            seat.transport.disconnect()

    def play_out(self) -> asyncio.Future[None]:
        """Each player moves the moment that they see it is their turn."""
        done: asyncio.Future[None] = asyncio.Future()

        def player(side: int) -> Callable[[int], None]:
            send, frames = self.seats[side].transport.send, self.frames

            def on_state(ply: int) -> None:
                if ply % 2 != side:
                    return
                if ply < len(frames):
                    send(WSMsgType.TEXT, frames[ply])
                else:
                    done.set_result(None)

            return on_state

        for side, seat in enumerate(self.seats):
            seat.on_state = player(side)
        self.seats[0].on_state(0)
        return done

    async def move(self, ply: int) -> float:
        """Seconds from sending a move until the opponent's socket has it."""
        mover, opponent = self.seats[ply % 2], self.seats[1 - ply % 2]
        arrived: asyncio.Future[float] = asyncio.Future()
        mover.on_state = lambda _: None
        opponent.on_state = lambda seen: (
            arrived.set_result(time.perf_counter()) if seen > ply else None
        )
        sent = time.perf_counter()
        mover.transport.send(WSMsgType.TEXT, self.frames[ply])
        return await arrived - sent


async def new_tables(port: int, count: int, **terms: object) -> list[Table]:
    async with aiohttp.ClientSession() as http:
        first = await Table.create(http, port, [None, None], **terms)
        rest = await each(Table.create(http, port, first.tokens, **terms) for _ in range(count - 1))
    return [first, *rest]


async def seated_tables(ports: Sequence[int], count: int, **terms: object) -> list[Table]:
    tables = await new_tables(ports[0], count, **terms)
    await each(table.sit(ports[:: 1 if n % 2 else -1]) for n, table in enumerate(tables))
    await asyncio.sleep(0.3)  # for the news of who is present
    return tables
