"""A made-up look for each tile."""

from dataclasses import dataclass
from random import Random

from PIL import Image, ImageChops, ImageDraw

from train import art, fonts, lettering
from train.art import BLACK, RED, WHITE, Colour

# 0 to 8 are the numbers.
COVERED, FLAG, QUESTION, MINE, EXPLODED, WRONG_FLAG = range(9, 15)
CLASSIC_DIGITS = [(0, 0, 255), (0, 128, 0), (255, 0, 0), (0, 0, 128), (128, 0, 0), (0, 128, 128),
                  (0, 0, 0), (128, 128, 128)]
TERMINAL_COLOURS = [BLACK, WHITE, (0, 0, 238), (0, 205, 0), (205, 0, 0), (205, 205, 0),
                    (205, 0, 205), (0, 205, 205)]
FAMILIES = {"classic": 24, "lined": 18, "gapped": 17, "chequered": 7, "glossy": 10, "terminal": 13,
            "emoji": 6, "merged": 3, "textured": 4}


@dataclass
class Face:
    """A cell with nothing on it. Lengths are shares of its side."""
    colour: Colour
    between: Colour
    gap: float = 0
    round: float = 0
    bevel: float = 0
    relief: float = 0  # negative for a sunken cell
    line: float = 0
    line_colour: Colour = BLACK
    all_round: bool = False
    dotted: bool = False
    gloss: float = 0
    grain: Image.Image | None = None

    def draw(self, size: tuple[int, int], colour: Colour | None = None) -> Image.Image:
        colour, (width, height), side = colour or self.colour, size, min(size)
        gap = round(self.gap * side)
        inner = (width - gap, height - gap)
        face = Image.new("RGB", inner, colour)
        if self.gloss:
            face.paste(art.shade(colour, self.gloss), mask=Image.linear_gradient("L").resize(inner))
        if self.grain:
            face = ImageChops.add(face, self.grain.resize(inner, Image.NEAREST), offset=-128)
        self.draw_edges(face, colour, side)
        if not gap and not self.round:
            return face
        tile, mask = Image.new("RGB", size, self.between), Image.new("L", inner)
        box = (0, 0, inner[0] - 1, inner[1] - 1)
        radius = min(self.round * side, min(inner) // 2 - 2)  # Pillow fails where corners meet
        ImageDraw.Draw(mask).rounded_rectangle(box, radius, 255)
        if self.round and self.line:
            ImageDraw.Draw(face).rounded_rectangle(box, radius, None, self.line_colour,
                                                   max(round(self.line * side), 1))
        tile.paste(face, (gap // 2, gap // 2), mask)
        return tile

    def draw_edges(self, face: Image.Image, colour: Colour, side: int) -> None:
        pen, right, low = ImageDraw.Draw(face), face.width - 1, face.height - 1
        for i in range(max(round(self.bevel * side), 1) if self.bevel else 0):
            pen.line((i, low - i, right - i, low - i, right - i, i),
                     art.shade(colour, -self.relief / 2))
            pen.line((i, low - i - 1, i, i, right - i - 1, i), art.shade(colour, self.relief))
        if not self.line or self.round:
            return
        thick = max(round(self.line * side), 1)
        if self.all_round:
            pen.rectangle((0, 0, right, low), None, self.line_colour, thick)
            return
        for at in range(0, max(face.size), 2 * thick if self.dotted else thick):
            pen.rectangle((at, 0, at + thick - 1, thick - 1), self.line_colour)
            pen.rectangle((0, at, thick - 1, at + thick - 1), self.line_colour)


class Skin:
    """`plain` holds the tiles that carry no glyph, and `odd` those whose glyph means nothing."""

    def __init__(self, chance: Random, size: tuple[int, int] | None = None):
        self.chance = chance
        self.family = chance.choices(list(FAMILIES), list(FAMILIES.values()))[0]
        self.size = size or self.choose_size()
        self.is_pixelled = chance.random() < (0.55 if self.family == "classic" else 0.08)
        side = chance.choice([14, 16, 16, 16, 20, 24]) if self.is_pixelled else 48
        self.canvas = (round(side * self.size[0] / min(self.size)),
                       round(side * self.size[1] / min(self.size)))
        self.wall = art.any_colour(chance, chance.choice([(0.7, 1), (0, 0.25), (0, 1)]), 0.7)
        if self.family == "terminal" and chance.random() < 0.5:
            self.wall = chance.choice([BLACK, BLACK, WHITE])
        self.closed, self.open = self.choose_faces()
        self.font = fonts.choose(chance, 0.5 if self.is_pixelled else 0.1)
        self.height = chance.triangular(0.16, 0.92, 0.55)
        self.height = max(self.height, min(7.5 / self.size[1], 0.7))
        self.shift = [chance.gauss(0, 0.035) if chance.random() < 0.93 else
                      chance.uniform(-0.4, 0.25) * (0.9 - self.height) for _ in range(2)]
        if self.family == "terminal" and chance.random() < 0.8:
            self.font, self.height = fonts.choose_fixed(chance), chance.uniform(0.52, 0.72)
        self.plain: set[int] = set()
        self.odd: set[int] = set()
        tiles = self.draw_numbers() | self.draw_marks() | self.draw_losses()
        filter_ = Image.NEAREST if self.is_pixelled and self.size[1] >= self.canvas[1] \
            and chance.random() < 0.5 else chance.choice([Image.BILINEAR, Image.HAMMING])
        self.tiles = {tile: picture.resize(self.size, filter_) for tile, picture in tiles.items()}

    def choose_size(self) -> tuple[int, int]:
        chance = self.chance
        side = round(12 * 4.5 ** chance.random())
        if self.family == "terminal":
            side = max(side, 15)
            return max(round(side * chance.choice([0.45, 0.5, 0.9, 1, 1, 1, 1.5, 1.1, 2])), 8), side
        return round(side * chance.uniform(0.85, 1.6)) if chance.random() < 0.12 else side, side

    def choose_faces(self) -> tuple[Face, Face]:
        chance, family = self.chance, self.family
        ground = art.any_colour(chance, chance.choice([(0.7, 1), (0.7, 1), (0, 0.3), (0, 1)]), 0.6)
        if family == "classic" and chance.random() < 0.6:
            ground = art.shade((192, 192, 192), chance.uniform(-0.1, 0.5))
            self.wall = chance.choice([ground, self.wall])
        if chance.random() < (0.8 if family in ("terminal", "emoji") else 0.15):
            ground = self.wall
        lid = art.against(chance, ground, 9, art.shade(ground, chance.uniform(-0.5, 0.5))
                          if chance.random() < 0.5 else None)
        between = chance.choice([self.wall, self.wall, art.any_colour(chance, grey_share=0.8)])
        closed, open_ = Face(lid, between), Face(ground, between)
        line = art.against(chance, ground, 10, art.shade(ground, chance.uniform(-1, 0.3)
                                                         if chance.random() < 0.8 else 1))
        if family in ("classic", "lined", "glossy", "textured"):
            open_.line = chance.choice([0.02, 0.03, 0.04, 0.06, 0.06, 0]) if family != "lined" \
                else chance.uniform(0.02, 0.09)
            open_.line_colour, open_.all_round = line, chance.random() < 0.35
            open_.dotted = chance.random() < 0.1
            if family == "lined" or chance.random() < 0.35:
                closed.line, closed.all_round = open_.line or 0.03, open_.all_round
                closed.line_colour = art.against(chance, lid, 10, line)
        if family == "classic" or chance.random() < 0.12 and family != "terminal":
            closed.bevel, closed.relief = chance.uniform(0.03, 0.17), chance.uniform(0.3, 1)
            closed.colour = ground if family == "classic" and chance.random() < 0.65 else lid
            if chance.random() < 0.15:
                open_.bevel, open_.relief = chance.uniform(0.03, 0.08), -chance.uniform(0.2, 0.6)
            elif closed.colour != ground and chance.random() < 0.12:  # all are buttons
                open_.bevel, open_.relief = closed.bevel, closed.relief
                closed.relief *= chance.choice([1, -1])
        if family in ("lined", "gapped") and chance.random() < 0.07:  # told apart by outline alone
            closed.colour, closed.line, closed.all_round = ground, chance.uniform(0.08, 0.15), True
            closed.line_colour = art.against(chance, ground, 80)
        if family == "lined" and chance.random() < 0.15:
            (closed if chance.random() < 0.3 else open_).line = 0
        if family == "gapped" or family in ("glossy", "classic") and chance.random() < 0.25:
            closed.gap = chance.triangular(0.03, 0.3, 0.06)
            closed.round = chance.choice([0, 0, 0.08, 0.15, 0.25, 0.45]) * (family != "classic")
            closed.between = open_.between = art.against(chance, closed.colour, 10, between)
            if ground != self.wall or chance.random() < 0.5:
                open_.gap, open_.round = closed.gap, closed.round
        if family == "glossy":
            closed.gloss, open_.gloss = chance.uniform(-0.5, 0.6), chance.choice([0, 0, 0.15, -0.1])
        if family == "textured":
            for face in (closed, open_):
                grain = Image.frombytes("L", (12, 12), chance.randbytes(144)).convert("RGB")
                face.grain = Image.blend(Image.new("RGB", grain.size, (128,) * 3), grain,
                                         chance.uniform(0, 0.25))
        if family == "terminal":
            self.dress_terminal(closed, open_)
        return closed, open_

    def dress_terminal(self, closed: Face, open_: Face) -> None:
        chance = self.chance
        if chance.random() < 0.7:
            closed.colour = open_.colour
        if chance.random() < 0.3:
            line = art.against(chance, open_.colour, 50)
            dotted = chance.random() < 0.4
            for face in (closed, open_):
                face.line, face.line_colour, face.dotted = 0.05, line, dotted

    def put(self, face: Image.Image, picture: Image.Image, height: float,
            stretch: float = 1, drop: float = 0) -> Image.Image:
        width, tall = face.size
        high = max(round(height * tall), 1)
        wide = picture.width * high / picture.height * stretch
        size = (max(min(round(wide), round(0.92 * width)), 1), high)
        picture = picture.resize(size, Image.BILINEAR)
        mask = picture.getchannel("A")
        if self.is_pixelled and high >= 9:
            mask = mask.point(lambda alpha: 255 * (alpha > 100))
        face.paste(picture, (round((width - size[0]) / 2 + self.shift[0] * width),
                             round((tall - size[1]) / 2 + (self.shift[1] + drop) * tall)), mask)
        return face

    def letter(self, face: Face, text: str, colour: Colour | None = None,
               ground: Colour | None = None) -> Image.Image:
        ink = art.against(self.chance, ground or face.colour, 55, colour)
        font = self.font if text.isascii() else "DejaVuSansMono.ttf"
        mask = fonts.glyph(font, text)
        share = mask.height / fonts.glyph(font, "8").height
        drop = self.height * (1 - share) / 2 if text in "._" else 0
        return self.put(face.draw(self.canvas, ground), art.inked(mask, ink),
                        min(max(self.height * share, 0.06), 0.9), drop=drop)

    def draw_numbers(self) -> dict[int, Image.Image]:
        chance, tiles = self.chance, {}
        scheme, mono = chance.random(), art.against(chance, self.open.colour, 70)
        fade = chance.choice([0] * 9 + [0.55])
        tinted = chance.random() < 0.12
        badge = self.family == "emoji" or chance.random() < 0.05
        bolder, halo = chance.choice([0, 0, 0, 0, 1, 2, 3]), chance.random() < 0.12
        stretch = chance.uniform(1.1, 1.7) if chance.random() < (0.7 if self.is_pixelled else 0.1) \
            else chance.uniform(0.9, 1.1)
        font = chance.choice(fonts.segmented()) if chance.random() < 0.02 else self.font
        has_pips = chance.random() < 0.015 and self.height > 0.45
        keycap = art.against(chance, self.open.colour, 40, (70, 130, 200))
        on_blocks = self.family == "terminal" and chance.random() < 0.2
        for number in range(1, 9):
            ground = art.blend(self.open.colour, art.any_colour(chance, grey_share=0), 0.5) \
                if tinted else self.open.colour
            face = self.open.draw(self.canvas, ground)
            if badge:
                ground = keycap
                mask = fonts.glyph(art.AWESOME, "\uf111" if bolder == 1 else "\uf0c8")
                self.put(face, art.inked(mask, ground), min(self.height + 0.3, 0.95))
            elif on_blocks:
                ground = chance.choice(TERMINAL_COLOURS)
                spare = max((face.width - face.height // 2) // 2, 0)
                face.paste(ground, (spare, 0, face.width - spare, face.height))
            wanted = art.jitter(chance, CLASSIC_DIGITS[number - 1], 35) if scheme < 0.5 \
                else mono if scheme < 0.75 else None
            ink = art.against(chance, ground, 35, WHITE if badge else wanted)
            ink = art.blend(ink, ground, fade * (art.contrast(ink, ground) > 80))
            picture = art.inked(art.pips(chance, number) if has_pips else
                                fonts.glyph(font, str(number), bolder), ink)
            if halo:
                picture = art.outlined(picture, chance.choice([BLACK, BLACK, WHITE]), 2, bolder)
            tiles[number] = self.put(face, picture, min(self.height, 0.62 if badge else 1), stretch)
        return tiles | {0: self.draw_zero(mono)}

    def draw_zero(self, ink: Colour) -> Image.Image:
        chance = self.chance
        if chance.random() < (0.25 if self.family == "terminal" else 0.05):
            return self.letter(self.open, "0", ink)
        if self.family == "terminal" and chance.random() < 0.4:
            self.odd.add(0)
            return self.letter(self.open, chance.choice("..·-_"), ink)
        if self.family == "emoji" and chance.random() < 0.7:
            self.odd.add(0)
            return self.put(self.open.draw(self.canvas), fonts.emoji(chance.choice("⬜⬜⬛🟦🐣🐥🌱🌊")),
                            0.8)
        self.plain.add(0)
        other = art.shade(self.open.colour, chance.uniform(-0.2, 0.3))
        is_other = chance.random() < 0.08 and art.contrast(other, self.closed.colour) > 12
        return self.open.draw(self.canvas, other if is_other else None)

    def draw_covered(self) -> Image.Image:
        chance, face = self.chance, self.closed.draw(self.canvas)
        if self.family == "emoji":
            self.odd.add(COVERED)
            lids = "🟩🟩🟫🟧🔲🔳🌳📦🟪🙂😐◻" + "⬜" * (0 not in self.odd)
            return self.put(face, fonts.emoji(chance.choice(lids)), 0.85)
        if self.family == "terminal" and self.closed.colour == self.open.colour \
                and (0 in self.plain or chance.random() < 0.7):
            self.odd.add(COVERED)
            symbols = "###■■■▒░█□Xx?+o~" + "....··--__" * (0 not in self.odd)
            return self.letter(self.closed, chance.choice(symbols))
        if self.family != "terminal" and chance.random() < 0.025:  # a helper prints the risks
            self.odd.add(COVERED)
            risk = lettering.written(str(chance.randint(10, 99)), self.font, 30)
            return self.put(face, art.inked(risk, art.against(chance, self.closed.colour)), 0.4)
        if self.family != "terminal" and chance.random() < 0.06:
            self.odd.add(COVERED)
            return self.letter(self.closed, chance.choice("□■·▒◇○?"),
                               art.shade(self.closed.colour, 0.4))
        self.plain.add(COVERED)
        return face

    def draw_marks(self) -> dict[int, Image.Image]:
        chance, covered = self.chance, self.draw_covered()
        ground = chance.choices([self.closed.colour, self.open.colour, art.any_colour(chance)],
                                [80, 6, 14])[0]
        self.flag_art = art.flag(chance, ground)
        face = self.open if ground == self.open.colour != self.closed.colour else self.closed
        kind = chance.random()
        if kind < (0.8 if self.family == "terminal" else 0.09):
            text = chance.choice("FFFFFFFFPP!!fMX")
            self.odd |= {FLAG} if text in "MX" else set()
            flag = self.letter(face, text, chance.choice([RED, None]), ground)
        elif kind > 0.95:
            self.plain.add(FLAG)
            flag = face.draw(self.canvas, art.against(chance, self.closed.colour, 50, art.against(
                chance, self.open.colour, 50, chance.choice([RED, (0, 220, 0), (255, 220, 0)]))))
        elif kind > (0.55 if self.family == "emoji" else 0.925):
            self.odd.add(FLAG)
            flag = self.put(face.draw(self.canvas), fonts.emoji(chance.choice("🔺🔴❗⭐🛑📌🌸🚧🎯")), 0.7)
        else:
            flag = self.put(face.draw(self.canvas, ground), self.flag_art,
                            chance.uniform(0.42, 0.9))
        return {COVERED: covered, FLAG: flag, QUESTION: self.letter(self.closed, "?", BLACK)}

    def draw_losses(self) -> dict[int, Image.Image]:
        chance = self.chance
        face = self.open if chance.random() < 0.65 else self.closed
        ground = face.colour if chance.random() < 0.8 else \
            chance.choice([art.jitter(chance, RED, 50), art.any_colour(chance)])
        blast = art.against(chance, ground, 40, art.blend(art.jitter(chance, RED, 30), WHITE,
                                                          chance.choice([0, 0, 0.3])))
        if chance.random() < (0.85 if self.family == "terminal" else 0.08):
            text = chance.choice("*****@#XBM")
            self.odd |= set() if text == "*" else {MINE, EXPLODED}
            ink = art.against(chance, ground)
            return {MINE: self.letter(face, text, ink, ground),
                    EXPLODED: self.letter(face, text, ink, blast),
                    WRONG_FLAG: self.put(face.draw(self.canvas),
                                         art.crossed(chance, self.flag_art), 0.8)}
        picture, height = art.mine(chance, ground), chance.uniform(0.45, 0.92)
        if chance.random() < 0.05:
            self.odd |= {MINE, EXPLODED}
            picture = fonts.emoji(chance.choice("🐞👾🦠🔥🐙🕷🎃🐢"))
        hit = fonts.emoji("💥") if chance.random() < 0.15 else picture
        wrong = art.crossed(chance, chance.choice([picture, picture, self.flag_art]))
        return {MINE: self.put(face.draw(self.canvas, ground), picture, height),
                EXPLODED: self.put(face.draw(self.canvas, blast if hit is picture else ground), hit,
                                   height),
                WRONG_FLAG: self.put(face.draw(self.canvas), wrong, max(height, 0.7))}
