"""Letters, icons and emoji from Debian's fonts."""

import functools
import os
import subprocess
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFont

# Unpacked, not installed: installing them would change how the games draw in the tests.
ROOT = Path(os.environ.get("XSAPPER_FONTS", Path(__file__).parents[2] / "build/train/fonts"))
PACKAGES = """dejavu-core dejavu-extra liberation2 roboto-unhinted open-sans lato cantarell
    crosextra-carlito inter quicksand comic-neue firacode hack inconsolata terminus unifont
    freefont-ttf dseg noto-color-emoji symbola font-awesome materialdesignicons-webfont urw-base35
    jetbrains-mono league-spartan oxygen jura play comfortaa bebas-neue agave proggy pc""".split()
COMMON = """DejaVuSans.ttf DejaVuSans-Bold.ttf DejaVuSansMono.ttf DejaVuSansMono-Bold.ttf
    LiberationSans-Regular.ttf LiberationSans-Bold.ttf LiberationSerif-Regular.ttf
    LiberationSerif-Bold.ttf LiberationMono-Regular.ttf LiberationMono-Bold.ttf Roboto-Regular.ttf
    Roboto-Bold.ttf OpenSans-Regular.ttf OpenSans-Bold.ttf OpenSans-ExtraBold.ttf Inter-Medium.otf
    Cantarell-ExtraBold.otf FreeSansBold.ttf FreeMonoBold.ttf Inconsolata.otf
    NimbusSans-Bold.otf Carlito-Bold.ttf Px_IBM_CGA.ttf Px_IBM_VGA8.ttf""".split()
NO_LETTERS = ("DSEG", "Emoji", "awesome", "Awesome", "material", "D050", "Symbols", "Math", "Z003",
              "unifont_", "Hairline", "Thin", "Italic", "Oblique")
BITMAPS = {"clR5x8": 8, "clR6x8": 8, "clR8x8": 8, "clB8x8": 8, "clB6x10": 10, "clB8x10": 10,
           "clB8x12": 12, "5x7": 7, "4x6": 6, "6x10": 10, "6x13": 13, "6x13B": 13, "7x14B": 14,
           "8x13B": 13, "9x15": 15, "9x15B": 15, "10x20": 20, "12x24": 24}
EMOJI_SIZE = 109  # the only one that the font has


def unpack() -> None:
    if ROOT.is_dir():
        return
    ROOT.mkdir(parents=True)
    names = [f"fonts-{name}" for name in PACKAGES] + ["xfonts-base"]
    subprocess.run(["apt-get", "download", "-qq", *names], cwd=ROOT, check=True)
    for package in ROOT.glob("*.deb"):
        subprocess.run(["dpkg", "--extract", package, ROOT], check=True)


@functools.cache
def files() -> dict[str, Path]:
    return {path.name: path for path in sorted((ROOT / "usr/share/fonts").rglob("*"))
            if path.name.endswith(("ttf", "otf", "pcf.gz")) and path.exists()}


@functools.cache
def lettered() -> list[str]:
    return [name for name in files()
            if name.endswith("tf") and not any(word in name for word in NO_LETTERS)]


@functools.cache
def segmented() -> list[str]:
    return [name for name in files() if name.startswith(("DSEG7Classic", "DSEG7Modern"))]


def is_bitmap(name: str) -> bool:
    return name.endswith(".gz")


def choose(chance: Random, bitmap_share: float = 0.14) -> str:
    if chance.random() < bitmap_share:
        return chance.choice(list(BITMAPS)) + "-ISO8859-1.pcf.gz"
    return chance.choice(COMMON if chance.random() < 0.55 else lettered())


def choose_fixed(chance: Random) -> str:
    """As a terminal has."""
    if chance.random() < 0.3:
        return choose(chance, 1)
    return chance.choice([name for name in lettered() if "Mono" in name or "Hack" in name])


@functools.lru_cache(maxsize=400)
def load(name: str, size: int) -> ImageFont.FreeTypeFont:
    if is_bitmap(name):
        size = BITMAPS[name.split("-")[0]]
        name = name if name in files() else name.replace("-ISO8859-1", "")
    return ImageFont.truetype(str(files()[name]), size, layout_engine=ImageFont.Layout.BASIC)


@functools.cache
def glyph(name: str, text: str, bolder: int = 0) -> Image.Image:
    """The ink of a character, cut out closely."""
    mask = Image.new("L", (110, 110))
    ImageDraw.Draw(mask).text((16, 8), text, 255, load(name, 56),
                              stroke_width=0 if is_bitmap(name) else bolder)
    mask = mask.crop(mask.getbbox())
    return mask.resize(
        (mask.width * 5, mask.height * 5), Image.NEAREST) if is_bitmap(name) else mask


@functools.cache
def emoji(character: str) -> Image.Image:
    picture = Image.new("RGBA", (140, 130))
    ImageDraw.Draw(picture).text((0, 0), character, font=load("NotoColorEmoji.ttf", EMOJI_SIZE),
                                 embedded_color=True)
    return picture.crop(picture.getbbox()).reduce(2)
