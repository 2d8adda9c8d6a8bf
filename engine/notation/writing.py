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
from engine.tree import Branches, branches_of

LONGEST_LINE = 79
BRACES_TO_PARENTHESES = str.maketrans("{}", "()")
"""A brace cannot be escaped in a comment."""

Branch = tuple[str, Branches]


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
    opening = Game.new(record.rule_set, record.start)
    branches, is_resumed = branches_of(record.variations.lines), True
    for ply, (before, after) in enumerate(pairwise(opening.replay(record.moves)), 1):
        is_last = ply == len(record.moves)
        yield from _move(before, after, ending if is_last else None, is_resumed)
        if ply == 1 and 0 in comments:
            yield from _comment(BEFORE_THE_FIRST_MOVE + comments[0])
        if ply in comments:
            yield from _comment(comments[ply])
        # A variation replaces a move, so one that goes on after the last move repeats that move.
        pit = after.moves[-1]
        following = {} if is_last and branches.get(pit) else branches.pop(pit, {})
        if after.moves in record.variations.comments:
            branches.setdefault(pit, {})
        if is_resumed := bool(branches):
            yield from _variations(before, branches, record.variations.comments)
        branches = following
    yield from _variations(opening, branches, record.variations.comments)  # If it has no moves.
    if result:
        yield written_score(result.score)
    elif not record.moves:
        yield NO_RESULT


def _move(before: Game, after: Game, ending: Outcome | None, is_resumed: bool) -> list[str]:
    """North's move has a number only where a line begins or is taken up again."""
    pit, won = after.moves[-1], gain(before, after, ending)
    word = f"{pit}+{won}" if won else pit
    if before.turn is SOUTH:
        return [f"{move_number(after.ply, after.start)}.", word]
    return [f"{move_number(after.ply, after.start)}...", word] if is_resumed else [word]


def _variations(game: Game, branches: Branches, comments: dict[str, str]) -> Iterator[str]:
    """Each branch in parentheses. The stack stands in for recursion, which Python limits."""
    stack = [_variation(game, branch, comments) for branch in reversed(branches.items())]
    while stack:
        part = next(stack[-1], None)
        if part is None:
            stack.pop()
        elif isinstance(part, str):
            yield part
        else:
            stack.append(_variation(*part, comments))


def _variation(
    game: Game, branch: Branch, comments: dict[str, str]
) -> Iterator[str | tuple[Game, Branch]]:
    """Its words, and the variations inside it where each belongs."""
    yield "("
    branches, is_resumed = [branch], True
    while branches:
        (pit, following), *others = branches
        after = game.after(pit)
        yield from _move(game, after, after.outcome, is_resumed)
        if after.moves in comments:
            yield from _comment(comments[after.moves])
        for other in others:
            yield game, other
        game, branches, is_resumed = after, list(following.items()), bool(others)
    yield ")"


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
