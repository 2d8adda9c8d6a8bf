"""Put what a player sent to the engine, and turn its errors into refusals."""

from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from engine.errors import (
    Bar,
    FenFlaw,
    IllegalMoveError,
    MalformedError,
    MalformedFenError,
    SeedCountError,
)
from engine.game import Game, RuleSet
from games.core.refusal import Refusal
from games.core.text import one_line

_BARS = {
    Bar.GAME_OVER: _("The game is over."),
    Bar.OPPONENTS: _("%(pit)s is your opponent's pit."),
    Bar.EMPTY: _("%(pit)s is empty."),
    Bar.STARVES: _("Playing %(pit)s would leave your opponent with no seeds."),
    Bar.MUST_FEED: _("Your opponent has no seeds, and playing %(pit)s would give them none."),
}
_FEN_FLAWS = {
    # Translators: These follow a colon, as in "That position cannot be read: …".
    FenFlaw.SHAPE: _("a position is 12 pits, 2 stores and S or N, joined by dashes, like %(text)s"),
    FenFlaw.COUNT: _("“%(text)s” is not a number of seeds"),
    FenFlaw.TURN: _("the side to move is S or N, not “%(text)s”"),
}


def cause_in_words(problem: MalformedFenError | SeedCountError) -> str:
    """Why some text is not a position, in the reader's language."""
    if isinstance(problem, MalformedFenError):
        return _FEN_FLAWS[problem.flaw] % {"text": one_line(problem.text)}
    words = _("a position holds %(wanted)d seeds, and this one holds %(held)d")
    return words % {"wanted": problem.wanted, "held": problem.held}


_cause = lazy(cause_in_words, str)


def game_from(fen: str | None, rule_set: RuleSet) -> Game:
    try:
        return Game.new(rule_set) if fen is None else Game.from_fen(fen, rule_set)
    except MalformedFenError as problem:
        message = _("That position cannot be read: %(cause)s.")
        raise Refusal("malformed", message, 422, cause=_cause(problem)) from None
    except SeedCountError as problem:
        message = _("That position cannot occur: %(cause)s.")
        raise Refusal("illegal_position", message, 422, cause=_cause(problem)) from None


def played(game: Game, pit: str) -> Game:
    try:
        return game.play(pit)
    except MalformedError:
        raise Refusal("malformed", _("A pit is one letter: A to F, or a to f."), 422) from None
    except IllegalMoveError as problem:
        raise Refusal("illegal_move", _BARS[problem.bar], 422, pit=pit) from None
