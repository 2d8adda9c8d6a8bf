"""Pairs a round in a process of its own, since the matching holds the interpreter's lock."""

import subprocess
import sys

from msgspec import json

from games.tournaments.pairing import Pair, RoundRobin, Swiss

TIMEOUT_SECONDS = 30


def pairs_of(round: Swiss | RoundRobin) -> list[Pair]:
    command = [sys.executable, "-P", "-m", "games.tournaments.arbiter"]
    answer = subprocess.check_output(command, input=json.encode(round), timeout=TIMEOUT_SECONDS)
    return json.decode(answer, type=list[Pair])


if __name__ == "__main__":
    asked = json.Decoder(Swiss | RoundRobin).decode(sys.stdin.buffer.read())
    sys.stdout.buffer.write(json.encode(asked.pairs()))
