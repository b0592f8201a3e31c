"""Lines of print as they stand beside a board: counters, clocks, labels and icons."""

from random import Random

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageOps

from train import art, fonts
from train.art import BLACK, Colour

# As in src/vision/counter/print.h. The capitals are icons: a flag, a mine and a clock.
ALPHABET = "0123456789abcdefghijklmnopqrstuvwxyz:/-. FMC"
WORDS = """mines mine bombs bomb flags flag left remaining marked flagged time timer seconds sec s
    score best level easy medium hard beginner intermediate expert custom game help new restart
    options width height moves clicks cells found of total to go uxb size count elapsed used placed
    minen minas temps zeit tiempo rows columns reset pause over win minesweeper number""".split()
HEIGHT = 16
BUTTON_ICONS = \
    "\uf096\uf096\uf00d\uf068\uf04c\uf021\uf0c9\uf028\uf1e0\uf060\uf0d7\uf1eb\uf240\uf004"
SEGMENTS = {"0": "abcdef", "1": "bc", "2": "abged", "3": "abgcd", "4": "fgbc", "5": "afgcd",
            "6": "afgecd", "7": "abc", "8": "abcdefg", "9": "abcdfg", "-": "g", " ": ""}


def any_number(chance: Random) -> str:
    value, kind = chance.randrange(10 ** chance.choice([1, 2, 2, 2, 3])), chance.random()
    if kind < 0.15:
        return f"{value:03}"
    if kind < 0.35:
        return f"{value}{chance.choice(['/', '/', ' / '])}{chance.randrange(5, 200)}"
    if kind < 0.5:
        return f"{chance.randrange(12):0{chance.randint(1, 2)}}:{chance.randrange(60):02}"
    return f"{value}.{chance.randrange(100)}" if kind < 0.55 else f"-{value}" if kind < 0.58 \
        else str(value)


def any_word(chance: Random) -> str:
    word = chance.choice(WORDS[:12] if chance.random() < 0.4 else WORDS) if chance.random() < 0.8 \
        else "".join(chance.choices(ALPHABET[10:36], k=chance.randint(1, 7)))
    return chance.choice([word, word.title(), word.title(), word.upper()])


def any_phrase(chance: Random) -> str:
    word, number = any_word(chance), any_number(chance)
    return chance.choice([number, number, number, f"{word}: {number}", f"{word}: {number}",
                          f"{word}:{number}", f"{word} {number}", f"{number} {word}", word,
                          f"{word} {any_word(chance)}", f"{word} {any_word(chance)}: {number}"])


def written(text: str, font: str, size: int) -> Image.Image:
    face = fonts.load(font, size)
    left, top, right, low = face.getbbox(text)
    mask = Image.new("L", (max(right - left, 1), max(low - top, 1)))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, face)
    return mask.crop(mask.getbbox())


def styled(chance: Random, mask: Image.Image, ground: Colour, ink: Colour) -> Image.Image:
    """Print as games dress it: stretched, slanted, or with a shadow."""
    if chance.random() < 0.25:
        mask = mask.resize((round(mask.width * chance.uniform(0.75, 1.5)), mask.height),
                           Image.BILINEAR)
    if chance.random() < 0.06:
        lean = round(mask.height * chance.uniform(0.1, 0.25))
        mask = mask.transform((mask.width + lean, mask.height), Image.AFFINE,
                              (1, lean / mask.height, -lean, 0, 1, 0), Image.BILINEAR)
    drop = max(round(mask.height * chance.uniform(0.04, 0.14)), 1) * (chance.random() < 0.15)
    line = Image.new("RGB", (mask.width + drop, mask.height + drop), ground)
    if drop:
        line.paste(art.against(chance, ink, 60, art.shade(ground, -0.7)), (drop, drop), mask)
    line.paste(ink, (0, 0), mask)
    return line


def seven_segments(chance: Random, text: str, lit: Colour, ground: Colour) -> Image.Image:
    wide, thick, gap = chance.randint(18, 27), chance.randint(3, 7), chance.uniform(0, 1.6)
    step, tall, half = wide + chance.randint(3, 9), 44, thick / 2
    unlit = art.blend(ground, lit, chance.choice([0, 0, chance.uniform(0.1, 0.36)]))
    left, right, top, middle, low = half, wide - half, half, tall / 2, tall - half
    ends = {"a": (left, top, right, top), "g": (left, middle, right, middle),
            "d": (left, low, right, low), "f": (left, top, left, middle),
            "b": (right, top, right, middle), "e": (left, middle, left, low),
            "c": (right, middle, right, low)}
    picture = Image.new("RGB", (step * (len(text) - 1) + wide + 1, tall + 1), ground)
    if chance.random() < 0.1:
        unlit = art.blend(ground, lit, chance.uniform(0.3, 0.45))
    for i, digit in enumerate(text):
        for name, (x, y, far_x, far_y) in ends.items():
            across, down = (1, 0) if y == far_y else (0, 1)
            length = far_x - x + far_y - y
            outline = [(gap, 0), (gap + half, -half), (length - gap - half, -half),
                       (length - gap, 0), (length - gap - half, half), (gap + half, half)]
            ImageDraw.Draw(picture).polygon(
                [(i * step + x + along * across + aside * down, y + along * down + aside * across)
                 for along, aside in outline], lit if name in SEGMENTS[digit] else unlit)
    if chance.random() < 0.3:  # as pixel art, where unlit segments are dotted
        picture = picture.reduce(2)
        dots = Image.fromarray((np.indices(picture.size[::-1]).sum(0) % 2 * 255).astype(np.uint8))
        is_lit = ImageChops.difference(picture, Image.new("RGB", picture.size, lit)).convert("L")
        picture.paste(ground, mask=ImageChops.darker(dots, is_lit.point(lambda v: 255 * (v > 25))))
    return picture


