"""A game's variations, put to the rules. A fault in one never costs the game itself."""

from msgspec import json
from msgspec.structs import replace

from engine.errors import IllegalMoveError
from engine.game import Game
from engine.notation.annotations import cut, paragraph_of
from engine.notation.record import LONGEST_COMMENT, Doubt, Notice
from engine.notation.variations import Variation, Variations
from engine.tree import MOST_BYTES, MOST_MOVES, Tree, joined, tidied

_PUNCTUATION = len('"",')


def tree_of(variations: Variations, game: Game, notices: list[Notice]) -> Tree:
    """It is no larger than a study may be. What does not fit is left out, from the end."""
    if not variations.count:
        return Tree()
    lines: list[str] = []
    comments: dict[str, str] = {}
    faults: list[Notice] = []
    moves, size, left_out = 0, Tree().size, variations.count
    games: dict[Variation | None, list[Game]] = {
        None: list(Game.new(game.rule_set, game.start).replay(game.moves))
    }
    for variation in variations.kept:
        games[variation] = line = _played(variation, games[variation.parent], faults)
        if len(line) > 1:
            said = _comments_on(variation, line, faults)
            moves += sum(not game.moves.startswith(after.moves) for after in line[1:])
            size += line[-1].ply + _PUNCTUATION + (len(json.encode(said)) if said else 0)
            if moves > MOST_MOVES or size > MOST_BYTES:
                break
            lines.append(line[-1].moves)
            for key, text in said.items():
                comments[key] = joined(comments.get(key, ""), text)
        left_out -= 1

    for doubt in dict.fromkeys(fault.doubt for fault in faults):
        alike = [fault for fault in faults if fault.doubt is doubt]
        notices.append(replace(alike[0], count=len(alike)))
    if left_out:
        notices.append(Notice(Doubt.VARIATIONS, left_out))
    comments = {key: cut(text, LONGEST_COMMENT) for key, text in comments.items()}
    return tidied(Tree(lines, comments), game.moves)


def _played(variation: Variation, parent: list[Game], faults: list[Notice]) -> list[Game]:
    """The game where it begins, and after each of its legal moves."""
    if variation.fork >= len(parent):  # Its move was left off, which has a notice already.
        return []
    line = [parent[variation.fork]]
    unread = variation.unread or _lone_comment(variation)
    if unread:
        # "(a good move)" begins with a pit, so nothing in it can be trusted.
        faults.append(Notice(Doubt.UNREAD_VARIATION, ply=line[0].ply + 1, written=unread[:40]))
        return []
    for pit in "".join(variation.runs):
        try:
            line.append(line[-1].play(pit))
        except IllegalMoveError:
            faults.append(Notice(Doubt.ILLEGAL_VARIATION, ply=line[-1].ply + 1, written=pit))
            break
    return line


def _lone_comment(variation: Variation) -> str:
    return "" if variation.plies else paragraph_of(variation.comments.get(1, []))


def _comments_on(variation: Variation, line: list[Game], faults: list[Notice]) -> dict[str, str]:
    comments = {}
    for ply, said in variation.comments.items():
        if ply < len(line) and (text := paragraph_of(said)):
            comments[line[ply].moves] = cut(text, LONGEST_COMMENT)
            if len(text) > LONGEST_COMMENT:
                faults.append(Notice(Doubt.LONG_COMMENTS, ply=line[ply].ply))
    return comments
