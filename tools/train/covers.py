"""What lies over a board: pointers, tooltips, dialogs, scribbles, and our own overlay."""

from random import Random

from PIL import Image, ImageDraw

from train import art, fonts, lettering
from train.art import BLACK, RED, WHITE

Box = tuple[int, int, int, int]
# As in src/render/paint.h.
INK, SAFE, MINED, WRONG, GUESS, PROOF = ((20, 24, 31), (31, 182, 85), (229, 52, 58),
                                         (255, 61, 208), (22, 104, 240), (255, 194, 26))
RISKS = [(196, 245, 192), (255, 233, 138), (255, 133, 119), (213, 226, 242), (241, 236, 255)]


def panel(chance: Random, size: tuple[int, int], text_height: int) -> Image.Image:
    ground = chance.choice([WHITE, (255, 255, 225), (40, 40, 40), (238, 238, 238),
                            art.any_colour(chance)])
    picture = Image.new("RGBA", size)
    ImageDraw.Draw(picture).rounded_rectangle(
        (0, 0, size[0] - 1, size[1] - 1), chance.choice([0, 0, 5]),
        (*ground, chance.choice([255, 255, 255, 225])), chance.choice([None, BLACK, (128,) * 3]))
    ink, font = art.against(chance, ground, 90), fonts.choose(chance, 0)
    for y in range(2, size[1] - text_height, text_height * chance.randint(2, 4)):
        if chance.random() < 0.8:
            ImageDraw.Draw(picture).text((chance.randint(3, size[0] // 3 + 3), y),
                                         lettering.any_phrase(chance), ink,
                                         fonts.load(font, text_height))
    return picture


def scribble(chance: Random, pitch: int) -> Image.Image:
    size = [round(pitch * chance.uniform(1, 5)) for _ in range(2)]
    picture = Image.new("RGBA", size)
    colour = chance.choice([RED, RED, BLACK, (0, 200, 0), (0, 80, 255), (255, 220, 0)])
    width = max(round(pitch * chance.uniform(0.06, 0.3)), 2)
    if chance.random() < 0.35:
        ImageDraw.Draw(picture).ellipse((0, 0, size[0] - 1, size[1] - 1), None, colour, width)
    else:
        points = [(chance.randrange(size[0]), chance.randrange(size[1]))
                  for _ in range(chance.randint(2, 7))]
        ImageDraw.Draw(picture).line(points, colour, width, "curve")
    return picture


def any_cover(chance: Random, pitch: int) -> Image.Image:
    kind, text_height = chance.random(), max(round(pitch * chance.uniform(0.35, 0.8)), 9)
    if kind < 0.25:
        side = round(pitch * chance.uniform(0.6, 1.6))
        return art.fit(art.pointer(chance), (side, side))
    if kind < 0.45:
        return panel(chance, (round(pitch * chance.uniform(1.5, 6)), 2 * text_height), text_height)
    if kind < 0.6:
        return panel(chance, (round(pitch * chance.uniform(3, 12)),
                              round(pitch * chance.uniform(2, 6))), text_height)
    if kind < 0.7:
        return Image.new("RGBA", [round(pitch * chance.uniform(0.7, 4)) for _ in range(2)],
                         art.any_colour(chance))
    if kind < 0.78:
        mask = lettering.written(chance.choice(["GAME OVER", "You win!", "You lost", "Click"]),
                                 fonts.choose(chance, 0), round(pitch * chance.uniform(0.7, 2)))
        return art.inked(mask, chance.choice([RED, WHITE, BLACK, art.any_colour(chance)]))
    return scribble(chance, pitch)


def advice(chance: Random, is_flagged: bool) -> Image.Image:
    """One of the overlay's marks on a covered cell."""
    mark = Image.new("RGBA", (64, 64))
    pen, kind = ImageDraw.Draw(mark), chance.random()
    if is_flagged and kind < 0.85:
        pen.regular_polygon((54, 10, 13), 4, 45, MINED, INK)
    elif is_flagged:
        for line in ((13, 13, 51, 51), (13, 51, 51, 13)):
            pen.line(line, INK, 11)
            pen.line(line, WRONG, 7)
    elif kind < 0.25:
        pen.rectangle((2, 2, 61, 61), (*SAFE, 56))
        pen.ellipse((8, 8, 56, 56), WHITE, INK, 2)
        pen.ellipse((12, 12, 52, 52), SAFE)
        pen.line((22, 33, 29, 40, 42, 25), WHITE, 6)
    elif kind < 0.5:
        pen.regular_polygon((32, 32, chance.randint(18, 22)), 4, 45, MINED, INK)
        pen.ellipse((28, 28, 36, 36), WHITE)
    else:
        is_guess, has_sign = kind > 0.9, chance.random() < 0.5
        box = (0, 0, 63, 63) if is_guess else (4, 12, 60, 52) if has_sign else (4, 8, 60, 56)
        pen.rounded_rectangle(box, 9, GUESS if is_guess else chance.choice(RISKS),
                              WHITE if is_guess else INK, 3)
        text = chance.choice([str(chance.randint(1, 99)) + "%" * has_sign] * 6
                             + [str(chance.randint(1, 9)), chance.choice("ABCDE")])
        pen.text((32, 32), text, WHITE if is_guess else INK,
                 fonts.load("DejaVuSans-Bold.ttf", 21 if "%" in text else 34), "mm")
    return mark


def frame(chance: Random) -> Image.Image:
    """Round a cell: a proof's outline, or a keyboard's cursor."""
    mark = Image.new("RGBA", (64, 64))
    ImageDraw.Draw(mark).rounded_rectangle((1, 1, 62, 62), chance.choice([0, 10]), None,
                                           chance.choice([PROOF, art.any_colour(chance)]),
                                           chance.randint(3, 7))
    return mark
