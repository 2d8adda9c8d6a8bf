"""The lessons and the rules page. The engine plays out both, so they agree with the game."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from msgspec import Struct
from msgspec.structs import replace

from engine.board import PITS
from engine.errors import Bar, IllegalMoveError
from engine.game import Choices, Game
from engine.notation.fen import START_FEN
from engine.position import LETTERS
from engine.rules import landing
from games.learn.invites import open_invite
from games.learn.lessons import Lesson, lessons
from games.matches.api import Snapshot


class Answer(Struct):
    solved: bool
    words: str
    after: Snapshot | None = None
    """None when the rules bar the move."""
    score: tuple[int, int] | None = None


class Exercise(Struct):
    before: Snapshot
    choices: Choices
    answers: dict[str, Answer]


@require_safe
def lessons_page(request: HttpRequest) -> HttpResponse:
    """It carries the answer to every try, so it needs no connection once loaded."""
    course = lessons()
    exercises = msgspec.to_builtins({lesson.slug: _exercise(lesson) for lesson in course})
    context = {"lessons": course, "exercises": exercises, "invite": open_invite(request)}
    return render(request, "learn/lessons.html", context)


def _exercise(lesson: Lesson) -> Exercise:
    """Every pit with seeds is on offer, barred or not: a learner must be free to be wrong."""
    game = Game.from_fen(lesson.fen)
    filled = {LETTERS[pit]: pit for pit in range(PITS) if game.pits[pit]}
    choices = replace(
        game.choices(),
        legal="".join(filled),
        lands=[landing(pit, game.pits[pit]) for pit in filled.values()],
        barred={letter: Bar.EMPTY for letter in LETTERS[:PITS] if letter not in filled},
    )
    answers = {letter: _answer(lesson, game, letter) for letter in filled}
    return Exercise(Snapshot.of(game), choices, answers)


def _answer(lesson: Lesson, game: Game, letter: str) -> Answer:
    try:
        after = game.play(letter)
    except IllegalMoveError:
        why = _("%(pit)s would leave North with no seeds, so it is not allowed.") % {"pit": letter}
        return Answer(False, f"{why} {lesson.hint}")
    solved = lesson.is_solved(after)
    words = f"{lesson.account(after)} {lesson.praise if solved else lesson.hint}"
    return Answer(solved, words, Snapshot.of(after), after.outcome.score if after.outcome else None)


EXAMPLES = {
    "sowing": (START_FEN, "D"),
    "capture": ("5-0-6-3-4-5-4-2-1-6-5-7-0-0-S", "E"),
    "lap": ("2-1-13-0-3-1-4-0-5-3-0-4-6-6-S", "C"),
    "feeding": ("3-2-1-2-1-4-0-0-0-0-0-0-17-18-S", "F"),
    "sweep": ("3-0-2-2-0-1-1-1-0-2-0-0-16-20-S", "F"),
}


@require_safe
def rules_page(request: HttpRequest) -> HttpResponse:
    diagrams = {}
    for name, (fen, pit) in EXAMPLES.items():
        before = Game.from_fen(fen)
        after = before.play(pit)
        diagrams[name] = {
            "before": Snapshot.of(before),
            "after": Snapshot.of(after),
            "score": after.outcome.score if after.outcome else None,
        }
    context = {"diagrams": msgspec.to_builtins(diagrams), "invite": open_invite(request)}
    return render(request, "learn/rules.html", context)
