"""Puts a verdict into the reader's language, in words that can be checked on the board."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.computer.grading import chance_of
from engine.computer.results import Cause, CauseKind, Verdict
from engine.game import Game
from engine.position import SOUTH, Side

Terms = dict[str, str | int]


def sentence(game: Game, verdict: Verdict, names: dict[Side, str]) -> str | None:
    """What there is to say of a move, if anything. `game` is the position before it."""
    terms: Terms = {
        "player": names[game.turn],
        "opponent": names[game.turn.opponent],
        "played": _quoted(verdict.played),
        "best": _quoted(verdict.best),
    }
    if verdict.is_only_move:
        parts = [_("%(player)s found %(played)s, the only good move here.")]
    elif verdict.grade is None:
        return None
    elif verdict.cause is None:
        parts = _too_deep(game, verdict, terms)
    else:
        terms |= _terms_of(verdict.cause, game.turn)
        parts = _shown(verdict.cause)
    return " ".join(parts) % terms


def _shown(cause: Cause) -> list[str]:
    plies = len(cause.moves)
    ending = [_("That ends the game: %(player)s %(own)d, %(opponent)s %(other)d.")]
    ending = ending if cause.score else []
    match cause.kind:
        case CauseKind.ALLOWED if plies == 2:
            allowed = _(
                "%(player)s sowed %(played)s, which lets %(opponent)s sow %(last)s and capture "
                "%(seeds)s from %(pits)s."
            )
            return [allowed, *ending, _instead(cause)]
        case CauseKind.ALLOWED:
            allowed = _(
                "%(player)s sowed %(played)s. If play goes on with %(between)s, %(opponent)s can "
                "sow %(last)s and capture %(seeds)s from %(pits)s."
            )
            return [allowed, *ending, _instead(cause)]
        case CauseKind.MISSED if plies == 1:
            missed = _(
                "%(player)s sowed %(played)s, but %(best)s captures %(seeds)s from %(pits)s."
            )
            return [missed, *ending]
        case CauseKind.MISSED:
            missed = _(
                "%(player)s sowed %(played)s, but %(best)s was better. If play then goes on with "
                "%(between)s, %(player)s can sow %(last)s and capture %(seeds)s from %(pits)s."
            )
            return [missed, *ending]
        case CauseKind.ENDING if plies == 1:
            return [_("%(player)s sowed %(played)s."), *ending, _instead(cause)]
        case CauseKind.ENDING:
            line = _("%(player)s sowed %(played)s, and play can go on with %(rest)s.")
            return [line, *ending, _instead(cause)]
        case CauseKind.MISSED_WIN if plies == 1:
            return [_("%(player)s sowed %(played)s, but %(best)s was better."), *ending]
        case CauseKind.MISSED_WIN:
            line = _("Play can then go on with %(rest)s.")
            return [_("%(player)s sowed %(played)s, but %(best)s was better."), line, *ending]


def _instead(cause: Cause) -> str:
    if cause.otherwise is None:
        return _("%(best)s was better.")
    if cause.otherwise == 0:
        return _("%(best)s was better: it leaves %(opponent)s nothing to capture.")
    return _("%(best)s was better: it lets %(opponent)s capture only %(fewer)s.")


def _terms_of(cause: Cause, side: Side) -> Terms:
    south, north = cause.score or (0, 0)
    return {
        "between": _in_turn(cause.moves[1:-1]),
        "rest": _in_turn(cause.moves[1:]),
        "last": _quoted(cause.moves[-1]),
        "seeds": _seeds(cause.captured),
        "pits": _listed(cause.pits),
        "fewer": _seeds(cause.otherwise or 0),
        "own": south if side is SOUTH else north,
        "other": north if side is SOUTH else south,
    }


def _too_deep(game: Game, verdict: Verdict, terms: Terms) -> list[str]:
    """No capture is named, and an estimate is called one. This adds its figures to `terms`."""
    parts = [_("%(player)s sowed %(played)s, but %(best)s was better.")]
    best, played = verdict.lines.get(verdict.best), verdict.lines.get(verdict.played)
    if best is None or played is None:  # An analysis from 0.1.0 holds no lines.
        return parts
    if best.is_exact and played.is_exact:
        results = {
            (1, 0): _("With perfect play, %(best)s wins and %(played)s only draws."),
            (1, -1): _("With perfect play, %(best)s wins and %(played)s loses."),
            (0, -1): _("With perfect play, %(best)s draws and %(played)s loses."),
        }
        if result := results.get((best.result_for(game.turn), played.result_for(game.turn))):
            return [*parts, result]
    terms["before"], terms["after"] = (round(100 * chance_of(game, one)) for one in (best, played))
    estimate = _(
        "The reason is too deep to show in a few moves. By the computer's estimate, the chance "
        "that %(player)s wins fell from %(before)d%% to %(after)d%%."
    )
    return [*parts, estimate]


def _seeds(count: int) -> str:
    return ngettext("%(count)d seed", "%(count)d seeds", count) % {"count": count}


def _quoted(pit: str) -> str:
    """In a sentence, a bare "a" reads as a word."""
    return _("“%(pit)s”") % {"pit": pit}


def _in_turn(pits: str) -> str:
    return ", ".join(map(_quoted, pits))


def _listed(pits: str) -> str:
    if len(pits) < 2:
        return _in_turn(pits)
    return _("%(others)s and %(last)s") % {"others": _in_turn(pits[:-1]), "last": _quoted(pits[-1])}
