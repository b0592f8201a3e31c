"""A real game whose mines are known, so that what it shows can be told without reading it."""

import random
import subprocess
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy
from PIL import Image

from harness import games
from harness.desktop import Desktop, wait_for
from harness.games import Board, Game
from harness.layouts import Cell, Layout, random_layout

Edges = tuple[list[int], list[int]]
Box = tuple[int, int, int, int]

DOUBLE_CLICK = 0.9  # seconds in which GTK 4 drops a second click on a cell, with room for lag
GNOME_UNDER_POINTER = ((0xd3, 0xd7, 0xcf), (0x88, 0x8a, 0x85))
HAS_QUESTION_MARKS = set(games.CLONES) - {"sgt-mines", "xbomb"}


def _ace_shuffle(layout: Layout) -> Iterator[int]:
    """ace-minesweeper shuffles ranks over the cells; the lowest ranks are the mines."""
    wanted = [(x, y) in layout.mines for x, y in sorted(layout.cells)]
    mined = [rank < layout.board.mines for rank in range(len(wanted))]
    for last in reversed(range(len(wanted))):
        other = mined.index(wanted[last])
        mined[last], mined[other] = mined[other], mined[last]
        yield other


def _random_numbers(clone: str, layout: Layout) -> list[int]:
    """What a clone's generator must return for it to deal this layout."""
    width, height, _ = layout.board
    mines = sorted(layout.mines)
    if clone == "ace-minesweeper":
        return list(_ace_shuffle(layout))
    if clone == "kmines":
        return [int((y * width + x + 0.5) * 2**32 / (width * height)) for x, y in mines]
    if clone == "xdemineur":
        return [*sorted((y * width + x for x, y in mines), reverse=True), 0]
    return [value << (8 if clone == "xbomb" else 0) for cell in mines for value in cell]


def dealer_env(desktop: Desktop, numbers: list[int]) -> dict[str, str]:
    library, path = desktop.home / "dealer.so", desktop.home / "numbers"
    if not library.exists():
        subprocess.run(["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", "-o", library,
                        Path(__file__).with_name("dealer.c")], check=True)
    path.with_suffix(".new").write_text(" ".join(map(str, numbers)))
    path.with_suffix(".new").replace(path)
    return {"LD_PRELOAD": str(library), "DEALER_NUMBERS": str(path)}


def _sgt_command(layout: Layout) -> list[str]:
    bits = "".join("01"[cell in layout.mines] for cell in layout.cells)
    digits = "".join(f"{int(bits[i:i + 4].ljust(4, '0'), 2):x}" for i in range(0, len(bits), 4))
    return ["sgt-mines", f"{layout.board.width}x{layout.board.height}:0,0,u{digits}"]


def _winemine_layout(board: Board, second: int) -> Layout:
    """What winemine deals for a first click on 0,0 in this second."""
    def draw(limit: int) -> int:
        nonlocal second
        second = (second * 214013 + 2531011) % 2**32
        return (second >> 16 & 0x7fff) % limit

    layout = Layout(board, ())
    while len(layout.mines) < board.mines:
        layout.mines |= {(draw(board.width), draw(board.height))} - {(0, 0)}
    return layout


def _even_edges(board: Board, left: float, top: float, pitch: float) -> Edges:
    return ([int(left + i * pitch + 0.5) for i in range(board.width + 1)],
            [int(top + i * pitch + 0.5) for i in range(board.height + 1)])


def _gnome_edges(game: Game, scale: float) -> Edges:
    covered = (numpy.asarray(game.grab()) == (0xba, 0xbd, 0xb6)).all(axis=2)
    edges = []
    for axis in (0, 1):
        steps = numpy.flatnonzero(numpy.diff(covered.sum(axis=axis) > 30)) + 1
        margin = round(2 * scale)
        edges.append([int(start) - margin for start in steps[::2]]
                     + [int(end) + margin for end in steps[-1:]])
    return edges[0], edges[1]


def kmines_bars() -> tuple[int, int]:
    """The heights of what lies above and below the board's view, in Qt 6 and in Qt 5."""
    return (48, 27) if games.version("kmines") >= 24 else (54, 30)


