"""The six lessons. The engine plays each pit that a learner could try, and judges the result."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.board import PITS
from engine.game import Game
from engine.position import LETTERS, SOUTH


@dataclass(frozen=True)
class Lesson:
    """South is to move, under Quick finish. The functions take the game after that move."""

    slug: str
    title: str
    teaching: str
    task: str
    fen: str
    is_solved: Callable[[Game], bool]
    account: Callable[[Game], str]
    """What the move did, and why."""
    hint: str
    praise: str


def lessons() -> list[Lesson]:
    """The lessons, in the active language."""
    return [
        Lesson(
            slug="sowing",
            title=_("Sowing"),
            teaching=_(
                "You are South, and the near row is yours. A move lifts all the seeds of one of "
                "your pits and drops them one by one in the next pits, counterclockwise."
            ),
            task=_("Choose the pit whose last seed falls in North's pit “a”, at the top right."),
            fen="4-4-4-4-4-4-4-4-4-4-4-4-0-0-S",
            is_solved=lambda game: LETTERS[_path(game)[-1]] == "a",
            account=_sowing,
            hint=_("Count four pits back from “a”."),
            praise=_("Players take turns to sow. No seed is ever sown in the two long stores."),
        ),
        Lesson(
            slug="capturing",
            title=_("Capturing"),
            teaching=_(
                "If your last seed brings one of North's pits to exactly 2 or 3, you capture them "
                "into your store. Whoever ends with more seeds wins."
            ),
            task=_("Find the move that captures."),
            fen="1-2-4-0-3-3-4-0-2-5-4-6-7-7-S",
            is_solved=lambda game: _captured(game) > 0,
            account=_capture,
            hint=_("Aim for a pit of North's that holds 1 or 2."),
            praise=_("North can do the same to you, so guard your own pits of 1 and 2."),
        ),
        Lesson(
            slug="chains",
            title=_("Chains"),
            teaching=_(
                "After a capture, look at the pit before it. If that is North's and now holds 2 or "
                "3, you take it too, and so on backwards."
            ),
            task=_("Capture 7 seeds in one move."),
            fen="2-5-0-4-4-5-1-2-1-4-1-5-7-7-S",
            is_solved=lambda game: _captured(game) == 7,
            account=_capture,
            hint=_("Look for three small pits side by side, and end in the last of them."),
            praise=_("A chain stops at any other number, and at the end of North's row."),
        ),
        Lesson(
            slug="lap",
            title=_("The lap"),
            teaching=_(
                "Twelve seeds or more go all the way round. They skip the pit that they came from, "
                "so a lap takes 11 seeds, and even an empty pit can be captured."
            ),
            task=_("Go round the board, and capture."),
            fen="1-0-2-12-13-1-0-3-1-0-4-2-4-5-S",
            is_solved=lambda game: _captured(game) > 0,
            account=_capture,
            hint=_("Take 11 from a big pit, and count the rest on from it."),
            praise=_("E was skipped, and “a” was sown twice. Good players save up such pits."),
        ),
        Lesson(
            slug="feeding",
            title=_("Feeding"),
            teaching=_(
                "You may not starve your opponent. If their row is empty, you must give them "
                "seeds when you can."
            ),
            task=_("North has nothing to play. Feed them."),
            fen="4-1-2-4-1-0-0-0-0-0-0-0-18-18-S",
            is_solved=lambda game: any(game.pits[PITS:]),
            account=_sowing,
            hint=_("Find the pit with enough seeds to get past F."),
            praise=_("Nor may you capture a whole row, while you have any kinder move."),
        ),
        Lesson(
            slug="ending",
            title=_("The ending"),
            teaching=_(
                "The game ends when a store reaches 25, or fewer than 12 seeds are left in the "
                "pits. Each player then sweeps their own row into their store."
            ),
            task=_("You trail 16–19. Both flagged pits end the game: choose the one that wins."),
            fen="2-0-1-0-2-4-1-0-0-1-0-2-16-19-S",
            is_solved=lambda game: game.outcome is not None and game.outcome.winner is SOUTH,
            account=_ending,
            hint=_("Capture, but keep as many seeds as you can in your own row."),
            praise=_("A game also ends when a player cannot move, or a position comes again."),
        ),
    ]


def _path(game: Game) -> tuple[int, ...]:
    return game.last.path if game.last else ()


def _captured(game: Game) -> int:
    return game.stores[0] - game.start.stores[0]


def _sowing(game: Game) -> str:
    pits = ", ".join(LETTERS[pit] for pit in _path(game))
    return _("The seeds of %(pit)s fell in %(pits)s.") % {"pit": game.moves, "pits": pits}


def _capture(game: Game) -> str:
    last = _path(game)[-1]
    taken = game.last.captured if game.last else ()
    if taken:
        words = ngettext(
            "You captured %(captured)d seeds, from pit %(pits)s.",
            "You captured %(captured)d seeds, from pits %(pits)s.",
            len(taken),
        )
    elif last < PITS:
        words = _("The last seed fell in %(last)s, and you never capture in your own row.")
    else:
        words = _("The last seed brought pit %(last)s to %(count)d, and only 2 or 3 are captured.")
    return words % {
        "captured": _captured(game),
        "pits": ", ".join(LETTERS[pit] for pit in taken),
        "last": LETTERS[last],
        "count": game.pits[last],
    }


def _ending(game: Game) -> str:
    left = sum(game.pits)
    if game.outcome is None:
        return _("That captured nothing. With %(left)d seeds left, play goes on.") % {"left": left}
    words = _(
        "That left %(left)d seeds. You swept %(own)d and North %(other)d, "
        "so you have %(south)d and North has %(north)d."
    )
    south, north = game.outcome.score
    own, other = sum(game.pits[:PITS]), sum(game.pits[PITS:])
    return words % {"left": left, "own": own, "other": other, "south": south, "north": north}