def display(chance: Random, height: int) -> tuple[Image.Image, str, Colour]:
    """An LED counter, its text and its ground."""
    value = chance.choice([chance.randrange(1000), chance.randrange(100), -chance.randrange(20)])
    text = chance.choice([f"{value:03}"] * 5 +
                         [f"{value:3}", f"{value:3}", f"{value:04}", f"{value:02}"])
    ground = chance.choice([BLACK, BLACK, BLACK, (50, 0, 0), art.any_colour(chance)])
    lit = art.against(chance, ground, 70, chance.choice([art.RED] * 4 + [None]))
    if chance.random() < 0.7:
        picture = seven_segments(chance, text, lit, ground)
    else:
        mask = written(text.strip(), chance.choice(fonts.segmented()), 40)
        picture = ImageOps.colorize(mask, ground, lit)
    width = round(picture.width * height / picture.height * chance.uniform(0.8, 1.2))
    return picture.resize((max(width, 2), height), Image.BILINEAR), text.strip(), ground


def icon(chance: Random, ground: Colour, ink: Colour) -> tuple[Image.Image, str]:
    kind = chance.choice("FFMMCC  ")
    if kind == "C":
        return fonts.emoji(chance.choice("⏰⏱🕐⌛")) if chance.random() < 0.3 else \
            art.inked(fonts.glyph(*chance.choice(art.CLOCK_ICONS)), ink), kind
    if kind == " ":
        return chance.choice([art.face(chance),
                              fonts.emoji(chance.choice(art.ODD_EMOJI + "🙂😀😮"))]), ""
    return (art.flag if kind == "F" else art.mine)(chance, ground), kind


def scrap_or_panel(chance: Random, picture: Image.Image, box: tuple[int, int, int,
                                                                    int]) -> Image.Image:
    """What else the reader cuts out: a part of a glyph, or a panel whose print is far smaller."""
    high = box[3] - box[1]
    if high >= 12 and chance.random() < 0.5:
        tall = high * chance.uniform(0.3, 0.7)
        x, y = chance.uniform(box[0], box[2]), box[1] + chance.uniform(-0.1, 1.1) * (high - tall)
        return picture.crop((round(x - 2 * tall), round(y), round(x + 2 * tall), round(y + tall)))
    spare = round(high * chance.uniform(0.8, 1))
    return picture.crop((0, box[1] - spare, picture.width, box[3] + spare))


def any_line(chance: Random) -> tuple[Image.Image, str]:
    """A line as the reader cuts it out: a quarter of its height above and below, and more to the
    sides, where an icon may stand."""
    wall = art.any_colour(chance, chance.choice([(0.7, 1), (0, 0.25), (0, 1)]), 0.6)
    ink, ground = art.against(chance, wall, 60), wall
    if chance.random() < 0.25:
        line, text, ground = display(chance, chance.randint(12, 40))
    else:
        text = any_phrase(chance)
        ground = wall if chance.random() < 0.8 else art.against(chance, ink)
        mask = written(text, fonts.choose(chance), round(10 * 3.5 ** chance.random()))
        line = styled(chance, mask, ground, ink)
    high = max(line.height, 6)
    picture = Image.new("RGB", (line.width + 5 * high, 3 * high), wall)
    left, right, pad = 5 * high // 2, 5 * high // 2 + line.width, round(high *
                                                                        chance.uniform(0.05, 0.6))
    if ground != wall or chance.random() < 0.1:
        spare = chance.choice([0, 0, high])
        pad = max(round(pad * chance.choice([0.3, 1])), 1)
        ImageDraw.Draw(picture).rectangle(
            (left - pad - spare, high - pad, right + pad, 2 * high + pad), ground,
            chance.choice([None, art.any_colour(chance)]))
    picture.paste(line, (left, high))
    text, kind = text.lower(), chance.random()
    if kind < 0.4:
        side = round(high * chance.uniform(0.9, 1.7))
        drawing, name = icon(chance, wall, ink)
        drawing, gap = art.fit(drawing, (side, side)), round(high * chance.uniform(0.15, 0.8))
        picture.paste(drawing, (left - gap - drawing.width if kind < 0.3 else right + gap,
                                (3 * high - drawing.height) // 2), drawing)
        text = name + text if kind < 0.3 else text + name
    elif kind < 0.5:  # a scrap of the row above or below
        picture.paste(line, (chance.randint(0, 3 * high), round(high * chance.choice([-0.2, 2.2]))))
    elif kind < 0.6:  # no print at all
        picture.paste(wall, (0, 0, *picture.size))
        drawing, text = icon(chance, wall, ink) if kind < 0.56 else \
            (art.inked(fonts.glyph(art.AWESOME, chance.choice(BUTTON_ICONS)), ink), "")
        drawing = art.fit(drawing, (2 * high, high))
        picture.paste(drawing, (left, high), drawing)
        right = left + drawing.width
    if chance.random() < 0.14:
        return scrap_or_panel(chance, picture, (left, high, right, 2 * high)), ""
    above, below = (round(high * chance.uniform(0.05, 0.45)) for _ in range(2))
    return picture.crop((left - round(2.2 * high), high - above, right + round(2.2 * high),
                         2 * high + below)), text
