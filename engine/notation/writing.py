"""A record as OGN text, in the part of OGN that Aualé can read."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from engine.board import seeds_in_store
from engine.game import Game
from engine.notation.fen import write_fen
from engine.notation.record import (
    BEFORE_THE_FIRST_MOVE,
    NO_RESULT,
    ROSTER,
    UNKNOWN,
    VARIANTS,
    WINNERS,
    Record,
    move_number,
    written_score,
)
from engine.outcome import BY_THE_RULES, Outcome, Reason
from engine.position import NORTH, SOUTH, START

LONGEST_LINE = 79
BRACES_TO_PARENTHESES = str.maketrans("{}", "()")
"""A brace cannot be escaped in a comment."""


def write_ogn(record: Record) -> str:
    tags = [f'[{name} "{_quoted(value)}"]' for name, value in _tags(record).items()]
    return "\n".join([*tags, "", *_lines(_words(record)), ""])


def gain(before: Game, after: Game, outcome: Outcome | None = None) -> int:
    """What a move won. Given the outcome that it led to, that includes the mover's own sweep."""
    won = outcome.score[before.turn is NORTH] if outcome else seeds_in_store(after.position.other)
    return won - seeds_in_store(before.position.own)


def _result(record: Record) -> Outcome | None:
    outcome = record.outcome
    return outcome if outcome and outcome.reason is not Reason.UNFINISHED else None


def _tags(record: Record) -> dict[str, str]:
    result = _result(record)
    tags = {"Variant": VARIANTS[record.rule_set]} | dict.fromkeys(ROSTER, UNKNOWN)
    tags["Result"] = written_score(result.score) if result else NO_RESULT
    if record.start != START:
        tags["FEN"] = write_fen(record.start)
    if result and result.reason not in BY_THE_RULES:
        tags |= {"Termination": result.reason, "Winner": WINNERS[result.winner]}
    if 0 in record.comments and not record.moves:  # It has no move to follow.
        tags["Comment"] = record.comments[0]
    return tags | dict(sorted(record.tags.items()))


def _quoted(value: str) -> str:
    return " ".join(value.split()).replace("\\", "\\\\").replace('"', '\\"')


def _words(record: Record) -> Iterator[str]:
    result, comments = _result(record), record.comments
    ending = result if result and result.reason in BY_THE_RULES else None
    games = Game.new(record.rule_set, record.start).replay(record.moves)
    for ply, (before, after) in enumerate(pairwise(games), 1):
        if before.turn is SOUTH:
            yield f"{move_number(ply, record.start)}."
        elif ply == 1:
            yield "1..."
        pit, won = (
            after.moves[-1],
            gain(before, after, ending if ply == len(record.moves) else None),
        )
        yield f"{pit}+{won}" if won else pit
        if ply == 1 and 0 in comments:
            yield from _comment(BEFORE_THE_FIRST_MOVE + comments[0])
        if ply in comments:
            yield from _comment(comments[ply])
    if result:
        yield written_score(result.score)
    elif not record.moves:
        yield NO_RESULT


def _comment(text: str) -> list[str]:
    return f"{{{text.translate(BRACES_TO_PARENTHESES).strip()}}}".split()


def _lines(words: Iterable[str]) -> Iterator[str]:
    """Not textwrap, which is slow."""
    line = ""
    for word in words:
        if line and len(line) + 1 + len(word) > LONGEST_LINE:
            yield line
            line = ""
        line = f"{line} {word}" if line else word
    if line:
        yield line
