"""What the site is measured against: a plain aiohttp server on the same engine.

It commits each move to SQLite and then sends the state. It has the same uvloop and msgspec as the
site, and does less: no lag refund, presence, or preview of each legal pit.
"""

import gc
import os
import secrets
import sqlite3
import sys
import time
from dataclasses import dataclass, field
from typing import Any

import msgspec
import uvloop
from aiohttp import WSMsgType, web

from benchmarks.slow_disk import SlowConnection
from engine.game import Game
from engine.position import Side


@dataclass(slots=True)
class Match:
    id: str
    tokens: dict[str, str]
    clock: dict[str, int] | None
    game: Game = field(default_factory=Game.new)
    moved_at: float = 0
    sockets: list[web.WebSocketResponse] = field(default_factory=list)


matches: dict[str, Match] = {}
database = sqlite3.connect(
    "baseline.sqlite3", factory=SlowConnection if "SLOW_DISK" in os.environ else sqlite3.Connection
)


def state(match: Match) -> bytes:
    game = match.game
    return msgspec.json.encode(
        {
            "type": "state",
            "id": match.id,
            "version": game.ply,
            "rules": game.rule_set,
            "status": "finished" if game.outcome else "playing",
            "ply": game.ply,
            "moves": game.moves,
            "pits": game.pits,
            "stores": game.stores,
            "turn": game.turn,
            "legal": game.legal(),
            "last": game.last,
            "clock": match.clock,
            "offer": None,
            "result": game.outcome,
        }
    )


def token_of(request: web.Request) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


def seat(request: web.Request, match: Match, side: Side) -> web.Response:
    match.tokens[side] = token = token_of(request) or secrets.token_urlsafe()
    database.execute(f"UPDATE matches SET {side} = ? WHERE id = ?", (token, match.id))
    database.commit()
    return web.json_response({"id": match.id, "token": token})


async def create(request: web.Request) -> web.Response:
    control = (await request.json()).get("clock")
    clock = {side.value: 1000 * control["initial"] for side in Side} if control else None
    match = Match(secrets.token_hex(6), {}, clock)
    matches[match.id] = match
    database.execute("INSERT INTO matches (id) VALUES (?)", (match.id,))
    return seat(request, match, Side.SOUTH)


async def join(request: web.Request) -> web.Response:
    return seat(request, matches[request.match_info["id"]], Side.NORTH)


def commit_move(match: Match, token: str, move: dict[str, Any]) -> None:
    if token != match.tokens[match.game.turn] or move["ply"] != match.game.ply:
        raise web.HTTPConflict
    game, now = match.game.play(move["pit"]), time.time()
    if match.clock and game.ply > 2:
        match.clock[match.game.turn] -= int(1000 * (now - match.moved_at))
    database.execute(
        "UPDATE matches SET moves = ?, clock = ? WHERE id = ?",
        (game.moves, msgspec.json.encode(match.clock), match.id),
    )
    database.commit()
    match.game, match.moved_at = game, now


async def play(request: web.Request) -> web.WebSocketResponse:
    match, token = matches[request.match_info["id"]], token_of(request)
    socket = web.WebSocketResponse(compress=False)
    await socket.prepare(request)
    match.sockets.append(socket)
    try:
        await socket.send_frame(state(match), WSMsgType.TEXT)
        async for frame in socket:
            commit_move(match, token, msgspec.json.decode(frame.data))
            message = state(match)
            for listener in match.sockets:
                await listener.send_frame(message, WSMsgType.TEXT)
    finally:
        match.sockets.remove(socket)
    return socket


def main() -> None:
    database.executescript("""
        PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;
        CREATE TABLE matches (id TEXT PRIMARY KEY, south, north, moves, clock)""")
    app = web.Application()
    app.router.add_post("/api/games", create)
    app.router.add_post("/api/games/{id}/join", join)
    app.router.add_get("/ws/games/{id}", play)
    gc.freeze()
    web.run_app(
        app,
        host="127.0.0.1",
        port=int(sys.argv[1]),
        backlog=4096,
        loop=uvloop.new_event_loop(),
        print=lambda _: print("The baseline is ready", flush=True),
    )


if __name__ == "__main__":
    main()
