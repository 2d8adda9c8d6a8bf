"""The empty board, carved once for each process. It follows static/css/board.css."""

import random
from functools import cache

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from engine.board import PITS

Point = tuple[float, float]
Box = tuple[float, float, float, float]
Colour = tuple[int, int, int]

SIZE = (1200, 630)
CELL = 114
"""The room that one pit takes, in pixels. Other lengths are in cells, from the board's middle."""

PAGE = (245, 239, 228)
WOOD_LIGHT, WOOD, WOOD_DARK, WOOD_DEEP = (128, 76, 47), (88, 48, 28), (52, 26, 14), (24, 10, 5)
SHEEN = (255, 205, 150)

PIT_CENTRES = [(pit - 2.5, 0.62) for pit in range(PITS)]
PIT_CENTRES += [(-x, -y) for x, y in PIT_CENTRES]
STORE_CENTRES = [(3.68, -0.04), (-3.68, 0.04)]

_FINE = 2  # Pillow draws jagged edges, so shapes are drawn this much larger and then reduced.


def pixel(x: float, y: float, scale: int = 1) -> Point:
    return (SIZE[0] / 2 + x * CELL) * scale, (SIZE[1] / 2 - 8 + y * CELL) * scale


@cache
def empty_board() -> Image.Image:
    """Shared: draw only on a copy."""
    picture = Image.new("RGB", SIZE, PAGE)
    block = _rounded([(-4.6, -1.9, 4.6, 1.9)], 1.0)
    _tint(picture, WOOD_DEEP, _moved(block, 0, 26, blur=16), 0.4)
    _tint(picture, WOOD_DARK, _moved(block, 0, 11), 1)
    picture.paste(_wood(), mask=block)
    _tint(picture, WOOD_DEEP, _inner_edge(block, 0, -4, blur=18), 0.6)
    _tint(picture, SHEEN, _inner_edge(block, 0, 3, blur=2), 0.4)

    chips = _chips()
    _tint(picture, SHEEN, _moved(chips, 1, 2), 0.22)
    _tint(picture, WOOD_DEEP, chips, 0.72)

    pits = _rounded([(x - 0.46, y - 0.46, x + 0.46, y + 0.46) for x, y in PIT_CENTRES], 0.46)
    stores = _rounded([(x - 0.53, y - 1.06, x + 0.53, y + 1.06) for x, y in STORE_CENTRES], 0.52)
    hollows = ImageChops.lighter(pits, stores)
    _tint(picture, SHEEN, ImageChops.subtract(_moved(hollows, 1, 3, blur=2), hollows), 0.45)
    _tint(picture, WOOD_DEEP, hollows, 0.4)
    _tint(picture, SHEEN, _inner_edge(hollows, -3, -9, blur=8), 0.16)
    _tint(picture, (0, 0, 0), _inner_edge(hollows, 5, 14, blur=9), 0.8)
    return picture


def _wood() -> Image.Image:
    """Noise drawn out along the board makes bands, lines and pores."""
    dice = random.Random(0)
    shade = ImageOps.invert(Image.linear_gradient("L")).resize(SIZE)
    for across, down, weight in ((5, 36, 0.4), (9, 240, 0.22), (130, 520, 0.12)):
        noise = Image.frombytes("L", (across, down), dice.randbytes(across * down))
        shade = Image.blend(shade, noise.resize(SIZE, Image.Resampling.BICUBIC), weight)
    shade = shade.transform(SIZE, Image.Transform.AFFINE, (1, 0, 0, 0.02, 0.95, 0), 2)
    return ImageOps.colorize(shade, WOOD_DARK, WOOD_LIGHT, WOOD, 40, 215)


def _chips() -> Image.Image:
    """The border of triangles along each edge, and the lozenges on the ridge between the rows."""
    shapes: list[list[Point]] = []
    for top in (-1.76, 1.54):
        for y in (top, top + 0.21):
            shapes.append([(-3.6, y), (3.6, y), (3.6, y + 0.012), (-3.6, y + 0.012)])
        for x in (0.3 * chip - 3.45 for chip in range(24)):
            shapes.append([(x, top + 0.05), (x + 0.11, top + 0.18), (x - 0.11, top + 0.18)])
        for x in (0.3 * chip - 3.3 for chip in range(23)):
            shapes.append([(x - 0.09, top + 0.045), (x + 0.09, top + 0.045), (x, top + 0.15)])
    for x in range(-2, 3):
        shapes.append([(x - 0.13, 0), (x, -0.08), (x + 0.13, 0), (x, 0.08)])
    for x in range(-3, 3):
        shapes.append([(x + 0.18, 0), (x + 0.82, 0), (x + 0.82, 0.01), (x + 0.18, 0.01)])
    mask = _fine_mask()
    for shape in shapes:
        ImageDraw.Draw(mask).polygon([pixel(x, y, _FINE) for x, y in shape], 255)
    return mask.reduce(_FINE)


def _rounded(boxes: list[Box], radius: float) -> Image.Image:
    mask = _fine_mask()
    for left, top, right, bottom in boxes:
        corners = [*map(round, pixel(left, top, _FINE) + pixel(right, bottom, _FINE))]
        ImageDraw.Draw(mask).rounded_rectangle(corners, int(radius * CELL * _FINE), 255)
    return mask.reduce(_FINE)


def _fine_mask() -> Image.Image:
    return Image.new("L", (SIZE[0] * _FINE, SIZE[1] * _FINE))


def _moved(mask: Image.Image, right: int, down: int, blur: float = 0) -> Image.Image:
    return ImageChops.offset(mask, right, down).filter(ImageFilter.GaussianBlur(blur))


def _inner_edge(mask: Image.Image, right: int, down: int, blur: float) -> Image.Image:
    """As an inset shadow in CSS."""
    return ImageChops.multiply(mask, ImageOps.invert(_moved(mask, right, down, blur)))


def _tint(picture: Image.Image, colour: Colour, mask: Image.Image, strength: float) -> None:
    picture.paste(colour, mask=mask.point(lambda level: round(level * strength)))
