"""Every claim in a sentence is read back out of its words, and played out under the rules."""

import re
from collections import Counter
from random import Random

import pytest
from django.utils import translation

from engine.computer.analysis import judge
from engine.computer.grading import chance_of
from engine.computer.player import choose, pit_values
from engine.computer.results import Line
from engine.computer.tables import tables
from engine.game import ABAPA, Game, RuleSet
from engine.position import LETTERS, NORTH, SOUTH
from games.computer.sentences import sentence

NAMES = {SOUTH: "Ama", NORTH: "Kofi"}
SOWED = r"ME sowed “(?P<played>.)”"
BETTER = rf"{SOWED}, but “(?P<best>.)” was better"
CAPTURE = r"(?P<count>\d+) seeds from (?P<pits>.+)"
SOW = rf"sow “(?P<last>.)” and capture {CAPTURE}"
CLAIMS = {
    "sowed": SOWED,
    "allowed": rf"{SOWED}, which lets (?P<who>YOU) {SOW}",
    "missed": rf"{SOWED}, but “(?P<best>.)” captures {CAPTURE}",
    "better": BETTER,
    "later": rf"If play (then )?goes on with (?P<line>.+), (?P<who>ME|YOU) can {SOW}",
    "goes on": rf"({SOWED}, and play can|Play can then) go on with (?P<line>.+)",
    "ends": r"That ends the game: ME (?P<own>\d+), YOU (?P<other>\d+)",
    "instead": r"“(?P<instead>.)” was better",
    "safe": r"“(?P<instead>.)” was better: it leaves YOU (?P<most>nothing) to capture",
    "safer": r"“(?P<instead>.)” was better: it lets YOU capture only (?P<most>\d+) seeds",
    "only move": r"ME found “(?P<played>.)”, the only good move here",
    "deep": r"The reason is too deep to show in a few moves",
    "estimate": r"By the computer's estimate, .* ME wins fell from (?P<was>\d+)% to (?P<is>\d+)%",
    "perfect": r"With perfect play, “.” (?P<could>win|draw)s and “.” (only )?(?P<does>draw|lose)s",
}
RESULTS = {"win": 1, "draw": 0, "lose": -1}


def letters(words):
    return "".join(re.findall("“(.)”", words))


def taken(before, pit):
    side = before.turn is NORTH
    return before.play(pit).stores[side] - before.stores[side]


def claims_in(text, side):
    text = text.replace(NAMES[side], "ME").replace(NAMES[side.opponent], "YOU")
    for part in text.removesuffix(".").split(". "):
        [claim] = [
            (name, {key: value for key, value in found.groupdict().items() if value})
            for name, pattern in CLAIMS.items()
            if (found := re.fullmatch(pattern, part))
        ]
        yield claim


def check(game, verdict, said, moves):
    """Check one claim, and return the line that the reader has now been shown."""
    assert said.get("played", verdict.played) == verdict.played
    assert said.get("best", verdict.best) == said.get("instead", verdict.best) == verdict.best
    moves = said.get("best") or said.get("played") or moves
    moves += letters(said.get("line", "")) + said.get("last", "")
    before, end = game.play_all(moves[:-1]), game.play_all(moves)
    best, played = verdict.lines[verdict.best], verdict.lines[verdict.played]
    if "count" in said:
        assert (before.turn is game.turn) == (said.get("who", "ME") == "ME")
        assert taken(before, moves[-1]) == int(said["count"])
        assert sorted(map(LETTERS.index, letters(said["pits"]))) == sorted(end.last.captured)
    if "own" in said:
        score = int(said["own"]), int(said["other"])
        assert end.outcome.score == (score if game.turn is SOUTH else score[::-1])
    if "most" in said:
        safer = game.play(verdict.best)
        most = max((taken(safer, pit) for pit in safer.legal()), default=0)
        assert said["most"] == str(most or "nothing")
        assert most < taken(before, moves[-1])
    if "was" in said:
        assert int(said["was"]) == round(100 * chance_of(game, best)) > int(said["is"])
    if "could" in said:
        results = best.result_for(game.turn), played.result_for(game.turn)
        assert results == (RESULTS[said["could"]], RESULTS[said["does"]])
    return moves


@pytest.fixture(scope="module")
def stories():
    """Every pit that earns a sentence, in each position of some games between weak levels."""
    found, random = [], Random(1)
    tables.wait()
    while len(found) < 3000:
        game = Game.new(random.choice(list(RuleSet)))
        while game.outcome is None:
            lines = pit_values(game, 0.0005)
            verdicts = [judge(game, pit, lines) for pit in lines]
            found += [(game, one) for one in verdicts if one.grade or one.is_only_move]
            game = game.play(choose(game, random.choice((3, 4)), 60, random))
    return found


def test_each_capture_and_count_in_thousands_of_stories_really_happens(stories):
    seen = Counter()
    for game, verdict in stories:
        moves = ""
        for name, said in claims_in(sentence(game, verdict, NAMES), game.turn):
            moves = check(game, verdict, said, moves)
            seen[name] += 1
    assert set(CLAIMS) - set(seen) <= {"perfect"}


def test_every_sentence_is_told_in_french_with_the_same_facts(stories):
    for game, verdict in stories:
        english = sentence(game, verdict, NAMES)
        with translation.override("fr"):
            french = sentence(game, verdict, NAMES)
        assert re.findall(r"«\s(.)\s»", french) == list(letters(english))
        assert re.findall(r"\d+", french) == re.findall(r"\d+", english)


def test_a_capture_that_is_allowed_is_named_with_what_was_better():
    # A brings B to 2, where the three seeds of e end. B would have emptied it.
    game = Game.from_fen("1-1-0-0-0-0-0-0-0-9-3-0-17-17-S", ABAPA)
    lines = {"A": Line("Ae", -6, None, 9), "B": Line("Bd", 0, None, 9)}
    assert sentence(game, judge(game, "A", lines), NAMES | {NORTH: "%(x)s"}) == (
        "Ama sowed “A”, which lets %(x)s sow “e” and capture 3 seeds from “B”. "
        "“B” was better: it leaves %(x)s nothing to capture."
    )


def test_only_exact_values_speak_of_perfect_play():
    game = Game.from_fen("1-1-0-0-0-0-1-1-0-0-0-0-22-22-S", ABAPA)

    def told(is_exact):
        lines = {"A": Line("A", -2, NORTH, 9, is_exact), "B": Line("B", 0, None, 9, is_exact)}
        return sentence(game, judge(game, "A", lines), NAMES)

    assert told(is_exact=True).endswith("With perfect play, “B” draws and “A” loses.")
    assert told(is_exact=False).endswith("the chance that Ama wins fell from 50% to 0%.")
