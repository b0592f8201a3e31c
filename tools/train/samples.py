"""What each network is shown, with the right answers."""

import math
from collections.abc import Iterator
from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from train import lettering, scene
from train.scene import HIDDEN, OUTSIDE, Scene
from train.skin import COVERED, EXPLODED, FLAG, MINE, QUESTION, WRONG_FLAG, Skin

Pixels = NDArray[np.uint8]
PATCH_SIDE = 24
# The outputs of the glyph network, as in src/vision/cell/glyph.h; 0 to 8 are the digits.
PLAIN, GLYPH_FLAG, GLYPH_QUESTION, GLYPH_MINE, GLYPH_CROSSED, ODD, NO_CELL, GLYPHS = range(9, 17)
UNJUDGED = -100
GLYPH_OF_TILE = {FLAG: GLYPH_FLAG, QUESTION: GLYPH_QUESTION, MINE: GLYPH_MINE, EXPLODED: GLYPH_MINE,
                 WRONG_FLAG: GLYPH_CROSSED, HIDDEN: NO_CELL, OUTSIDE: NO_CELL}
SHOWN_TILES = [*range(15), 1, 2, 3, 0, MINE, COVERED, FLAG, FLAG]


def patch(chance: Random, shot: Scene, column: float, row: float,
          size: tuple[float, float] = (1, 1)) -> Pixels:
    column, row = column + 0.5 - size[0] / 2, row + 0.5 - size[1] / 2
    box = (*shot.box(column, row)[:2], *shot.box(column + size[0], row + size[1])[:2])
    filter_ = chance.choice([Image.BILINEAR, Image.HAMMING])
    return np.asarray(shot.picture.resize((PATCH_SIDE, PATCH_SIDE), filter_, box))


def glyph_samples(chance: Random) -> Iterator[tuple[Pixels, int, list[float]]]:
    """From one skin: patches, their glyphs, and the cosine and sine of how far each is shifted."""
    skin, advised = Skin(chance), set[tuple[int, int]]()
    tiles = chance.sample(SHOWN_TILES, len(SHOWN_TILES)) + [COVERED] * 2
    rows = [tiles[i:i + 5] for i in range(0, 25, 5)]
    board = scene.draw_board(chance, skin, rows, advised if chance.random() < 0.25 else None)
    shot = scene.set_in_window(chance, skin, board, rows)
    if chance.random() < 0.3:
        scene.cover(chance, shot)
    shot = scene.spoil_scene(chance, shot)

    def phases(x: float, y: float) -> list[float]:
        return [f(2 * math.pi * shift) for shift in (x, y) for f in (math.cos, math.sin)]

    for y, x in np.ndindex(5, 5):
        tile, shift = shot.tiles[y][x], [chance.gauss(0, 0.04) for _ in range(2)]
        glyph = ODD if tile in skin.odd or tile == COVERED and (x, y) in advised else \
            PLAIN if tile in skin.plain else GLYPH_OF_TILE.get(tile, tile)
        size = (chance.uniform(0.95, 1.05), chance.uniform(0.95, 1.05))
        yield patch(chance, shot, x + shift[0], y + shift[1], size), glyph, phases(*shift)
    for i in range(9):
        across, down = chance.uniform(0, 4), chance.uniform(0, 4)
        yield patch(chance, shot, across, down), UNJUDGED, phases(across, down)
    for i in range(6):
        size = chance.choice([(2, 2), (2, 2), (2, 1), (1, 2), (3, 3), (0.5, 0.5), (0.5, 1),
                              (1.5, 1.5)]) if i < 3 else (1, 1)
        pixels = patch(chance, shot, chance.uniform(0, 4),
                       chance.uniform(0, 4) if i < 3 else chance.uniform(-3, -1), size)
        if pixels.std((0, 1)).max() > 12:
            yield pixels, NO_CELL, [0, 0, 0, 0]


def print_sample(chance: Random) -> tuple[Pixels, list[int]]:
    picture, text = lettering.any_line(chance)
    picture = scene.spoil(chance, picture)
    width = picture.width * lettering.HEIGHT / picture.height * chance.uniform(0.9, 1.15)
    filter_ = chance.choice([Image.BILINEAR, Image.HAMMING])
    return (np.asarray(picture.resize((max(round(width), 8), lettering.HEIGHT), filter_)),
            [1 + lettering.ALPHABET.index(character) for character in text])
