"""Colours, and the things that are drawn on cells: each comes as an RGBA picture."""

import colorsys
import math
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from train import fonts

Colour = tuple[int, int, int]
BLACK, WHITE, RED = (0, 0, 0), (255, 255, 255), (240, 10, 10)
SYMBOLA, AWESOME, MATERIAL = ("Symbola_hint.ttf", "FontAwesome.otf",
                              "materialdesignicons-webfont.ttf")
FLAG_ICONS = [(SYMBOLA, "⚑"), (SYMBOLA, "⚐"), (SYMBOLA, "🚩"), (AWESOME, "\uf024"),
              (AWESOME, "\uf11d"), (MATERIAL, "\uf23b"), (MATERIAL, "\uf23d"), (MATERIAL, "\uf23f"),
              (MATERIAL, "\uf240"), ("DejaVuSans.ttf", "⚑")]
MINE_ICONS = [(SYMBOLA, "💣"), (AWESOME, "\uf1e2"), (SYMBOLA, "☠"), (SYMBOLA, "✹"), (SYMBOLA, "✱"),
              (SYMBOLA, "☀"), (MATERIAL, "\uf43c"), (AWESOME, "\uf069"), (AWESOME, "\uf013")]
CLOCK_ICONS = [(MATERIAL, code) for code in "\uf020\uf06b\uf150\uf51b\uf51f"] + [
    (AWESOME, "\uf017"), (SYMBOLA, "⏱"), (SYMBOLA, "⌛")]
ODD_EMOJI = "🐣🐱🌱🌳🍀⭐🚀🎁🙂😎😵🔒📦🌸🍩💎🐟🏆🔄💡❤🧱🌊🐧"
SIDE = 64


def any_colour(chance: Random, light: tuple[float, float] = (0.03, 1),
               grey_share: float = 0.45) -> Colour:
    saturation = chance.uniform(0, 0.08) if chance.random() < grey_share else chance.random()
    red, green, blue = colorsys.hls_to_rgb(chance.random(), chance.uniform(*light), saturation)
    return round(255 * red), round(255 * green), round(255 * blue)


def blend(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second))
    return red, green, blue


def shade(colour: Colour, amount: float) -> Colour:
    return blend(colour, WHITE if amount > 0 else BLACK, abs(amount))


def jitter(chance: Random, colour: Colour, levels: int) -> Colour:
    red, green, blue = (min(max(c + chance.randint(-levels, levels), 0), 255) for c in colour)
    return red, green, blue


def contrast(first: Colour, second: Colour) -> float:
    """Mostly of brightness, since JPEG keeps little of thin colour."""
    red, green, blue = (a - b for a, b in zip(first, second))
    return abs(0.3 * red + 0.59 * green + 0.11 * blue) + 0.2 * max(abs(red), abs(green), abs(blue))


def against(chance: Random, ground: Colour, least: float = 60,
            wanted: Colour | None = None) -> Colour:
    colour = wanted or any_colour(chance)
    while contrast(colour, ground) < least:
        colour = any_colour(chance)
    return colour


def inked(mask: Image.Image, colour: Colour) -> Image.Image:
    picture = Image.new("RGBA", mask.size, colour)
    picture.putalpha(mask)
    return picture


def outlined(picture: Image.Image, colour: Colour, width: int, shift: int = 0) -> Image.Image:
    picture = ImageOps.expand(picture, width + shift, (0, 0, 0, 0))
    blurred = picture.getchannel("A").filter(ImageFilter.BoxBlur(width))
    halo = blurred.point(lambda alpha: min(8 * alpha, 255))
    return Image.alpha_composite(inked(ImageChops.offset(halo, shift), colour), picture)


def fit(picture: Image.Image, size: tuple[int, int]) -> Image.Image:
    scale = min(size[0] / picture.width, size[1] / picture.height)
    return picture.resize((max(round(picture.width * scale), 1),
                           max(round(picture.height * scale), 1)), Image.BILINEAR)


