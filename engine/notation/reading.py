"""OGN text, or a bare list of moves, split into games as they are written. No rule is applied.

It is one pass, and takes linear time on any text: whatever a pattern looks through and then gives
up on is consumed by a later one.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, pairwise

from engine.notation.record import Flaw, MalformedRecordError
from engine.rules import MOST_PLIES

DEEPEST_VARIATION = 50

_TOKEN = re.compile(
    r"""
    (?P<gap> [\s,!?.…\ufeff\x1a]*+ )
    (?:
        (?P<number> [0-9]++ ) \.
      | (?P<result> [0-9]{1,2} [-–] [0-9]{1,2} (?![\w-]) | \* )
      | (?P<move>
          (?P<pits>
              [A-Fa-f]++ (?! [^\W\d] | [0-9]++ (?!\.) )  # not the start of "Final" or of "e4"
            | (?: [A-F][a-f] ){2,1000} [A-F]?            # the sound start of "FfBeXa"
          )
          (?: [ ]?\+ (?P<gain> [0-9]{1,2} ) )?
        )
      | (?P<tag>
          \[ [ \t]*+ (?P<name> \w++ ) [ \t]*+
          " (?P<value> (?: [^"\\\n]++ | \\[^\n] | "(?![ \t]*+\]) ){0,1000} ) " [ \t]*+ \]
        )
      | (?P<bad_tag> \[ [ \t]*+ \w++ [ \t"] [^\n]*+ )
      | (?P<comment>
          ; [^\n]*+
        | \{ [^{}]*+ \}
        | \{ .*? (?: \} | (?= \n [ \t]*+ \[ \w++ [ ] " ) | \Z )  # if left open, to the next game
        )
      | (?P<open> \( )
      | (?P<close> \) )
      | (?P<other> [^\s{}()\[;]++ | \S )
      | \Z
    )
    """,
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r'\\(["\\])')
_TAKING_TURNS = re.compile("[A-F][a-f][A-F]")


class Transcript:
    """One game as it is written. Nothing after its first flaw is kept."""

    def __init__(self) -> None:
        self.tags: dict[str, tuple[str, str]] = {}
        """By its name in lower case: a tag's name as written, and its value."""
        self.runs: list[str] = []
        self.plies = 0
        self.gains: dict[int, int] = {}
        self.comments: defaultdict[int, list[str]] = defaultdict(list)
        self.variations = 0
        self.result: str | None = None
        self.flaw: MalformedRecordError | None = None
        self._depth = 0
        self._is_numbered = self._is_past_tags = False

    @property
    def moves(self) -> str:
        return "".join(self.runs)

    @property
    def is_surely_a_game(self) -> bool:
        """A title such as "Cafe" or "A final" also begins with pits."""
        if self.tags or (self.flaw and self.flaw.flaw is Flaw.TOO_DEEP):
            return True
        opening = "".join(self.runs[:3])
        return bool(opening and (self._is_numbered or _TAKING_TURNS.match(opening)))

    def ends_before(self, kind: str, token: re.Match[str]) -> bool:
        if kind == "tag":
            return self._is_past_tags or token["name"].lower() in self.tags
        if kind == "bad_tag":
            return self._is_past_tags
        if self._depth or kind not in ("number", "move", "other"):
            return False
        if self.result is not None:
            return True
        if kind == "number":
            return token["number"] == "1" and (self.plies > 1 or self._is_prose())
        return not (self.tags or self._is_numbered) and token["gap"].count("\n") > 1

    def take(self, kind: str, token: re.Match[str]) -> None:
        if kind == "tag":
            name = token["name"]
            self.tags[name.lower()] = name, _ESCAPE.sub(r"\1", token["value"])
        elif kind == "bad_tag":
            self.flaw = self.flaw or MalformedRecordError(Flaw.BAD_TAG, text=token[kind])
        elif kind == "comment":
            self._take_comment(token[kind])
        else:
            self._is_past_tags = True
            self._take_among_moves(kind, token)

    def finish(self) -> None:
        if self._depth:
            self._break(Flaw.OPEN_VARIATION)

    def _is_prose(self) -> bool:
        return self.flaw is not None and not self.is_surely_a_game

    def _take_comment(self, text: str) -> None:
        if text[0] == "{" and text[-1] != "}":
            self._is_past_tags = True
            self._break(Flaw.OPEN_COMMENT)
        elif not self._depth and not self.flaw:
            said = text[1:] if text[0] == ";" else text[1:-1]
            self.comments[min(self.plies, MOST_PLIES)].append(said)

    def _take_among_moves(self, kind: str, token: re.Match[str]) -> None:
        if kind == "open":
            self._depth += 1
            self.variations += 1
            if self._depth > DEEPEST_VARIATION:
                self._break(Flaw.TOO_DEEP)
        elif self._depth:
            self._depth -= kind == "close"
        elif kind == "number":
            self._is_numbered = self._is_numbered or not self.flaw
        elif kind == "result":
            self.result = token[kind]
        elif kind != "move":
            self._break(Flaw.NOT_A_MOVE, token[kind])
        elif not self.flaw:
            self.runs.append(token["pits"])
            self.plies += len(token["pits"])
            if token["gain"] and self.plies <= MOST_PLIES:
                self.gains[self.plies] = int(token["gain"])

    def _break(self, flaw: Flaw, text: str = "") -> None:
        self.flaw = self.flaw or MalformedRecordError(flaw, self.plies + 1, text)


def read_ogn(text: str) -> Iterator[Transcript]:
    """Each game, sound or broken. Titles are passed over, and text that is no record gives none."""
    has_games = False
    passages = _passages(text.replace("\r\n", "\n").replace("\r", "\n"))
    for passage, following in pairwise(chain(passages, [None])):
        assert passage is not None
        if passage.is_surely_a_game:
            is_a_game = True
        elif following and following.tags:
            is_a_game = False
        elif passage.flaw:
            is_a_game = has_games
        else:
            is_a_game = passage.plies > 0
        if is_a_game:
            has_games = True
            yield passage


def _passages(text: str) -> Iterator[Transcript]:
    passage = Transcript()
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup
        if kind is None or kind == "gap":
            break
        if passage.ends_before(kind, token):
            passage.finish()
            yield passage
            passage = Transcript()
        passage.take(kind, token)
    passage.finish()
    yield passage
