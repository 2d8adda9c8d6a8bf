"""Seeds and their counts, laid on the empty board."""

import math
import random
from functools import cache

from PIL import Image, ImageDraw, ImageFilter, ImageFont

from games.pages.picture.carving import CELL, PIT_CENTRES, STORE_CENTRES, Point, pixel

INK, GOLD = (246, 230, 201), (240, 189, 90)
SEED_COLOURS = [(150, 162, 138), (168, 174, 150), (134, 150, 132), (176, 184, 166)]
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
SEEDS_IN_LAYER = 10


def lay_seeds(picture: Image.Image, pits: tuple[int, ...], stores: tuple[int, int]) -> None:
    dice = random.Random(0)
    for (x, y), seeds in zip(PIT_CENTRES, pits, strict=True):
        _heap(picture, (x, y), seeds, dice)
        _lay(picture, _numeral(seeds, INK), (x, y + math.copysign(0.68, y)))
    for (x, y), seeds in zip(STORE_CENTRES, stores, strict=True):
        # A store is as long as three heaps, and fills from its middle.
        for heap, along in enumerate((0, 0.58, -0.58)):
            share = (seeds + 2 - heap) // 3 if seeds > 7 else 0 if heap else seeds
            _heap(picture, (x, y + along), share, dice)
        _lay(picture, _numeral(seeds, GOLD), (x, math.copysign(1.29, x)))


def _heap(picture: Image.Image, centre: Point, seeds: int, dice: random.Random) -> None:
    """Each layer is a sunflower's spiral, which packs any number evenly."""
    turn = dice.uniform(0, math.tau)
    for seed in range(seeds):
        reach = 0.108 * math.sqrt(seed % SEEDS_IN_LAYER + 0.6)
        if seeds <= 5:
            reach, angle = 0.07 + 0.025 * seeds, turn + math.tau * seed / seeds
        else:
            angle = turn + seed * GOLDEN_ANGLE
        reach += dice.uniform(-0.015, 0.015)
        spot = centre[0] + reach * math.cos(angle), centre[1] + reach * math.sin(angle)
        _lay(picture, _seed(dice.choice(SEED_COLOURS)), spot)


def _lay(picture: Image.Image, sprite: Image.Image, centre: Point) -> None:
    x, y = pixel(*centre)
    picture.paste(sprite, (round(x - sprite.width / 2), round(y - sprite.height / 2)), sprite)


@cache
def _seed(colour: tuple[int, int, int]) -> Image.Image:
    """A glossy ball over its shadow: ever smaller and lighter discs, drifting towards the light."""
    sprite = Image.new("RGBA", (160, 160))
    ImageDraw.Draw(sprite).circle((86, 92), 54, (0, 0, 0, 170))
    sprite = sprite.filter(ImageFilter.GaussianBlur(7))
    draw = ImageDraw.Draw(sprite)
    for step in range(50):
        light = 0.36 + 0.82 * (step / 50) ** 0.6
        shade = tuple(round(channel * light) for channel in colour)
        draw.circle((80 - step * 0.28, 80 - step * 0.4), 54 - step, shade)
    draw.ellipse((54, 47, 74, 62), (250, 252, 246))
    return sprite.resize((CELL // 3, CELL // 3), Image.Resampling.LANCZOS)


@cache
def _numeral(count: int, colour: tuple[int, int, int]) -> Image.Image:
    sprite = Image.new("RGBA", (64, 48), (*colour, 0))
    font = ImageFont.load_default(33)
    ImageDraw.Draw(sprite).text((32, 24), str(count), colour, font, "mm", stroke_width=0.6)
    return sprite
