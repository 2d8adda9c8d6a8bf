"""A game as it was written, put to the rules. Where the two disagree, the moves decide."""

import re
from enum import StrEnum

from msgspec import Struct

from engine.board import seeds_in_row
from engine.errors import IllegalMoveError, MalformedError
from engine.game import Game, RuleSet
from engine.notation.dates import read_date
from engine.notation.fen import read_fen
from engine.notation.reading import Transcript
from engine.notation.record import (
    NO_RESULT,
    ROSTER,
    VARIANTS,
    WINNERS,
    Flaw,
    IllegalRecordError,
    MalformedRecordError,
    Record,
    written_score,
)
from engine.notation.writing import gain
from engine.outcome import Outcome, Reason
from engine.position import NORTH, SOUTH, START, Position
from engine.rules import SEEDS

_NAMES = {
    name.lower(): name for name in ("Variant", *ROSTER, "Result", "FEN", "Termination", "Winner")
}
_RULE_SETS = {"oware": RuleSet.ABAPA} | {
    name: rule_set for rule_set in RuleSet for name in (rule_set.value, VARIANTS[rule_set].lower())
}
_WINNERS = {name.lower(): winner for winner, name in WINNERS.items()}
_REASONS = {reason.value: reason for reason in Reason}
_OF_A_WIN = (Reason.RESIGNATION, Reason.TIMEOUT, Reason.ABANDONMENT, Reason.FORFEIT)
_OF_A_DRAW = (Reason.AGREEMENT, Reason.FORFEIT)
_SCORE = re.compile("([0-9]{1,2}) ?[-–] ?([0-9]{1,2})")


class Doubt(StrEnum):
    LEFT_OFF = "left_off"
    GAINS = "gains"
    RESULT = "result"
    RESULT_BELOW_STORES = "result_below_stores"
    DATE = "date"
    VARIATIONS = "variations"


class Notice(Struct, frozen=True):
    """How a record differs from what was written. It is no error."""

    doubt: Doubt
    count: int = 1
    ply: int = 0
    written: str = ""
    actual: str = ""


def start_of(transcript: Transcript) -> Position:
    fen = _known_tags(transcript).get("FEN")
    return read_fen(fen) if fen else START


def judged(transcript: Transcript) -> tuple[Record, list[Notice]]:
    """Raises MalformedError or IllegalError."""
    tags, notices = _known_tags(transcript), list[Notice]()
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
    if transcript.variations:
        notices.append(Notice(Doubt.VARIATIONS, transcript.variations))
    comments = _comments(transcript, game.ply)
    return Record(game.rule_set, game.start, game.moves, outcome, tags, comments), notices


def _known_tags(transcript: Transcript) -> dict[str, str]:
    return {
        _NAMES.get(key, name): " ".join(value.split())
        for key, (name, value) in transcript.tags.items()
        if not re.fullmatch(r"\s*+(\?[-?./]*+)?\s*+", value)
    }


def _comments(transcript: Transcript, last_ply: int) -> dict[int, str]:
    """Those on moves that were left off go to the last move."""
    words: dict[int, list[str]] = {}
    for ply, comments in transcript.comments.items():
        words.setdefault(min(ply, last_ply), []).extend(" ".join(comments).split())
    return {ply: " ".join(said) for ply, said in words.items() if said}


def _played(game: Game, transcript: Transcript, notices: list[Notice]) -> Game:
    wrong_gains = []
    for ply, pit in enumerate(transcript.moves, 1):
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
    scores = [_score(result) for result in results]
    winner = tags.pop("Winner", "")
    reason = _REASONS.get(tags.get("Termination", "").lower())
    if reason:
        del tags["Termination"]
    score = next(filter(None, scores), None)
    outcome = game.outcome or _as_recorded(game, score, winner.lower(), reason)

    actual = written_score(outcome.score)
    wrong = [text for text, said in zip(results, scores, strict=True) if said != outcome.score]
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


def _as_recorded(
    game: Game, score: tuple[int, int] | None, named: str, reason: Reason | None
) -> Outcome:
    """Of moves that stop before the rules end the game."""
    if named in _WINNERS:
        winner = _WINNERS[named]
    elif reason is Reason.AGREEMENT:
        winner = None
    elif score:
        winner = SOUTH if score[0] > score[1] else NORTH if score[1] > score[0] else None
    else:
        return Outcome(None, Reason.UNFINISHED, game.stores)
    if reason is None or reason not in (_OF_A_WIN if winner else _OF_A_DRAW):
        reason = Reason.RECORDED
    return Outcome(winner, reason, score or game.stores)
