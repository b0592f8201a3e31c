"""Cuts the signs of a window with no board out of the running games."""

import itertools
import random
import shutil
from collections import Counter

import numpy
from PIL import Image, ImageChops

from harness import games
from harness.deals import Box, Deal, settle
from harness.desktop import Desktop, wait_for
from harness.games import Board
from harness.tiles import Sample


def _ink_within(picture: Image.Image) -> Image.Image:
    """The picture cut down to what stands out from its corner."""
    corner = Image.new("RGB", picture.size, picture.getpixel((0, 0)))
    return picture.crop(ImageChops.difference(picture, corner).convert("L")
                        .point(lambda level: 255 * (level > 60)).getbbox())


def unlike(signs: list[Sample]) -> list[Sample]:
    """Leaves out the signs that the reader would find by an earlier one."""
    def alike(a: Image.Image, b: Image.Image) -> bool:
        return a.size == b.size and int(numpy.asarray(ImageChops.difference(a, b)).max()) <= 2

    kept: list[Sample] = []
    for name, picture in signs:
        if not any(alike(picture, other) for _, other in kept):
            kept.append((name, picture))
    return kept


def _scaled(box: Box, scale: int) -> Box:
    return box[0] * scale, box[1] * scale, box[2] * scale, box[3] * scale


def _gnome_pause(desktop: Desktop) -> Sample:
    deal = Deal(desktop, "gnome-mines", Board(16, 16, 40), random.Random(0))
    deal.game.key("Pause")
    left, top, _, _ = deal.box((1, 1))
    slab = deal.settle(still=0.5).crop((left, top, left + 80, top + 80))
    deal.game.close()
    return "paused", slab


def _gnome_start_screen(desktop: Desktop, env: dict[str, str], scale: int) -> list[Sample]:
    game = games.start(desktop, "gnome-mines", size=(600, 400), command=["gnome-mines"], env=env)
    screen = settle(game, still=1)
    game.close()
    if not games.uses_gtk4("gnome-mines"):  # the label "30 x 16" of the bottom left button
        return [("start-screen", _ink_within(screen.crop(_scaled((140, 340, 280, 368), scale))))]
    # Where the cards' corners meet, which is the same in any font and language: two by two, as
    # the focus or the pointer lights one up.
    return [("start-screen", screen.crop(_scaled((276, top, 324, top + 24), scale)))
            for top in (200, 224)]


def _gnome_dialog(desktop: Desktop, env: dict[str, str], scale: int) -> Sample:
    """The flag beside the board, as a dialog dims it. No icon theme replaces that one."""
    deal = Deal(desktop, "gnome-mines", Board(8, 8, 10), random.Random(0), size=(900, 560), env=env)
    ground = (880 * scale, 500 * scale)
    plain = deal.settle().getpixel(ground)
    for cell in deal.layout.untouched(mined=False):
        deal.open(cell)
    wait_for(lambda: bool(deal.game.grab().getpixel(ground) != plain), "the dialog")
    dimmed = settle(deal.game, still=0.45)
    deal.game.close()
    shutil.rmtree(desktop.home / ".local/share", ignore_errors=True)
    icons = _ink_within(dimmed.crop(_scaled((720, 60, 888, 280), scale)))
    return "dialog", icons.crop((0, 0, icons.width, 24 * scale))


def gnome_signs(desktop: Desktop) -> list[Sample]:
    samples = [_gnome_pause(desktop)]
    for scale, theme in itertools.product((1, 2), ("Adwaita", "Adwaita:dark")):
        env = {"GDK_SCALE": str(scale), "GTK_THEME": theme}
        samples += _gnome_start_screen(desktop, env, scale)
        if games.uses_gtk4("gnome-mines"):  # whose renderers blur shadows differently
            samples += _gnome_start_screen(desktop, env | {"GSK_RENDERER": "cairo"}, scale)
        if games.version("gnome-mines") >= 50:
            samples.append(_gnome_dialog(desktop, env, scale))
    return samples


def kmines_signs(desktop: Desktop) -> list[Sample]:
    samples = []
    for scale in (1, 2):
        deal = Deal(desktop, "kmines", Board(9, 9, 10), random.Random(0), size=(500, 400),
                    env={"QT_SCALE_FACTOR": str(scale)})
        deal.game.key("p")
        words = deal.settle(still=1).crop(_scaled((185, 200, 320, 225), scale))
        samples.append(("paused", _ink_within(words)))
        deal.game.close()
    return samples


def _patches(picture: Image.Image, side: int) -> Counter[bytes]:
    """Each square of the picture that holds a line over the chequer of covered cells."""
    grey = numpy.asarray(picture.convert("L"))[40:300, :300]
    squares = numpy.lib.stride_tricks.sliding_window_view(grey, (side, side)).reshape(-1, side**2)
    return Counter(patch for patch in map(bytes, squares) if len(set(patch)) == 3)


def xbomb_signs(desktop: Desktop) -> list[Sample]:
    """The slanted lines that each kind of grid has at every size, and no other kind has."""
    side = 7
    patches: dict[str, list[Counter[bytes]]] = {}
    for kind in ("square", "hexagon", "triangle"):
        for level in (1, 2, 3):
            for size in ("", "-geometry 700x620", "-geometry 1150x900"):
                command = f"xbomb -{kind} -{level} {size}".split()
                game = games.start(desktop, "xbomb", command=command)
                patches.setdefault(kind, []).append(_patches(settle(game), side))
                game.close()
    samples = []
    for kind in ("hexagon", "triangle"):
        others = {patch for other in patches if other != kind
                  for seen in patches[other] for patch in seen}
        pictures = patches[kind]
        while pictures:
            best = Counter(patch for seen in pictures for patch in seen
                           if patch not in others).most_common(1)[0][0]
            samples.append((f"{kind}s", Image.frombytes("L", (side, side), best)))
            pictures = [seen for seen in pictures if best not in seen]
    return samples
