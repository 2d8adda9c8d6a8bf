"""OGN text, or a bare list of moves, split into games as they are written. No rule is applied."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, pairwise

from engine.notation.pits import PIT_OF_SQUARE
from engine.notation.record import MOST_TAGS, Flaw, MalformedRecordError
from engine.notation.tokens import Token, line_like_a_tag, starts_a_line, tag_of, text_of, tokens
from engine.notation.variations import Variations
from engine.rules import MOST_PLIES

_TAKING_TURNS = re.compile("[A-F][a-f][A-F]")


class Transcript:
    """One game as it is written. Nothing after its first flaw is kept."""

    def __init__(self) -> None:
        self.tags: dict[str, tuple[str, str]] = {}
        """By its name in lower case: a tag's name as written, and its value."""
        self.runs: list[str] = []
        self.pit_numbers: list[int] = []
        """The moves, if they are written as numbers. There are then no runs of letters."""
        self.plies = 0
        self.gains: dict[int, int] = {}
        self.comments: defaultdict[int, list[str]] = defaultdict(list)
        self.variations = Variations()
        self.result: str | None = None
        self.flaw: MalformedRecordError | None = None
        self.unread_tag: str | None = None
        """A line in the title above the game, which may have been meant as a tag."""
        self._is_numbered = self._is_past_tags = False

    @property
    def moves(self) -> str:
        return "".join(self.runs)

    @property
    def is_surely_a_game(self) -> bool:
        """A title such as "Cafe", "A final" or "12 games" also begins with pits."""
        if self.tags or (self.flaw and self.flaw.flaw is Flaw.BAD_TAG):
            return True
        if (self.plies and self._is_numbered) or len(self.pit_numbers) > 3:
            return True
        return bool(_TAKING_TURNS.match("".join(self.runs[:3])))

    def ends_before(self, kind: str, token: Token) -> bool:
        if kind == "tag":
            return self._is_past_tags or tag_of(token)[0].lower() in self.tags
        if kind == "bad_tag":
            return self._is_past_tags
        if self.variations.depth or kind not in ("number", "move", "remark", "other"):
            return False
        if self.result is not None:
            return True
        if kind == "number":
            return token["count"] == "1" and self._starts_again_at(token)
        return not (self.tags or self._is_numbered) and token["gap"].count("\n") > 1

    def take(self, kind: str, token: Token) -> None:
        if kind == "tag":
            self._take_tag(*tag_of(token))
        elif kind == "bad_tag":
            self.flaw = self.flaw or MalformedRecordError(Flaw.BAD_TAG, text=token[kind])
        elif kind == "comment":
            self._take_comment(token[kind])
        elif kind != "remark":
            self._is_past_tags = True
            self._take_among_moves(kind, token)

    def finish(self) -> None:
        if self.variations.depth:
            self._break(Flaw.OPEN_VARIATION)

    def _starts_again_at(self, one: Token) -> bool:
        """In "Round 1 A final" and in "6 6 2 5 1." the 1 is not the number of a first move."""
        is_prose = self.flaw is not None and not self.is_surely_a_game
        is_doubtful = not one["mark"] if is_prose else self._lists_bare_numbers()
        return (self.plies > 1 or is_prose) and (starts_a_line(one) or not is_doubtful)

    def _lists_bare_numbers(self) -> bool:
        return bool(self.pit_numbers) and not self._is_numbered

    def _take_tag(self, name: str, value: str) -> None:
        if len(self.tags) < MOST_TAGS:
            self.tags[name.lower()] = name, value
        else:
            self.flaw = self.flaw or MalformedRecordError(Flaw.TOO_MANY_TAGS)

    def _take_comment(self, text: str) -> None:
        said = text[1:] if text[0] == ";" else text[1:-1]
        if text[0] == "{" and text[-1] != "}":
            self._is_past_tags = True
            self._break(Flaw.OPEN_COMMENT)
        elif self.variations.depth:
            self.variations.take_comment(said)
        elif not self.flaw:
            self.comments[min(self.plies, MOST_PLIES)].append(said)

    def _take_among_moves(self, kind: str, token: Token) -> None:
        if kind == "open":
            self.variations.open(self.plies)
        elif self.variations.depth:
            self.variations.take(kind, token)
        elif kind == "result":
            self.result = token[kind]
        elif self.flaw:
            return
        elif kind == "number":
            self._take_number(token)
        elif kind == "move":
            self._take_move(token)
        else:
            self._break(Flaw.NOT_A_MOVE, text_of(token))

    def _take_number(self, token: Token) -> None:
        if self._lists_bare_numbers():  # A full stop after the last pit.
            self.pit_numbers.append(int(token["count"][:3]))
            self.plies += 1
        elif token["mark"]:
            self._is_numbered = True

    def _take_move(self, token: Token) -> None:
        if token["numeral"] and not self.runs:
            self.pit_numbers.append(int(token["numeral"]))
            self.plies += 1
        elif token["numeral"] or self.pit_numbers:
            self._break(Flaw.NOT_A_MOVE, token["move"])
        else:
            self.runs.append(token["pits"] or PIT_OF_SQUARE[token["square"]])
            self.plies += len(self.runs[-1])
        if token["gain"] and self.plies <= MOST_PLIES:
            self.gains[self.plies] = int(token["gain"])

    def _break(self, flaw: Flaw, text: str = "") -> None:
        self.flaw = self.flaw or MalformedRecordError(flaw, self.plies + 1, text)


def read_ogn(text: str) -> Iterator[Transcript]:
    """Each game, sound or broken. Titles are passed over, and text that is no record gives none."""
    has_games, unread_tag = False, None
    passages = _passages(text.replace("\r\n", "\n").replace("\r", "\n"))
    for current, following in pairwise(chain(passages, [None])):
        assert current is not None
        passage, written = current
        if passage.is_surely_a_game:
            is_a_game = True
        elif following and following[0].tags:
            is_a_game = False
        elif passage.flaw:
            is_a_game = has_games
        else:
            is_a_game = passage.plies > 0
        if is_a_game:
            has_games, passage.unread_tag, unread_tag = True, unread_tag, None
            yield passage
        else:
            unread_tag = unread_tag or line_like_a_tag(written)


def _passages(text: str) -> Iterator[tuple[Transcript, str]]:
    """Each with its text."""
    passage, start = Transcript(), 0
    for kind, token in tokens(text):
        if passage.ends_before(kind, token):
            passage.finish()
            yield passage, text[start : token.start()]
            passage, start = Transcript(), token.start()
        passage.take(kind, token)
    passage.finish()
    yield passage, text[start:]
