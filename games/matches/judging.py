"""Put what a player sent to the engine, and turn its errors into refusals."""

from django.utils.translation import gettext_lazy as _

from engine.errors import Bar, IllegalError, IllegalMoveError, MalformedError
from engine.game import Game, RuleSet
from games.core.refusal import Refusal

_BARS = {
    Bar.GAME_OVER: _("The game is over."),
    Bar.OPPONENTS: _("%(pit)s is your opponent's pit."),
    Bar.EMPTY: _("%(pit)s is empty."),
    Bar.STARVES: _("Playing %(pit)s would leave your opponent with no seeds."),
    Bar.MUST_FEED: _("Your opponent has no seeds, and playing %(pit)s would give them none."),
}


def game_from(fen: str | None, rule_set: RuleSet) -> Game:
    try:
        return Game.new(rule_set) if fen is None else Game.from_fen(fen, rule_set)
    except MalformedError as problem:
        message = _("That position cannot be read: %(cause)s.")
        raise Refusal("malformed", message, 422, cause=problem) from None
    except IllegalError as problem:
        message = _("That position cannot occur: %(cause)s.")
        raise Refusal("illegal_position", message, 422, cause=problem) from None


def played(game: Game, pit: str) -> Game:
    try:
        return game.play(pit)
    except MalformedError:
        raise Refusal("malformed", _("A pit is one letter: A to F, or a to f."), 422) from None
    except IllegalMoveError as problem:
        raise Refusal("illegal_move", _BARS[problem.bar], 422, pit=pit) from None
