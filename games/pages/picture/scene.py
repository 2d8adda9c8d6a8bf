"""The whole picture: the board, and each player's name and score beside their store."""

import io
from dataclasses import dataclass
from functools import lru_cache

from PIL import ImageDraw

from games.pages.picture.carving import SIZE, empty_board
from games.pages.picture.lettering import fitted, font
from games.pages.picture.seeds import lay_seeds

TEXT, SOFT, ACCENT = (42, 29, 19), (103, 86, 68), (45, 96, 68)
LEFT, RIGHT = 100, SIZE[0] - 100
TOP_LINE, BOTTOM_LINE = 70, 600
NAME_WIDTH, CAPTION_WIDTH = 580, 300


@dataclass(frozen=True)
class Scene:
    """Each pair is South's and then North's."""

    pits: tuple[int, ...]
    stores: tuple[int, int]
    site: str
    names: tuple[str, str] | None = None
    score: tuple[int, int] = (0, 0)
    winner: int | None = None
    caption: str = ""


def for_caption(name: str) -> str:
    """A name that is short enough to leave room for a word or two after it."""
    return fitted(name, 32, CAPTION_WIDTH * 0.6)[0]


@lru_cache(maxsize=32)
def draw(scene: Scene) -> bytes:
    """A JPEG, with South's row at the bottom."""
    picture = empty_board().copy()
    lay_seeds(picture, scene.pits, scene.stores)
    pen = ImageDraw.Draw(picture)
    pen.text((LEFT, BOTTOM_LINE), scene.site, SOFT, font(32), "ls")
    caption, face = fitted(scene.caption, 32, CAPTION_WIDTH)
    pen.text((RIGHT, TOP_LINE), caption, SOFT, face, "rs")
    places = [(RIGHT, BOTTOM_LINE, -1, "rs"), (LEFT, TOP_LINE, 1, "ls")]
    for side, name in enumerate(scene.names or ()):
        x, y, inwards, anchor = places[side]
        score, colour = str(scene.score[side]), ACCENT if scene.winner == side else TEXT
        pen.text((x, y), score, colour, font(64), anchor)
        name, face = fitted(name, 48, NAME_WIDTH)
        pen.text((x + inwards * (font(64).getlength(score) + 24), y), name, colour, face, anchor)
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=80)
    return file.getvalue()
