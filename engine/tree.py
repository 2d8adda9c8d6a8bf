"""Variations and their comments. Nothing here recurses, so they may nest to any depth."""

from collections.abc import Iterable, Iterator

from msgspec import Struct, json

from engine.game import Game

MOST_MOVES = 5000
MOST_BYTES = 50_000
"""As JSON. A whole tree fits in one request."""

Branches = dict[str, "Branches"]
"""The pits that are tried in a position, first choice first, each with what follows it."""


class Tree(Struct, frozen=True):
    """It may grow from a trunk: the moves of a game, which are not among its lines."""

    lines: list[str] = []
    """Each is all the moves from the start to a leaf."""
    comments: dict[str, str] = {}
    """By all the moves up to each."""

    def __bool__(self) -> bool:
        return bool(self.lines or self.comments)

    @property
    def size(self) -> int:
        return len(json.encode(self))


def branches_of(lines: Iterable[str]) -> Branches:
    root: Branches = {}
    for line in lines:
        branches = root
        for pit in line:
            branches = branches.setdefault(pit, {})
    return root


def tidied(tree: Tree, trunk: str = "") -> Tree:
    """One line for each leaf, in the order of a walk. Every comment is on a line or the trunk."""
    comments = {moves: text for moves, text in sorted(tree.comments.items()) if text}
    path: list[str] = []
    lines = []
    for ply, pit, following in _walk(branches_of([trunk, *tree.lines, *comments])):
        path[ply:] = pit
        if not following and (line := "".join(path)) != trunk:
            lines.append(line)
    return Tree(lines, comments)


def united(first: Tree, second: Tree, trunk: str = "") -> Tree:
    comments = second.comments | {
        moves: joined(text, second.comments.get(moves, ""))
        for moves, text in first.comments.items()
    }
    return tidied(Tree(first.lines + second.lines, comments), trunk)


def joined(first: str, second: str) -> str:
    """Two comments on one move. If one says all that the other does, it is enough."""
    return first if second in first else second if first in second else f"{first}\n{second}"


def count_moves(tree: Tree, trunk: str = "") -> int:
    """A move that several lines share counts once, and the trunk's do not count."""
    return sum(1 for _move in _walk(branches_of([trunk, *tree.lines]))) - len(trunk)


def require_legal(tree: Tree, opening: Game, trunk: str = "") -> None:
    """Raises as `Game.play` does. The trunk was judged when it was played, and is not again."""
    played, path = list(opening.replay(trunk)), [opening]
    for ply, pit, _following in _walk(branches_of(tree.lines)):
        is_on_trunk = ply < len(trunk) and path[ply] is played[ply] and pit == trunk[ply]
        path[ply + 1 :] = [played[ply + 1] if is_on_trunk else path[ply].play(pit)]


def _walk(root: Branches) -> Iterator[tuple[int, str, Branches]]:
    """Depth first: each move, with the number of plies before it and the branches after it."""
    stack = [iter(root.items())]
    while stack:
        if step := next(stack[-1], None):
            yield len(stack) - 1, *step
            stack.append(iter(step[1].items()))
        else:
            stack.pop()
