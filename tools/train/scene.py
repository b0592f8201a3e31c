"""A screenshot of a made-up game, or of something that only looks like one, with the truth."""

import io
from dataclasses import dataclass
from random import Random
from string import ascii_uppercase

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from train import art, covers, fonts, lettering
from train.art import BLACK, WHITE
from train.skin import COVERED, EXPLODED, FLAG, MINE, QUESTION, TERMINAL_COLOURS, WRONG_FLAG, Skin

HIDDEN, OUTSIDE = 15, 16
Rows = list[list[int]]


@dataclass
class Scene:
    picture: Image.Image
    origin: tuple[float, float]
    pitch: tuple[float, float]
    tiles: Rows

    def tile_at(self, column: int, row: int) -> int:
        inside = 0 <= row < len(self.tiles) and 0 <= column < len(self.tiles[0])
        return self.tiles[row][column] if inside else OUTSIDE

    def box(self, column: float, row: float) -> tuple[float, float, float, float]:
        x, y = self.origin[0] + column * self.pitch[0], self.origin[1] + row * self.pitch[1]
        return x, y, x + self.pitch[0], y + self.pitch[1]


def play(chance: Random, columns: int, rows: int) -> Rows:
    """A game as far as some player took it."""
    cells = [(x, y) for y in range(rows) for x in range(columns)]
    mines = set(chance.sample(cells, max(round(len(cells) * chance.uniform(0.07, 0.25)), 1)))
    tiles = [[COVERED] * columns for _ in range(rows)]
    floods, frontier = chance.random() < 0.96, list[tuple[int, int]]()

    def open_cell(start: tuple[int, int]) -> None:
        waiting = [start]
        while waiting:
            x, y = waiting.pop()
            if tiles[y][x] == COVERED:
                around = [(a, b) for b in range(max(y - 1, 0), min(y + 2, rows))
                          for a in range(max(x - 1, 0), min(x + 2, columns))]
                tiles[y][x] = sum(cell in mines for cell in around)
                (waiting if floods and not tiles[y][x] else frontier).extend(around)

    safe, flagging = [cell for cell in cells if cell not in mines], chance.choice([0, 0.3, 0.9, 1])
    stage = chance.choice([0, 0, 0.002, 0.01, 0.03, 0.1, 0.1, 0.2, 0.4, 0.4, 0.8, 1.5, 3, 9])
    wanders = chance.choice([0, 0.03, 0.3])
    for _ in range(int(np.ceil(stage * len(cells)))):
        jumps = not frontier or chance.random() < wanders * (stage < 1)
        x, y = cell = chance.choice(safe) if jumps \
            else frontier.pop(chance.randrange(len(frontier)))
        if tiles[y][x] == COVERED and chance.random() < 0.012:
            tiles[y][x] = chance.choice([FLAG, QUESTION])
        elif cell not in mines:
            open_cell(cell)
        elif tiles[y][x] == COVERED and chance.random() < flagging:
            tiles[y][x] = FLAG
    if stage and chance.random() < 0.22:
        finish(chance, tiles, mines)
    return tiles


def finish(chance: Random, tiles: Rows, mines: set[tuple[int, int]]) -> None:
    shows_all, keeps_flags = chance.random() < 0.25, chance.random() < 0.7
    for y, row in enumerate(tiles):
        for x, tile in enumerate(row):
            if (x, y) in mines:
                row[x] = FLAG if tile == FLAG and keeps_flags else MINE
            elif tile == FLAG and keeps_flags:
                row[x] = WRONG_FLAG
            elif shows_all:
                row[x] = sum((x + a, y + b) in mines for a in (-1, 0, 1) for b in (-1, 0, 1))
    if chance.random() < 0.7:
        x, y = chance.choice(sorted(mines))
        tiles[y][x] = EXPLODED


def blotches(chance: Random, size: tuple[int, int]) -> Image.Image:
    side = chance.choice([2, 2, 3, 6, 14, 40])
    return Image.frombytes("RGB", (side, side), chance.randbytes(3 * side * side)).resize(
        size, Image.BILINEAR)