def _kmines_edges(game: Game, scale: float) -> Edges:
    bars_above, bar_below = kmines_bars()
    width, height = (round(size / scale) for size in game.geometry()[2:])
    height -= bars_above + bar_below
    pitch = min(width // (game.board.width + 2), height // (game.board.height + 2))
    return _even_edges(game.board, (width - pitch * game.board.width) / 2 * scale,
                       (bars_above + (height - pitch * game.board.height) / 2) * scale,
                       pitch * scale)


def _sgt_edges(game: Game, scale: float) -> Edges:
    """The menu bar's height follows the font, so the top comes from the frame's upper bevel."""
    pitch = round(game.geometry()[2] / (game.board.width + 3) / scale)
    left = round(pitch * 3 // 2 * scale)
    grey = numpy.asarray(game.grab().convert("L"))[:, left:-left]
    bevel = (grey.max(axis=1) < 200) & (grey.min(axis=1) > 100)
    top = int(bevel.argmax() + bevel[bevel.argmax():].argmin())
    return _even_edges(game.board, left, top, pitch * scale)


def _xbomb_edges(game: Game) -> Edges:
    """The chequer of the covered cells, which stops a pixel short of the middle of each line."""
    grey = numpy.asarray(game.grab().convert("L"))
    ys, xs = numpy.nonzero((grey > 0) & (grey < 255))
    pitch = round((xs.max() - xs.min() + 3) / game.board.width) if len(xs) else 0
    return _even_edges(game.board, int(xs.min()) - 1, int(ys.min()) - 1, pitch) if pitch \
        else ([], [])


def _ace_edges(game: Game) -> Edges:
    """Empty until the last row is drawn whole, by when the level's mines have been dealt."""
    pitch = (48, 36, 24, 12)[games.ACE_BOARDS.index(game.board)]
    margin = (401 - pitch * game.board.width) // 2
    xs, ys = _even_edges(game.board, margin, margin + 26, pitch)
    covered = (numpy.asarray(game.grab())[ys[-1] - pitch // 2] == 0x99).all(axis=1)
    return (xs, ys) if numpy.diff(covered).sum() == 2 * game.board.width else ([], [])


def _edges(game: Game, scale: float) -> Edges:
    """Where the cells of a fresh board lie, from each game's own arithmetic or flat colours."""
    finders: dict[str, Callable[[], Edges]] = {
        "gnome-mines": lambda: _gnome_edges(game, scale),
        "winemine": lambda: _even_edges(game.board, 5, 52, 16),
        "kmines": lambda: _kmines_edges(game, scale),
        "sgt-mines": lambda: _sgt_edges(game, scale),
        "xdemineur": lambda: _even_edges(game.board, 16, 81, 21),
        "xbomb": lambda: _xbomb_edges(game),
        "ace-minesweeper": lambda: _ace_edges(game)}
    return finders[game.clone]()


def settle(game: Game, still: float = 0.12, part: Box | None = None) -> Image.Image:
    """The window, once it or a part of it has not changed for so many seconds."""
    picture = game.grab()
    while True:
        time.sleep(still)
        before, picture = picture, game.grab()
        if picture.crop(part) == before.crop(part):
            return picture


class Deal:
    """A game with cell 0,0 opened. Its `layout` follows every move made through this class."""

    def __init__(self, desktop: Desktop, clone: str, board: Board, chance: random.Random,
                 digits: Iterable[int] = (), theme: str | None = None,
                 size: tuple[int, int] | None = None, env: dict[str, str] | None = None) -> None:
        env = dict(env or {})
        self._clicked_at: dict[Cell, float] = {}
        self.layout = random_layout(board, chance, digits)
        if clone not in ("sgt-mines", "winemine"):
            env |= dealer_env(desktop, _random_numbers(clone, self.layout))
        self.game = games.start(desktop, clone, board, theme, size, env,
                                _sgt_command(self.layout) if clone == "sgt-mines" else None)
        self.game.focus()
        self.scale = float(env.get("GDK_SCALE", env.get("QT_SCALE_FACTOR", 1)))
        self.xs, self.ys = wait_for(self._whole_grid, f"{clone} to show {board}")
        if clone == "ace-minesweeper":  # it has drawn numbers for the level that it starts with
            dealer_env(desktop, _random_numbers(clone, self.layout))
            self.game.key("F2")
            wait_for(self._whole_grid, f"{clone} to deal again")
        if clone == "winemine":
            self._deal_by_the_clock(set(digits))
        elif clone not in ("sgt-mines", "xdemineur"):
            self._click_and_see((0, 0), games.LEFT)
        self.layout.open((0, 0))

    def _whole_grid(self) -> Edges | None:
        self.game.point(1, 1)
        settle(self.game)
        xs, ys = _edges(self.game, self.scale)
        return (xs, ys) if (len(xs) - 1, len(ys) - 1) == self.game.board[:2] else None

    def _deal_by_the_clock(self, digits: set[int]) -> None:
        """winemine cannot be preloaded into, but its seed is the second of the first click."""
        while True:
            second = int(time.time()) + 1
            time.sleep(second + 0.05 - time.time())
            layout = _winemine_layout(self.game.board, second)
            if digits <= set(map(layout.number, layout.untouched(mined=False))):
                self._click_and_see((0, 0), games.LEFT)
                self.settle()
                if int(time.time()) == second:
                    self.layout = layout
                    return
                self.game.key("F2")
                self.settle()

    def leave_to_chance(self, chance: random.Random) -> None:
        """For the later games of gnome-mines, which would hang on a first click beside a mine."""
        dealer_env(self.game.desktop, [chance.randrange(min(self.game.board[:2]))
                                       for _ in range(1000)])

    def resize(self, width: int, height: int, pitch: int) -> None:
        """For the clones whose edges follow from the size of the window."""
        def has_pitch() -> bool:
            self.xs, self.ys = _edges(self.game, self.scale)
            return self.ys[1] - self.ys[0] == pitch

        self.game.resize(width, height)
        wait_for(has_pitch, f"a pitch of {pitch}")

    def box(self, cell: Cell) -> Box:
        x, y = cell
        return self.xs[x], self.ys[y], self.xs[x + 1], self.ys[y + 1]

    def point(self, cell: Cell) -> None:
        left, top, right, bottom = self.box(cell)
        self.game.point((left + right) // 2, (top + bottom) // 2)

    def click(self, cell: Cell, button: int) -> None:
        if games.uses_gtk4(self.game.clone):
            time.sleep(max(self._clicked_at.get(cell, 0) + DOUBLE_CLICK - time.monotonic(), 0))
            self._clicked_at[cell] = time.monotonic()
        self.point(cell)
        self.game.button(button, True)
        self.game.button(button, False)

    def _click_and_see(self, cell: Cell, button: int) -> None:
        def has_changed() -> bool:
            now = self.settle().crop(self.box(cell))
            lit = self.game.clone == "gnome-mines" \
                and now.getpixel((now.width // 2, now.height // 2)) in GNOME_UNDER_POINTER \
                and bool(now.crop((8, 8, now.width - 8, now.height - 8)).getcolors(1))
            return bool(now != before) and not lit

        before = self.game.grab().crop(self.box(cell))
        self.click(cell, button)
        wait_for(has_changed, f"cell {cell} to change")

    def open(self, cell: Cell) -> None:
        """A mark must not lie where this could spread to: the clones differ on what happens."""
        if cell not in self.layout.opened:
            self.click(cell, games.LEFT)
            self.layout.open(cell)

    def mark(self, cell: Cell, mark: str = "flag") -> None:
        for _ in range(1 + (mark == "question")):
            self.click(cell, games.RIGHT)
        self.layout.marks[cell] = mark

    def flag_and_see(self, cell: Cell) -> Image.Image:
        """The window once this flag shows, and so once every earlier move has been made."""
        self._click_and_see(cell, games.RIGHT)
        self.layout.marks[cell] = "flag"
        return self.settle()

    def unflag_and_see(self, cell: Cell) -> None:
        """For the clones with no question marks."""
        self._click_and_see(cell, games.RIGHT)
        del self.layout.marks[cell]

    def lose(self, mine: Cell) -> None:
        self._click_and_see(mine, games.LEFT)

    def settle(self, move_away: bool = True, still: float = 0.12) -> Image.Image:
        if move_away:
            self.game.point(1, 1)
        # On a slow machine the game's clock would tick between any two looks.
        return settle(self.game, still, (self.xs[0], self.ys[0], self.xs[-1], self.ys[-1]))
