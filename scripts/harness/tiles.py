"""Cuts labelled tiles out of a game whose mines are known."""

import random
from collections import Counter
from collections.abc import Iterable

import numpy
from PIL import Image

from harness import games
from harness.deals import HAS_QUESTION_MARKS, Deal
from harness.layouts import Cell

Sample = tuple[str, Image.Image]

# Larger tiles are stored at this size, which holds all that the reader looks at.
LARGEST_TILE = 48
SAMPLES_OF_A_TILE = 4


def play_somewhat(deal: Deal, chance: random.Random) -> None:
    """Opens every digit and most of the board, and leaves right and wrong marks on the rest."""
    layout = deal.layout
    safe = layout.untouched(mined=False)
    spared = [cell for cell in safe if all(map(layout.number, [cell, *layout.around(cell)]))
              and layout.number(cell) < 4]
    spared = chance.sample(spared, min(len(spared), 4))
    for cell in safe:
        if cell not in spared and (layout.number(cell) > 2 or chance.random() < 0.6):
            deal.open(cell)
    marks = ["flag", "question"] if deal.game.clone in HAS_QUESTION_MARKS else ["flag"]
    mines = layout.untouched(mined=True)
    for i, cell in enumerate(chance.sample(mines, max(len(mines) // 3, 2))):
        deal.mark(cell, marks[i % len(marks)])
    if spared:
        deal.mark(min(spared))


def _cut(deal: Deal, picture: Image.Image, cells: Iterable[Cell]) -> list[Sample]:
    return [(deal.layout.tile(cell), picture.crop(deal.box(cell))) for cell in cells]


def _one_of_each(deal: Deal) -> list[Cell]:
    return list({deal.layout.tile(cell): cell for cell in reversed(deal.layout.cells)}.values())


def plain_tiles(deal: Deal) -> list[Sample]:
    return _cut(deal, deal.settle(still=0.5), deal.layout.cells)


def hovered_tiles(deal: Deal) -> list[Sample]:
    samples = []
    for cell in _one_of_each(deal):
        deal.point(cell)
        samples += _cut(deal, deal.settle(move_away=False), [cell])
    return samples


def pressed_tiles(deal: Deal) -> list[Sample]:
    """For the clones in which a pressed cell does not look open."""
    cell = next(cell for cell in deal.layout.untouched(mined=False) if deal.layout.number(cell))
    deal.point(cell)
    deal.game.button(games.LEFT, True)
    samples = _cut(deal, deal.settle(move_away=False, still=0.3), [cell])
    deal.game.button(games.LEFT, False)
    deal.layout.open(cell)
    return samples


def cursor_tiles(deal: Deal) -> list[Sample]:
    """Walks the keyboard cursor onto each kind of tile."""
    plain = deal.settle(still=0.3)
    deal.game.key("Right")
    moved = deal.settle(still=0.3)
    (x, y), = (cell for cell in deal.layout.cells
               if moved.crop(deal.box(cell)) != plain.crop(deal.box(cell)))
    samples = []
    for cell in _one_of_each(deal):
        for key, steps in (("Right", cell[0] - x), ("Left", x - cell[0]),
                           ("Down", cell[1] - y), ("Up", y - cell[1])):
            for _ in range(steps):
                deal.game.key(key)
        x, y = cell
        samples += _cut(deal, deal.settle(still=0.2), [cell])
    return samples


def overflagged_tiles(deal: Deal) -> list[Sample]:
    """Numbers with too many flags around them. Call it before much else is open."""
    layout, samples = deal.layout, []
    for digit in range(7, 0, -1):
        cell = next(cell for cell in layout.untouched(mined=False) if layout.number(cell) == digit
                    and len(set(layout.around(cell)) - layout.opened) > digit)
        deal.open(cell)
        around = set(layout.around(cell)) - layout.opened
        for other in around:
            deal.click(other, games.RIGHT)
        samples += _cut(deal, deal.settle(still=0.2), [cell])
        for other in around:
            deal.click(other, games.RIGHT)
    return samples


def _tile_after_loss(deal: Deal, cell: Cell, hit: Cell) -> str | None:
    """The name of a tile that changed when the game was lost; None where the clones differ."""
    layout, shows_all = deal.layout, deal.game.clone == "xbomb"
    tile = layout.tile(cell)
    if cell == hit:
        return "mine" if shows_all else "exploded"
    if tile == "question":
        return tile if deal.game.clone == "gnome-mines" else None
    if cell in layout.mines:
        return "flag" if tile == "flag" and not shows_all else "mine"
    if tile == "flag":
        return None if shows_all else "wrong-flag"
    return str(layout.number(cell)) if shows_all else tile


def lost_tiles(deal: Deal) -> list[Sample]:
    """Loses the game, and cuts what changed, but for where a popup may lie."""
    def under_popup(cell: Cell) -> bool:
        left, top, _, _ = deal.box(cell)
        return deal.game.clone == "kmines" and abs(left - before.width / 2) < 170 \
            and abs(top - before.height / 2) < 100

    before = deal.settle(still=0.3)
    hit = deal.layout.untouched(mined=True)[0]
    deal.lose(hit)
    after = deal.settle(still=0.5)
    return [(tile, after.crop(deal.box(cell))) for cell in deal.layout.cells
            if after.crop(deal.box(cell)) != before.crop(deal.box(cell)) and not under_popup(cell)
            and (tile := _tile_after_loss(deal, cell, hit))]


def _distance(a: Image.Image, b: Image.Image) -> float:
    coarse = [numpy.asarray(tile.resize((6, 6), Image.BOX), float) for tile in (a, b)]
    return float(numpy.sqrt(((coarse[0] - coarse[1]) ** 2).mean()))


def distinct(samples: list[Sample]) -> list[Sample]:
    """For each tile, the few samples that differ most from each other."""
    if not samples:
        return []
    usual = Counter(picture.size for _, picture in samples).most_common(1)[0][0]
    chosen = []
    for name in sorted({name for name, _ in samples}):
        pictures = [picture for tile, picture in samples if tile == name]
        pictures = [picture for picture in pictures if picture.size == usual] or pictures[:1]
        pictures = list({picture.tobytes(): picture for picture in pictures}.values())
        kept: list[Image.Image] = []
        for _ in range(SAMPLES_OF_A_TILE):
            gaps = [min((_distance(picture, other) for other in kept), default=255)
                    for picture in pictures]
            if max(gaps) < 3:
                break
            kept.append(pictures[gaps.index(max(gaps))])
            chosen.append((name, kept[-1]))
    return chosen


def strip(samples: list[Sample]) -> Image.Image:
    """The samples side by side, at one size."""
    usual = Counter(picture.size for _, picture in samples).most_common(1)[0][0]
    width, height = (min(side, LARGEST_TILE) for side in usual)
    sheet = Image.new("RGB", (width * len(samples), height))
    for i, (_, picture) in enumerate(samples):
        shrinks = picture.width > width + 1
        sheet.paste(picture.resize((width, height), Image.BOX if shrinks else Image.BICUBIC),
                    (i * width, 0))
    return sheet