def draw_board(chance: Random, skin: Skin, tiles: Rows,
               advised: set[tuple[int, int]] | None = None) -> Image.Image:
    """With `advised`, our overlay is drawn too, and that set takes the cells that it marks."""
    width, height = skin.size
    board = Image.new("RGB", (width * len(tiles[0]), height * len(tiles)))
    step = chance.uniform(0.03, 0.12) * (skin.family == "chequered" or chance.random() < 0.03)
    light = WHITE if sum(skin.open.colour) < 250 else BLACK
    other = {tile: Image.blend(picture, Image.new("RGB", skin.size, light), step)
             for tile, picture in skin.tiles.items()} if step else skin.tiles
    framed = chance.choice([0] * 8 + [0.01, 0.03])
    for y, row in enumerate(tiles):
        for x, tile in enumerate(row):
            place = (x * width, y * height)
            board.paste((other if (x + y) % 2 else skin.tiles)[tile], place)
            mark = covers.frame(chance) if chance.random() < framed else None
            if advised is not None and tile in (COVERED, FLAG) and chance.random() < 0.7 and min(
                    min(near[max(x - 1, 0):x + 2])
                    for near in tiles[max(y - 1, 0):y + 2]) < COVERED:
                mark = covers.advice(chance, tile == FLAG)
                advised.add((x, y))
            if mark:
                mark = mark.resize(skin.size, Image.BILINEAR)
                board.paste(mark, place, mark)
    if chance.random() < 0.15:  # the cell under the pointer
        x, y = width * chance.randrange(len(tiles[0])), height * chance.randrange(len(tiles))
        board.paste(chance.choice([WHITE, BLACK,
                                   art.any_colour(chance)]), (x, y, x + width, y + height),
                    Image.new("L", skin.size, chance.randint(15, 70)))
    for _ in range(chance.choice([0, 0, 1, 1, 3]) * (skin.family == "terminal")):
        draw_cursor(chance, board, skin)
    if chance.random() < (0.3 if skin.family == "textured" else 0.01):
        show_picture_through(chance, board, skin, tiles)
    if skin.family in ("chequered", "merged") and chance.random() < 0.5:
        outline_covered(chance, board, skin, tiles)
    if chance.random() < (0.5 if skin.family in ("glossy", "textured") else 0.06):
        light_on_it = blotches(chance, board.size)
        board = Image.blend(board, light_on_it if chance.random() < 0.4 else
                            light_on_it.convert("L").convert("RGB"), chance.uniform(0.05, 0.35))
    return board


def draw_cursor(chance: Random, board: Image.Image, skin: Skin) -> None:
    """A terminal's: one character in inverse video, or between brackets."""
    width, height = skin.size
    x, y = chance.randrange(0, board.width, width), chance.randrange(0, board.height, height)
    spare = max(round((width - chance.uniform(0.47, 0.58) * height) / 2), 0)
    if spare > 1 and chance.random() < 0.25:
        colour = art.against(chance, skin.open.colour, 90)
        font = fonts.load("DejaVuSansMono.ttf", round(height * 0.8))
        for side, bracket in zip((-1, 1), chance.choice(["<>", "[]", "()"])):
            ImageDraw.Draw(board).text((x + width / 2 + side * height / 2, y + height / 2), bracket,
                                       colour, font, "mm")
        return
    box = (x + spare, y, x + width - spare, y + height)
    ink = ImageChops.difference(board.crop(box), Image.new("RGB", board.size, skin.open.colour))
    block = art.against(chance, skin.open.colour, 60, chance.choice(TERMINAL_COLOURS))
    board.paste(ImageOps.colorize(ImageOps.autocontrast(ink.convert("L")), block, skin.open.colour),
                box)


def shape_of_covered(tiles: Rows, size: tuple[int, int]) -> Image.Image:
    shape = Image.fromarray(255 * (np.array(tiles) >= COVERED).astype(np.uint8))
    return shape.resize(size, Image.NEAREST)


def show_picture_through(chance: Random, board: Image.Image, skin: Skin, tiles: Rows) -> None:
    """Where open cells have no ground of their own."""
    ink = ImageChops.difference(board, Image.new("RGB", board.size, skin.open.colour)).convert("L")
    ground = ImageChops.subtract(ink.point(lambda level: max(255 - 8 * level, 0)),
                                 shape_of_covered(tiles, board.size))
    board.paste(Image.blend(board, blotches(chance, board.size), chance.uniform(0.2, 0.6)),
                mask=ground)