def drawn_flag(chance: Random, cloth: Colour, pole: Colour) -> Image.Image:
    picture = Image.new("RGBA", (SIDE + 30, SIDE + 8))
    pen = ImageDraw.Draw(picture)
    x, thick, reach, drop = 28, chance.randint(2, 8), chance.randint(22, 54), chance.randint(24, 44)
    pen.rectangle((x, 3, x + thick, SIDE), pole)
    start = x + chance.choice([0, thick])
    tip = chance.choice([drop // 2, drop // 2, drop // 2, drop, drop // 3])
    if chance.random() < 0.65:
        points = [(start, 0), (start + reach, tip), (start, drop)]
    else:
        wave, notch = chance.randint(0, 5), chance.choice([0, 0, 12])
        points = [(start, 2), (start + reach // 2, wave), (start + reach, 2 * wave),
                  (start + reach - notch, drop // 2), (start + reach, drop + wave),
                  (start + reach // 2, drop - wave), (start, drop)]
    pen.polygon(points, cloth, pole if chance.random() < 0.2 else None, 2)
    if chance.random() < 0.6:
        half, high = chance.randint(8, 27), chance.randint(4, 20)
        base = chance.choice([pole, pole, BLACK])
        pen.rectangle((x - half, SIDE - high // 2, x + thick + half, SIDE), base)
        pen.rectangle((x - half // 2, SIDE - high, x + thick + half // 2, SIDE), base)
    if chance.random() < 0.2:
        picture = picture.rotate(chance.uniform(-25, 25), Image.BILINEAR, expand=True)
    picture = picture.crop(picture.getbbox())
    return ImageOps.mirror(picture) if chance.random() < 0.45 else picture


def flag(chance: Random, ground: Colour) -> Image.Image:
    cloth = against(chance, ground, 45, jitter(chance, RED, 40) if chance.random() < 0.7 else None)
    kind = chance.random()
    if kind < 0.65:
        pole = chance.choice([BLACK, BLACK, cloth, WHITE, any_colour(chance)])
        return drawn_flag(chance, cloth, pole)
    if kind < 0.88:
        return inked(fonts.glyph(*chance.choice(FLAG_ICONS)), cloth)
    return fonts.emoji(chance.choice("🚩🚩🚩🚩🏴🏁⛳📍"))


def drawn_mine(chance: Random, colour: Colour) -> Image.Image:
    picture = Image.new("RGBA", (SIDE, SIDE))
    pen = ImageDraw.Draw(picture)
    middle, radius = SIDE // 2, chance.randint(15, 29)
    spikes = chance.choice([0, 0, 4, 8, 8, 8, 12])
    thick, short = chance.randint(2, 8), chance.choice([0.85, 1])
    for i in range(spikes):
        angle, reach = 2 * math.pi * i / spikes, middle * (short if i % 2 else 1)
        pen.line((middle, middle, middle + reach * math.cos(angle),
                  middle + reach * math.sin(angle)), colour, thick)
    if not spikes and chance.random() < 0.6:
        pen.line((middle, middle, SIDE - 10, 8), colour, thick)
        pen.ellipse((SIDE - 16, 0, SIDE - 2, 14), chance.choice([RED, (255, 190, 0)]))
    body = chance.choice([colour, colour, shade(colour, chance.uniform(0, 0.6))])
    pen.ellipse((middle - radius, middle - radius, middle + radius, middle + radius), body, colour,
                3)
    if chance.random() < 0.75:
        glint = Image.new("L", picture.size)
        x, y = (middle + radius * chance.uniform(-0.5, 0.15) for _ in range(2))
        wide, high = (chance.uniform(2, 8) for _ in range(2))
        ImageDraw.Draw(glint).ellipse((x - wide, y - high, x + wide, y + high),
                                      chance.randint(120, 255))
        picture.paste(chance.choice([WHITE, WHITE, WHITE, RED]),
                      mask=glint.filter(ImageFilter.BoxBlur(chance.choice([0, 1, 3]))))
    picture = picture.crop(picture.getbbox())
    return ImageOps.mirror(picture) if chance.random() < 0.3 else picture


def mine(chance: Random, ground: Colour) -> Image.Image:
    colour = against(chance, ground, 50, shade(BLACK, chance.uniform(0, 0.3))
                     if chance.random() < 0.75 else None)
    kind = chance.random()
    if kind < 0.62:
        return drawn_mine(chance, colour)
    if kind < 0.85:
        return inked(fonts.glyph(*chance.choice(MINE_ICONS)), colour)
    return fonts.emoji(chance.choice("💣💣💣💣💥💀"))


def pips(chance: Random, number: int) -> Image.Image:
    """As on a die."""
    places = ["4", chance.choice(["35", "26"]), chance.choice(["168", "246"]),
              "0268", "02468", "023568", "0234568", "01235678"][number - 1]
    mask = Image.new("L", (SIDE, SIDE))
    for place in map(int, places):
        x, y = 2 + place % 3 * 21, 2 + place // 3 * 21
        ImageDraw.Draw(mask).ellipse((x, y, x + 18, y + 18), 255)
    return mask


def face(chance: Random) -> Image.Image:
    """The button that starts a new game."""
    picture = Image.new("RGBA", (SIDE, SIDE))
    pen = ImageDraw.Draw(picture)
    pen.ellipse((0, 0, SIDE - 1, SIDE - 1), (255, 255, 0), BLACK, 4)
    for x in (18, 38):
        pen.rectangle((x, 20, x + 7, 27), BLACK)
    pen.arc(*chance.choice([((14, 16, 50, 52), 30, 150), ((16, 40, 48, 70), 210, 330),
                            ((24, 36, 40, 52), 0, 360)]), BLACK, 4)
    return picture


def crossed(chance: Random, picture: Image.Image) -> Image.Image:
    picture = ImageOps.pad(picture, (SIDE, SIDE))
    colour, width = chance.choice([RED, RED, RED, BLACK]), chance.randint(5, 10)
    ImageDraw.Draw(picture).line((3, 3, SIDE - 3, SIDE - 3), colour, width)
    ImageDraw.Draw(picture).line((3, SIDE - 3, SIDE - 3, 3), colour, width)
    return picture


def pointer(chance: Random) -> Image.Image:
    fill, rim = chance.choice([(WHITE, BLACK), (BLACK, WHITE)])
    if chance.random() < 0.3:
        return outlined(inked(fonts.glyph(MATERIAL, "\uf1b7"), fill), rim, 3)
    mask = Image.new("L", (42, SIDE))
    ImageDraw.Draw(mask).polygon([(0, 0), (41, 41), (24, 41), (33, 60), (24, 63), (15, 44),
                                  (0, 56)], 255)
    return outlined(inked(mask, fill), rim, 3)
