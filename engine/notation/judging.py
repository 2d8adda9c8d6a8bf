"""A game as it was written, put to the rules. Where the two disagree, the moves decide."""

import re

from engine.board import seeds_in_row
from engine.errors import IllegalMoveError, MalformedError
from engine.game import Game, RuleSet
from engine.notation.annotations import comments_of, tags_of
from engine.notation.branching import tree_of
from engine.notation.dates import read_date
from engine.notation.fen import read_fen
from engine.notation.pits import lettered
from engine.notation.reading import Transcript
from engine.notation.record import (
    NO_RESULT,
    VARIANTS,
    WINNERS,
    Doubt,
    Flaw,
    IllegalRecordError,
    MalformedRecordError,
    Notice,
    Record,
    written_score,
)
from engine.notation.tokens import DRAW
from engine.notation.writing import gain
from engine.outcome import Outcome, Reason
from engine.position import NORTH, SOUTH, START, Position, Side
from engine.rules import SEEDS

_RULE_SETS = {"oware": RuleSet.ABAPA} | {
    name: rule_set for rule_set in RuleSet for name in (rule_set.value, VARIANTS[rule_set].lower())
}
_WINNERS = {name.lower(): winner for winner, name in WINNERS.items()}
_REASONS = {reason.value: reason for reason in Reason} | {"time forfeit": Reason.TIMEOUT}
_OF_A_WIN = (Reason.RESIGNATION, Reason.TIMEOUT, Reason.ABANDONMENT, Reason.FORFEIT)
_OF_A_DRAW = (Reason.AGREEMENT, Reason.FORFEIT)
_SCORE = re.compile("([0-9]{1,2}) ?[-–] ?([0-9]{1,2})")
_DRAW = re.compile(DRAW, re.VERBOSE)
_POINTS = {(1, 0): SOUTH, (0, 1): NORTH}
"""As in chess. No capture takes one seed, so these are not scores."""


def start_of(transcript: Transcript) -> Position:
    fen = tags_of(transcript, []).get("FEN")
    return read_fen(fen) if fen else START


def judged(transcript: Transcript) -> tuple[Record, list[Notice]]:
    """Raises MalformedError or IllegalError."""
    notices: list[Notice] = []
    tags = tags_of(transcript, notices)
    variant = tags.pop("Variant", VARIANTS[RuleSet.ABAPA])
    if variant.lower() not in _RULE_SETS:
        raise MalformedRecordError(Flaw.OTHER_VARIANT, text=variant)
    opening = Game.new(_RULE_SETS[variant.lower()], start_of(transcript))
    if transcript.flaw:
        raise transcript.flaw
    if not (transcript.plies or transcript.result or tags.get("FEN")):
        raise MalformedRecordError(Flaw.NO_MOVES)
    tags.pop("FEN", None)

    game = _played(opening, transcript, notices)
    outcome = _outcome(game, transcript.result, tags, notices)
    if "Date" in tags:
        try:
            tags["Date"] = str(read_date(tags["Date"]))
        except MalformedError:
            notices.append(Notice(Doubt.DATE, written=tags["Date"][:40]))
    tree = tree_of(transcript.variations, game, notices)
    comments = comments_of(transcript, game.ply, notices)
    return Record(game.rule_set, game.start, game.moves, outcome, tags, comments, tree), notices


def _played(game: Game, transcript: Transcript, notices: list[Notice]) -> Game:
    wrong_gains = []
    moves = lettered(transcript.pit_numbers, game) if transcript.pit_numbers else transcript.moves
    for ply, pit in enumerate(moves, 1):
        if game.outcome:
            notices.append(Notice(Doubt.LEFT_OFF, transcript.plies - game.ply, game.ply))
            break
        try:
            before, game = game, game.play(pit)
        except IllegalMoveError as problem:
            raise IllegalRecordError(pit, problem.bar, ply) from None
        written = transcript.gains.get(ply)
        if written is None or written == gain(before, game):
            continue
        actual = gain(before, game, game.outcome)
        # Players who agree to stop may also sweep.
        swept = gain(before, game) + seeds_in_row(game.position.other)
        if written != (swept if ply == transcript.plies and not game.outcome else actual):
            wrong_gains.append((ply, f"{pit}+{written}", str(actual)))
    if wrong_gains:
        notices.append(Notice(Doubt.GAINS, len(wrong_gains), *wrong_gains[0]))
    return game


def _outcome(
    game: Game, closing: str | None, tags: dict[str, str], notices: list[Notice]
) -> Outcome:
    """Takes from `tags` those that the outcome stands for."""
    results = [text for text in (tags.pop("Result", None), closing) if text and text != NO_RESULT]
    winner = tags.pop("Winner", "")
    reason = _REASONS.get(tags.get("Termination", "").lower())
    if reason:
        del tags["Termination"]
    outcome = game.outcome or _as_recorded(game, results, winner.lower(), reason)

    actual = written_score(outcome.score)
    wrong = [result for result in results if not _agrees(result, outcome)]
    if winner and winner.lower() != WINNERS[outcome.winner].lower():
        wrong.append(winner)
    if wrong:
        notices.append(Notice(Doubt.RESULT, written=wrong[0][:40], actual=actual))
    elif any(final < store for final, store in zip(outcome.score, game.stores, strict=True)):
        stores = written_score(game.stores)
        notices.append(Notice(Doubt.RESULT_BELOW_STORES, written=actual, actual=stores))
    return outcome


def _score(result: str) -> tuple[int, int] | None:
    found = _SCORE.fullmatch(result)
    if found is None or int(found[1]) + int(found[2]) > SEEDS:
        return None
    return int(found[1]), int(found[2])


def _verdicts(result: str) -> list[Side | None]:
    """The winner, if this is a result in points such as 1-0 or ½-½. Otherwise it is empty."""
    if _DRAW.fullmatch(result):
        return [None]
    return [winner for points, winner in _POINTS.items() if points == _score(result)]


def _agrees(result: str, outcome: Outcome) -> bool:
    return _score(result) == outcome.score or outcome.winner in _verdicts(result)


def _as_recorded(game: Game, results: list[str], named: str, reason: Reason | None) -> Outcome:
    """Of moves that stop before the rules end the game."""
    scores = [_score(result) for result in results if not _verdicts(result)]
    score = next(filter(None, scores), None)
    verdicts = [winner for result in results for winner in _verdicts(result)]
    if named in _WINNERS:
        winner = _WINNERS[named]
    elif reason is Reason.AGREEMENT:
        winner = None
    elif verdicts:
        winner = verdicts[0]
    elif score:
        winner = SOUTH if score[0] > score[1] else NORTH if score[1] > score[0] else None
    else:
        return Outcome(None, Reason.UNFINISHED, game.stores)
    if reason is None or reason not in (_OF_A_WIN if winner else _OF_A_DRAW):
        reason = Reason.RECORDED
    return Outcome(winner, reason, score or game.stores)
