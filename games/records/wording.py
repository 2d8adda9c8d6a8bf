"""Why a game was not imported, or was not imported quite as written, in the reader's language."""

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from engine.errors import Bar, IllegalError, MalformedError, MalformedFenError, SeedCountError
from engine.notation.judging import start_of
from engine.notation.reading import Transcript
from engine.notation.record import (
    LONGEST_COMMENT,
    LONGEST_TAG,
    MOST_TAGS,
    AmbiguousRecordError,
    Doubt,
    Flaw,
    IllegalRecordError,
    MalformedRecordError,
    Notice,
    move_number,
)
from engine.position import Position
from engine.tree import MOST_BYTES, MOST_MOVES
from games.core.text import one_line
from games.matches.judging import cause_in_words

PLIES_SHOWN = 8

_FLAWS = {
    Flaw.NOT_A_MOVE: _("“%(text)s” is not a move. Pits are A to F and a to f."),
    Flaw.BAD_TAG: _('“%(text)s” cannot be read. A tag looks like [Event "Club night"].'),
    Flaw.OPEN_COMMENT: _("A comment is opened with { and never closed."),
    Flaw.OPEN_VARIATION: _("A variation is opened with ( and never closed."),
    Flaw.NO_MOVES: _("It has tags, but no moves."),
    Flaw.OTHER_VARIANT: _("Its Variant is “%(text)s”, and must be Oware Abapa or Oware Quick."),
    Flaw.TOO_MANY_TAGS: _("It has too many tags: the limit is %(most_tags)d."),
    Flaw.NO_SUCH_NUMBERING: _(
        "Pit %(text)s cannot be played, however the pits are numbered. "
        "Check it, or write the pits as letters: A to F and a to f."
    ),
}
_BARS = {
    Bar.GAME_OVER: _("%(pit)s cannot be played: the game is over."),
    Bar.OPPONENTS: _("%(pit)s cannot be played: it is the opponent's pit."),
    Bar.EMPTY: _("%(pit)s cannot be played: it is empty."),
    Bar.STARVES: _("%(pit)s cannot be played: it would leave the opponent with no seeds."),
    Bar.MUST_FEED: _("%(pit)s cannot be played: it does not feed the opponent, who has no seeds."),
}


def problem_in_words(problem: MalformedError | IllegalError, transcript: Transcript) -> str:
    if isinstance(problem, IllegalRecordError):
        cause = _BARS[problem.bar] % {"pit": problem.pit}
    elif isinstance(problem, MalformedRecordError):
        cause = _FLAWS[problem.flaw] % {
            "text": one_line(problem.text),
            "most_tags": MOST_TAGS,
        }
    elif isinstance(problem, AmbiguousRecordError):
        return _ambiguity(problem.readings)
    else:
        assert isinstance(problem, MalformedFenError | SeedCountError)
        words = gettext("Its FEN is not a position: %(cause)s.")
        return words % {"cause": cause_in_words(problem)}
    return _at(problem.ply, start_of(transcript), cause) if problem.ply else cause


def notice_in_words(notice: Notice, start: Position) -> str:
    count = notice.count
    match notice.doubt:
        case Doubt.LEFT_OFF:
            words = ngettext(
                "The rules end the game here, so %(count)d later move was left off.",
                "The rules end the game here, so %(count)d later moves were left off.",
                count,
            )
        case Doubt.GAINS:
            words = ngettext(
                "The record says %(written)s, but the move gains %(actual)s.",
                "The record says %(written)s, but the move gains %(actual)s. "
                "In all, %(count)d gains were corrected.",
                count,
            )
        case Doubt.RESULT:
            words = gettext("The record's result is “%(written)s”, but the score is %(actual)s.")
        case Doubt.RESULT_BELOW_STORES:
            words = gettext("The result %(written)s was kept, though the stores hold %(actual)s.")
        case Doubt.DATE:
            words = gettext("“%(written)s” was not read as a date. Write it like 2008.09.14.")
        case Doubt.VARIATIONS:
            words = ngettext(
                "%(count)d variation was not kept.", "%(count)d variations were not kept.", count
            )
            words += " " + gettext(
                "A game's variations can hold %(most_moves)d moves and %(kilobytes)d KB, "
                "and a file 1,000,000 moves in all."
            )
        case Doubt.ILLEGAL_VARIATION:
            words = ngettext(
                "A variation was cut short here, since %(written)s cannot be played.",
                "A variation was cut short here, since %(written)s cannot be played. "
                "In all, %(count)d were cut short.",
                count,
            )
        case Doubt.UNREAD_VARIATION:
            words = ngettext(
                "A variation was not kept, since “%(written)s” is not a pit's letter.",
                "A variation was not kept, since “%(written)s” is not a pit's letter. "
                "In all, %(count)d could not be read.",
                count,
            )
        case Doubt.UNREAD_TAG:
            words = gettext(
                '“%(written)s” was not read as a tag. A tag looks like [Event "Club night"].'
            )
        case Doubt.LONG_TAGS:
            words = ngettext(
                "The tag %(written)s was cut to %(longest_tag)d characters.",
                "%(count)d tags were cut to %(longest_tag)d characters. The first is %(written)s.",
                count,
            )
        case Doubt.LONG_COMMENTS:
            words = ngettext(
                "%(count)d comment was cut to %(longest_comment)d characters.",
                "%(count)d comments were cut to %(longest_comment)d characters.",
                count,
            )
    words %= {
        "longest_tag": LONGEST_TAG,
        "longest_comment": LONGEST_COMMENT,
        "most_moves": MOST_MOVES,
        "kilobytes": MOST_BYTES // 1000,
        "count": count,
        "written": one_line(notice.written),
        "actual": notice.actual,
    }
    return _at(notice.ply, start, words) if notice.ply else words


def _ambiguity(readings: list[str]) -> str:
    words = gettext(
        "These numbers are a legal game in more than one way, as pits may be counted from 1 or "
        "from 0: %(games)s. Write the pits as letters: A to F for South, and a to f for North."
    )
    starts = [" ".join(m[:PLIES_SHOWN]) + ("…" if m[PLIES_SHOWN:] else "") for m in readings]
    return words % {"games": " / ".join(f"“{start}”" for start in starts)}


def _at(ply: int, start: Position, words: str) -> str:
    place = {"move": move_number(ply, start), "ply": ply, "words": words}
    return gettext("Move %(move)d (ply %(ply)d): %(words)s") % place
