"""`oware engine`: the Universal Chess Interface, in the dialect that Oware programs speak."""

import os
import sys
import traceback
from contextlib import suppress
from threading import Event, Lock, Thread

# On Windows, importing it hangs once another thread is waiting for input.
import numpy  # noqa: F401

from engine.computer.go import Limits, Thinking
from engine.errors import IllegalError, MalformedError
from engine.game import ABAPA, Game, RuleSet
from engine.notation.fen import read_fen
from engine.position import START

GREETING = """\
id name Oware
id author The Oware authors
option name Rules type combo default abapa var abapa var quick
uciok"""
READY_WITHIN_SECONDS = 4
"""Aualé ends an engine that leaves `uci`, `isready` or `stop` unanswered for 8 seconds, and a first
compilation may take longer. So that goes on in a thread, and only a search waits for its end."""

_speaking = Lock()


def say(text: str) -> None:
    with _speaking, suppress(OSError):
        print(text, flush=True)


def _load(loaded: Event) -> None:
    try:
        from engine.computer.searcher import searcher_for

        for rule_set in RuleSet:
            searcher_for(rule_set)
    except Exception:
        traceback.print_exc()
        os._exit(1)
    loaded.set()


class Session:
    def __init__(self, loaded: Event) -> None:
        self.loaded = loaded
        self.game = Game.new(ABAPA)
        self.thinking: Thinking | None = None

    def obey(self, words: list[str]) -> None:
        match words:
            case [] | ["debug", *_] | ["register", *_]:
                pass
            case ["uci"]:
                say(GREETING)
            case ["isready"]:
                self.loaded.wait(READY_WITHIN_SECONDS)
                say("readyok")
            case ["setoption", "name", name, "value", value] if name.lower() == "rules":
                self._set_rules(value.lower())
            case ["setoption", *_]:
                raise MalformedError("the only option is: setoption name Rules value abapa|quick")
            case ["ucinewgame"]:
                self.stop()
                self.game = Game.new(self.game.rule_set)
                self._forget()
            case ["position", *rest]:
                self.game = self._read_position(rest)
            case ["go", *rest]:
                limits = Limits.read(rest, self.game.turn)
                self.stop()
                self.thinking = Thinking(self.loaded, self.game, limits, say)
            case ["stop"]:
                self.stop()
            case ["wait"]:
                self.finish()
            case ["ponderhit"]:
                if self.thinking is not None:
                    self.thinking.start_clock()
            case _:
                raise MalformedError(f"unknown command {' '.join(words)[:40]!r}")

    def stop(self) -> None:
        if self.thinking is not None:
            self.thinking.stop()
        self.thinking = None

    def finish(self) -> None:
        if self.thinking is not None:
            self.thinking.finish()
        self.thinking = None

    def _forget(self) -> None:
        if self.loaded.is_set():
            from engine.computer.searcher import searcher_for

            searcher_for(self.game.rule_set).forget()

    def _set_rules(self, name: str) -> None:
        if name not in list(RuleSet):
            raise MalformedError("Rules is abapa or quick")
        before, self.game = self.game, Game.new(RuleSet(name), self.game.start)
        self.game = self.game.play_all(before.moves)

    def _read_position(self, words: list[str]) -> Game:
        match words:
            case ["startpos"] | ["startpos", "moves", *_]:
                start, moves = START, words[2:]
            case ["fen", fen] | ["fen", fen, "moves", *_]:
                start, moves = read_fen(fen), words[3:]
            case _:
                raise MalformedError("expected: position startpos|fen FEN [moves FfBe]")
        return Game.new(self.game.rule_set, start).play_all("".join(moves))


def main() -> None:
    session = Session(Event())
    Thread(target=_load, args=[session.loaded], daemon=True).start()
    with suppress(KeyboardInterrupt):
        for line in sys.stdin.buffer:
            words = line.decode("ascii", "backslashreplace").split()
            if words[:1] == ["quit"]:
                break
            try:
                session.obey(words)
            except (MalformedError, IllegalError) as error:
                say(f"info string {error}")
        else:
            session.finish()  # Commands that were piped in still get their answer.
    session.stop()
    if not session.loaded.is_set():
        os._exit(0)  # Python cannot shut down safely around a thread that is compiling.


if __name__ == "__main__":
    main()
