"""Looks in which a blank cell's meaning is hardest to tell, for the board network."""

from dataclasses import replace
from random import Random

from PIL import Image

from train import art
from train.art import Colour
from train.skin import COVERED, Face, Skin


class BareSkin(Skin):
    """A 0 is the bare wall, and a covered cell a dot or a symbol on it."""

    def choose_faces(self) -> tuple[Face, Face]:
        self.family = self.chance.choice(["bare", "bare", "terminal"])
        return Face(self.wall, self.wall), Face(self.wall, self.wall)

    def draw_zero(self, ink: Colour) -> Image.Image:
        self.plain.add(0)
        return self.open.draw(self.canvas)

    def draw_covered(self) -> Image.Image:
        self.odd.add(COVERED)
        return self.letter(self.closed, self.chance.choice("...····••-#□■o+"))


class TintedSkin(Skin):
    """Zeros, numbers and covered cells each have a ground of their own."""

    def draw_numbers(self) -> dict[int, Image.Image]:
        zero, plain = super().draw_numbers()[0], self.open
        self.open = replace(plain, colour=art.against(self.chance, self.closed.colour, 20))
        marks = self.plain.copy(), self.odd.copy()
        numbers = super().draw_numbers()
        self.open, (self.plain, self.odd) = plain, marks
        return numbers | {0: zero}


def any_skin(chance: Random) -> Skin:
    return chance.choice([BareSkin, BareSkin, BareSkin, TintedSkin, Skin])(chance)