def outline_covered(chance: Random, board: Image.Image, skin: Skin, tiles: Rows) -> None:
    """Where covered cells merge into one shape, only that has an edge."""
    shape = shape_of_covered(tiles, board.size)
    spread = shape.filter(ImageFilter.BoxBlur(max(min(skin.size) * chance.uniform(0.04, 0.14), 1)))
    if skin.family == "merged":
        board.paste(skin.open.colour,
                    mask=ImageChops.darker(shape, spread.point(lambda v: 255 * (v < 240))))
    else:
        board.paste(art.shade(skin.closed.colour, -0.25),
                    mask=ImageChops.subtract(spread.point(lambda v: 255 * (v > 9)), shape))


def draw_frame(chance: Random, picture: Image.Image, box: covers.Box, skin: Skin) -> None:
    pen, pitch, kind = ImageDraw.Draw(picture), min(skin.size), chance.random()
    pad = round(pitch * chance.choice([0, 0, 0, 0.1, 0.3, 0.6]))
    left, top, right, low = box[0] - pad, box[1] - pad, box[2] - 1 + pad, box[3] - 1 + pad
    thick = max(round(pitch * chance.choice([0.04, 0.08, 0.2, 0.4])), 1)
    if kind < 0.25:
        pen.rectangle((left - thick, top - thick, right + thick, low + thick),
                      chance.choice([None, skin.closed.between]),
                      chance.choice([skin.open.line_colour, art.any_colour(chance)]), thick)
    elif kind < (0.85 if skin.family == "classic" else 0.35):
        for sign, start in ((-1, 1), (1, thick + round(pitch * chance.uniform(0.3, 0.8)))):
            for i in range(start, start + thick):
                pen.line((left - i, low + i, left - i, top - i, right + i, top - i),
                         art.shade(skin.wall, 0.6 * sign))
                pen.line((left - i, low + i, right + i, low + i, right + i, top - i),
                         art.shade(skin.wall, -0.6 * sign))
    elif skin.open.line and not skin.open.all_round:
        pen.rectangle((box[0], box[1], box[2], box[3]), skin.open.line_colour)


