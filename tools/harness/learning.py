"""Runs `xsapper learn` with the shipped profiles hidden, and checks what it wrote."""

import configparser
import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy
from PIL import Image

from harness.desktop import XSAPPER, Desktop
from harness.testgame import PROGRAM

NEW_GAME = {
    "gnome-mines": ("--new-game", "ctrl+r"),
    "winemine": ("--new-game", "F2"),
    "kmines": ("--new-game", "ctrl+n"),
    "sgt-mines": ("--new-game", "n"),
    "xdemineur": ("--new-game-at", "50%,40"),
    "xbomb": ("--new-game", "s"),
    "ace-minesweeper": ("--new-game", "F2"),
}
LONGEST_RUN = 600.0


def hide_shipped_profiles(desktop: Desktop) -> None:
    desktop.env["XSAPPER_TEMPLATES"] = str(desktop.home / "no-templates")


def profiles(desktop: Desktop) -> Path:
    return desktop.home / ".local/share/xsapper/templates"


def xsapper(desktop: Desktop, *arguments: object) -> "subprocess.CompletedProcess[str]":
    return desktop.run(XSAPPER, *map(str, arguments), patience=LONGEST_RUN)


def last_object(result: "subprocess.CompletedProcess[str]") -> dict[str, Any]:
    """The last line of a successful run with --json."""
    if result.returncode != 0:
        raise RuntimeError(result.stderr.splitlines()[-1])
    return dict(json.loads(result.stdout.splitlines()[-1]))


def _samples(profile: Path) -> list[tuple[str, Image.Image]]:
    """The tiles that were cut from the screen, with their labels."""
    theme = configparser.ConfigParser()
    theme.read(profile / "learned/theme.ini")
    return [(label, Image.open(profile / "learned" / file).convert("RGB"))
            for file, label in theme["tiles"].items()]


def _difference(sample: Image.Image, tile: Image.Image) -> float:
    """A sample may be cut a little off the true tile. Tiles repeat, so the shift wraps round."""
    own, other = (numpy.asarray(picture, dtype=int) for picture in (sample.resize(tile.size), tile))
    shifts = range(-tile.width // 5, tile.width // 5 + 1)
    return min(float(numpy.abs(numpy.roll(own, (x, y), (0, 1)) - other).mean())
               for x in shifts for y in shifts)


def wrong_labels(profile: Path, *game_flags: object) -> list[str]:
    """Compares a profile of the test game with the tiles that the game says it draws."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([PROGRAM, *map(str, game_flags), "--profile", folder], check=True)
        truth = _samples(Path(folder))
    wrong = []
    for label, sample in _samples(profile):
        _, nearest = min((_difference(sample, tile), name) for name, tile in truth)
        if nearest != label:
            wrong.append(f"{nearest} is labelled {label}")
    return wrong