def draw_widgets(chance: Random, picture: Image.Image, area: covers.Box, skin: Skin) -> None:
    """Fills a strip beside the board with counters, buttons and print."""
    pitch, ground = skin.size[1], chance.choice(
        [skin.wall] * 3 + [art.any_colour(chance), skin.open.colour, skin.closed.colour])
    if area[2] - area[0] < 4 or area[3] - area[1] < 4:
        return
    strip = Image.new("RGB", (area[2] - area[0], area[3] - area[1]), ground)
    ink, font = art.against(chance, ground, 70), fonts.choose(chance, 0)
    for _ in range(chance.randint(0, 2 + strip.width * strip.height // (5 * pitch * pitch))):
        kind, high = chance.random(), max(round(pitch * chance.uniform(0.4, 1.3)), 8)
        if kind < 0.15:
            item = lettering.display(chance, high)[0].convert("RGBA")
        elif kind < 0.3:
            item = art.fit(lettering.icon(chance, ground, ink)[0], (high, high))
        elif kind < 0.45:
            item = skin.closed.draw((round(high * chance.uniform(1, 4)), high + 4)).convert("RGBA")
            ImageDraw.Draw(item).text((4, 2), lettering.any_word(chance), ink, fonts.load(font, 12))
        else:
            item = art.inked(lettering.written(lettering.any_phrase(chance), font, high), ink)
        strip.paste(item, (chance.randint(-4, max(strip.width - item.width, 0)),
                           chance.randint(0, max(strip.height - item.height, 0))), item)
    picture.paste(strip, area[:2])


def draw_rulers(chance: Random, scene: Scene, skin: Skin) -> None:
    """Numbers or letters along the sides, in line with the cells."""
    ink, first = art.against(chance, skin.wall), chance.randint(0, 1)
    font = fonts.load(skin.font, max(round(skin.size[1] * skin.height * 1.35), 8))
    away, both = chance.choice([1, 1, 1, 1.3, 2]), chance.random() < 0.2
    for axis, count in enumerate((len(scene.tiles[0]), len(scene.tiles))):
        letters, far = chance.random() < 0.3, (len(scene.tiles), len(scene.tiles[0]))[axis]
        for i in range(count):
            for place in [-away, far + away - 1][:1 + both]:
                left, top, right, low = scene.box(*((place, i) if axis else (i, place)))
                ImageDraw.Draw(scene.picture).text(
                    ((left + right) / 2, (top + low) / 2),
                    chr(ord("A") + i) if letters else str(i + first), ink, font, "mm")


def draw_terminal(chance: Random, scene: Scene, skin: Skin) -> None:
    """A frame of characters, and lines of print on the board's own lattice."""
    pen, ink = ImageDraw.Draw(scene.picture), art.against(chance, skin.wall)
    font = fonts.load("DejaVuSansMono.ttf", max(round(skin.size[1] * 0.8), 8))
    columns, rows, kind = len(scene.tiles[0]), len(scene.tiles), chance.random()
    inset = chance.choice([0.5, 0.25]) if skin.size[0] > 0.8 * skin.size[1] else 0.5
    if kind < 0.35:
        pen.rectangle((*scene.box(-inset, -0.5)[:2], *scene.box(columns + inset, rows + 0.5)[:2]),
                      None, ink)
    elif kind < 0.6:
        flat, upright = chance.choice([("-", "|"), ("-", "|"), ("=", "|"), ("#", "#")])
        for x in np.arange(-inset, columns + inset + 0.1, 2 * inset):
            for y in (-0.5, rows + 0.5):
                pen.text(scene.box(x, y)[:2], flat if 0 < x < columns else "+", ink, font, "mm")
        for y in range(rows):
            for x in (-inset, columns + inset):
                pen.text(scene.box(x, y + 0.5)[:2], upright, ink, font, "mm")
    for y in (-3, -2, -1, rows, rows + 1, rows + 2):
        if chance.random() < 0.4 and (kind > 0.6 or y not in (-1, rows)):
            pen.text(
                scene.box(-chance.randint(0, 1), y + 0.5)[:2],
                f"{lettering.any_phrase(chance)} {lettering.any_phrase(chance)}", ink, font, "lm")


def set_in_window(chance: Random, skin: Skin, board: Image.Image, tiles: Rows) -> Scene:
    width, height = skin.size
    left, top, *spare = (side * chance.choice([4, 4, 4, 4, 9]) for side in skin.size * 2)
    right, low = left + board.width, top + board.height
    size = (right + spare[0], low + spare[1])
    picture = blotches(chance, size) if chance.random() < 0.15 else \
        Image.new("RGB", size, art.any_colour(chance))
    margins = [round(height * chance.choice([0, 0.1, 0.3, 0.6, 1, 2, 4, 9])) for _ in range(2)]
    window = (max(left - margins[0], 0), max(top - chance.randint(1, 4) * height, 0),
              right + margins[0] + chance.choice([0, 0, 0, 8 * width]), low + margins[1])
    if chance.random() < 0.92:
        picture.paste(skin.wall, window)
    gap = round(height * chance.choice([0, 0, 0.1, 0.3, 0.5, 0.8, 1.2]))
    strips = [(0.75, (window[0], window[1], window[2], top - gap)),
              (0.3, (window[0], low + gap, window[2],
                     low + gap + round(height * chance.uniform(0.7, 3)))),
              (0.15, (right + gap, top, size[0], low)), (0.07, (0, top, left - gap, low))]
    has_rulers = chance.random() < (0.35 if skin.family == "terminal" else 0.03)
    is_terminal = skin.family == "terminal" and not has_rulers and chance.random() < 0.8
    if is_terminal or has_rulers:
        picture.paste(skin.wall, (0, 0, *size))
    for share, area in strips:
        if chance.random() < share and not has_rulers and not is_terminal:
            draw_widgets(chance, picture, area, skin)
    if not is_terminal:
        draw_frame(chance, picture, (left, top, right, low), skin)
    picture.paste(board, (left, top))
    scene = Scene(picture, (left, top), skin.size, tiles)
    if has_rulers:
        draw_rulers(chance, scene, skin)
    if is_terminal:
        draw_terminal(chance, scene, skin)
    return scene


def cover(chance: Random, scene: Scene) -> None:
    """A cell is hidden once a tenth of its middle is."""
    columns, rows = len(scene.tiles[0]), len(scene.tiles)
    thing = covers.any_cover(chance, round(scene.pitch[1]))
    x, y = scene.box(chance.uniform(0, columns), chance.uniform(0, rows))[:2]
    place = (round(x - thing.width / 2), round(y - thing.height / 2))
    scene.picture.paste(thing, place, thing)
    mask = Image.new("L", scene.picture.size)
    mask.paste(thing.getchannel("A"), place)
    fifths = np.asarray(mask.resize((5 * columns, 5 * rows), Image.BOX,
                                    (*scene.origin, *scene.box(columns, rows)[:2])))
    hidden = fifths.reshape(rows, 5, columns, 5)[:, 1:4, :, 1:4].mean((1, 3)) > 25
    scene.tiles = np.where(hidden, HIDDEN, scene.tiles).tolist()


def crop(chance: Random, scene: Scene) -> None:
    """Each side is kept, trimmed close, cut through the board, or scrolled out of its window."""
    counts, limits = (len(scene.tiles[0]), len(scene.tiles)), [0, 0, *scene.picture.size]
    cuts = chance.choice([0, 0, 0.3, 0.6])
    closely = chance.choice([0, 0.5, 1])
    tiles = np.array(scene.tiles)
    for side in range(4):
        axis, is_far = side % 2, side >= 2
        if chance.random() < cuts and counts[axis] > 6:
            depth = chance.randint(1, counts[axis] // 3) - chance.choice([
                0, 0.1, 0.9, chance.random(), chance.random()])
        elif chance.random() < closely:
            depth = -chance.choice([0, 0.05, 0.1, 0.2, 0.35, 0.5, 1, chance.random() * 2])
        else:
            continue
        edge = round(scene.origin[axis] + scene.pitch[axis] *
                     (counts[axis] - depth if is_far else depth))
        lost = max(int(np.ceil(depth - 0.13)), 0)
        lines = tiles.T if axis == 0 else tiles
        if lost:  # nothing tells of the lines beyond the first that is lost
            gone = lines[counts[axis] - lost:] if is_far else lines[lost - 1::-1]
            gone[0], gone[1:] = np.where(gone[0] == OUTSIDE, OUTSIDE, HIDDEN), OUTSIDE
        if depth > 0 and 0.15 < depth % 1 < 0.8 and chance.random() < 0.3:
            beyond = [0, 0, *scene.picture.size]
            beyond[(side + 2) % 4] = edge
            scene.picture.paste(art.any_colour(chance, grey_share=0.8), beyond)
        else:
            limits[side] = edge
    scene.picture, scene.tiles = scene.picture.crop(limits), tiles.tolist()
    scene.origin = (scene.origin[0] - limits[0], scene.origin[1] - limits[1])


def spoil(chance: Random, picture: Image.Image, scale: float = 1) -> Image.Image:
    """As a screenshot fares on its way to a forum."""
    if scale != 1:
        picture = picture.resize([max(round(side * scale), 1) for side in picture.size],
                                 chance.choice([Image.BILINEAR, Image.BICUBIC, Image.LANCZOS]))
    if chance.random() < 0.1:
        gamma = 1.8 ** chance.uniform(-1, 1)
        picture = picture.point([round(255 * (level / 255) ** gamma) for level in range(256)] * 3)
    if chance.random() < 0.3:
        file = io.BytesIO()
        picture.save(file, "JPEG", quality=chance.randint(45, 95))
        picture = Image.open(file).convert("RGB")
    return picture


def spoil_scene(chance: Random, scene: Scene) -> Scene:
    least = min(12 / scene.pitch[1], 1)
    scale = max(chance.uniform(0.6, 1.3), least) if chance.random() < 0.35 else 1
    picture = spoil(chance, scene.picture, scale)
    across, down = picture.width / scene.picture.width, picture.height / scene.picture.height
    return Scene(picture, (scene.origin[0] * across, scene.origin[1] * down),
                 (scene.pitch[0] * across, scene.pitch[1] * down), scene.tiles)


def disguise_one(chance: Random, board: Image.Image, skin: Skin, tiles: Rows) -> None:
    """A cell that is held down looks like a 0, and an icon may stand in a number's place."""
    x, y = chance.randrange(len(tiles[0])), chance.randrange(len(tiles))
    place = (x * skin.size[0], y * skin.size[1])
    if tiles[y][x] == COVERED and 0 in skin.plain and skin.closed.bevel:
        board.paste(skin.tiles[0], place)
    elif tiles[y][x] < COVERED and chance.random() < 0.5:
        icon = fonts.emoji(chance.choice(art.ODD_EMOJI))
        board.paste(skin.put(skin.open.draw(skin.canvas), icon, 0.8).resize(skin.size), place)
        tiles[y][x] = HIDDEN


def game_scene(chance: Random, skin: Skin) -> Scene:
    columns = chance.choice([4, 6, 8, 8, 9, 9, 10, 10, 12, 16, 16, 20])
    tiles = play(chance, columns, min(max(columns + chance.randint(-4, 2), 4), 14))
    is_featureless = max(high - low for low, high in skin.tiles[COVERED].getextrema()) < 6 \
        and skin.family != "chequered"
    while is_featureless and sum(tile < COVERED for row in tiles for tile in row) < 6:
        tiles = play(chance, columns, len(tiles))
    board = draw_board(chance, skin, tiles, set() if chance.random() < 0.07 else None)
    if chance.random() < 0.15:
        disguise_one(chance, board, skin, tiles)
    scene = set_in_window(chance, skin, board, tiles)
    for _ in range(chance.choice([0, 0, 0, 0, 0, 1, 1, 2])):
        cover(chance, scene)
    crop(chance, scene)
    return spoil_scene(chance, scene)


def decoy_scene(chance: Random, skin: Skin) -> Scene:
    """Graph paper, a table, a calendar, Sudoku, chess, keys, a word game, print or a bare wall."""
    columns, rows, (width, height) = chance.randint(5, 16), chance.randint(5, 12), skin.size
    kind = chance.choice(["paper", "paper", "table", "calendar", "sudoku", "chess", "keys", "print",
                          "wall", "wall", "table", "words"])
    # Ruled paper of any other colour is just what a fresh board looks like.
    is_white = kind == "paper" or chance.random() < 0.67
    paper = art.any_colour(chance, (0.93, 1) if is_white else (0, 1), 0.8)
    board = Image.new("RGB", (columns * width + 1, rows * height + 1), paper)
    pen, ink = ImageDraw.Draw(board), art.against(chance, paper, 90)
    line, dark = art.blend(paper, ink, chance.uniform(0.1, 1)), art.against(chance, paper, 30)
    font, filled = fonts.load(skin.font, max(round(height * 0.6), 8)), chance.uniform(0.1, 0.9)
    marks = [art.any_colour(chance, (0.2, 0.6)) for _ in range(3)]
    for cell in range(columns * rows):
        x, y = cell % columns * width, cell // columns * height
        shaded = kind == "chess" and (cell % columns + cell // columns) % 2
        if kind == "words":
            is_guessed = cell // columns < filled * rows
            board.paste(skin.closed.draw(skin.size, chance.choice(marks)) if is_guessed
                        else skin.open.draw(skin.size), (x, y))
            pen.text((x + width / 2, y + height / 2), chance.choice(ascii_uppercase) * is_guessed,
                     art.against(chance, marks[0], 60, WHITE), font, "mm")
            continue
        if kind in ("keys", "calendar") and filled < 0.6:
            board.paste(skin.closed.draw(skin.size), (x, y))
        elif kind != "print":
            pen.rectangle((x, y, x + width, y + height), dark if shaded else None,
                          None if kind == "chess" else line)
        text = {
            "calendar": str(cell % 31 + 1), "sudoku": str(chance.randint(1,
                                                                         9)), "paper": "", "wall":
            "", "keys": chance.choice(lettering.ALPHABET).upper(), "chess": chance.choice("♜♞♟♔♕♙"),
            "table": chance.choice([str(chance.randrange(200)),
                                    lettering.any_word(chance)]), "print":
            lettering.any_word(chance)[:3]}[kind]
        if text and (kind in ("calendar", "keys") or chance.random() < filled):
            pen.text((x + width / 2, y + height / 2), text, ink,
                     fonts.load("DejaVuSans.ttf", height) if kind == "chess" else font, "mm")
    if kind == "wall":
        board = Image.blend(Image.new("RGB", board.size, paper), blotches(chance, board.size),
                            chance.choice([0, 0.03, 0.2, 1]))
    skin.wall = chance.choice([paper, skin.wall])
    scene = set_in_window(chance, skin, ImageOps.crop(board, (0, 0, 1, 1)),
                          [[OUTSIDE] * columns for _ in range(rows)])
    crop(chance, scene)
    scene.tiles = [[OUTSIDE] * columns for _ in range(rows)]
    return spoil_scene(chance, scene)
