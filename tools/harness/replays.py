"""Games that are played on a Layout, and written in each format of replay.

Run as a module, it writes one in each format into the folder given, as seeds for the fuzzer.
"""

import math
import random
import struct
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from harness.games import Board
from harness.layouts import Cell, Layout, random_layout

PITCH, CLICK_MS, HOLD_MS = 16, 250, 30
# What the buttons do for each action: "c" goes down and "r" rises, as RAWVF has it.
BUTTONS = {"open": ["lc", "lr"], "flag": ["rc", "rr"], "chord": ["lc", "rc", "lr", "rr"],
           "middle": ["mc", "mr"]}
CODES = {"mv": 1, "lc": 2, "lr": 3, "rc": 4, "rr": 5, "mc": 6, "mr": 7}


class MouseEvent(NamedTuple):
    ms: int
    kind: str
    x: int
    y: int


class Replay:
    """Its `moves` are the actions that opened something, and `ms` is the time that they took."""

    def __init__(self, layout: Layout, player: str = "Tester") -> None:
        self.layout, self.board, self.player = layout, layout.board, player
        self.events: list[MouseEvent] = []
        self.moves: list[Cell] = []
        self.clicks = self.ms = 0
        self.lost = False

    def act(self, action: str, cell: Cell) -> "Replay":
        """The moment at which it takes effect is a multiple of CLICK_MS."""
        self.ms = self.clicks * CLICK_MS
        x, y = (PITCH * place + PITCH // 2 for place in cell)
        for kind in ["mv"] * bool(self.clicks) + BUTTONS[action]:
            early = kind in ("mv", "lc", "mc") or (kind, action) == ("rc", "chord")
            self.events.append(MouseEvent(max(self.ms - HOLD_MS * early, 0), kind, x, y))
        self.clicks += 1
        if action == "flag":
            self.layout.marks[cell] = "flag"
            return self
        self.moves.append(cell)
        for target in [cell] if action == "open" else self.layout.around(cell):
            if target not in self.layout.marks:
                self.lost |= target in self.layout.mines
                if target not in self.layout.mines:
                    self.layout.open(target)
        return self

    def three_bv(self) -> int:
        fresh = Layout(self.board, self.layout.mines)
        count = 0
        for cell in sorted(fresh.untouched(mined=False), key=fresh.number):
            count += cell not in fresh.opened
            fresh.open(cell)
        return count

    def mine_list(self, origin: int) -> bytes:
        return struct.pack(">BBH", *self.board) \
            + bytes(place + origin for cell in sorted(self.layout.mines) for place in cell)

    def button_states(self) -> Iterator[tuple[MouseEvent, set[str]]]:
        down: set[str] = set()
        for event in self.events:
            down = down | {event.kind[0]} if event.kind[1] == "c" \
                else down - {event.kind[0]} if event.kind[1] == "r" else down
            yield event, down


def random_replay(board: Board, chance: random.Random, lose: bool = False) -> Replay:
    """A player who knows the mines clicks, flags and chords at random."""
    replay = Replay(random_layout(board, chance)).act("open", (0, 0))
    layout = replay.layout
    while safe := layout.untouched(mined=False):
        if lose and chance.random() < 3 / len(safe) and layout.untouched(mined=True):
            return replay.act("open", chance.choice(layout.untouched(mined=True)))
        cell = chance.choice(safe)
        numbers = [near for near in layout.around(cell) if near in layout.opened]
        if not numbers or chance.random() < 0.5:
            replay.act("open", cell)
            continue
        for near in layout.around(numbers[0]):
            if near in layout.mines and near not in layout.marks:
                replay.act("flag", near)
        replay.act(chance.choice(["chord", "middle"]), numbers[0])
    return replay


def mbf(replay: Replay) -> bytes:
    return replay.mine_list(0)


def rawvf(replay: Replay) -> bytes:
    width, height, mines = replay.board
    rows = ["".join("0*"[(x, y) in replay.layout.mines] for x in range(width))
            for y in range(height)]
    events = [f"{ms / 1000:.3f} {kind} {x // PITCH + 1} {y // PITCH + 1} ({x} {y})"
              for ms, kind, x, y in replay.events]
    return "\n".join(["RawVF_Version: Rev5", f"Player: {replay.player}", f"Width: {width}",
                      f"Height: {height}", f"Mines: {mines}", "Marks: Off", "Board:", *rows,
                      "Events:", *events, ""]).encode()


def avf(replay: Replay) -> bytes:
    kinds = {"mv": 1, "lc": 3, "lr": 5, "rc": 9, "rr": 17, "mc": 33, "mr": 65}
    width, height, mines = replay.board
    events = b"".join(
        bytes([kinds[kind], x >> 8, ms // 1000 + 1 & 255, x & 255, ms % 1000 // 10, y >> 8,
               ms // 1000 + 1 >> 8, y & 255]) for ms, kind, x, y in replay.events)
    return b"4fill\6" + struct.pack(">BBH", width - 1, height - 1, mines) \
        + bytes(place + 1 for x, y in sorted(replay.layout.mines) for place in (y, x)) \
        + b"fil[ler\x7f.[3|date|B0T0]\xee\xee" + events + bytes(8) + b"cs=" + bytes(17) \
        + f"\r{replay.player}\rMinesweeper Arbiter. Copyright".encode()


def _u24(number: int) -> bytes:
    return number.to_bytes(3, "big")


def _short_text(text: str) -> bytes:
    return bytes([len(text.encode())]) + text.encode()


def rmv(replay: Replay, version: int) -> bytes:
    left, top = (12, 56) if version == 1 else (0, 0)
    events = b"".join(bytes([CODES[kind]]) + _u24(ms) + struct.pack(">BHH", 0, x + left, y + top)
                      for ms, kind, x, y in replay.events)
    events += b"\x12\0\0" + bytes([15 if replay.lost else 16]) + _u24(replay.ms)
    sections = [b"Viennasweeper", b"\0\1" + _short_text(replay.player),
                bytes(4) + replay.mine_list(0), b""]
    sections = [b"#3BV:0#", *sections, bytes(4)] if version == 1 \
        else [*sections, bytes([0, 0, 0, 3, 0, 0, PITCH]), bytes(2)]
    return b"*rmv" + struct.pack(">H", version) + bytes(4 if version == 1 else 6) \
        + struct.pack(">6HIH", *map(len, sections), len(events), 0) + b"".join(sections) + events


def evf(replay: Replay, version: int) -> bytes:
    width, height, mines = replay.board
    bits = "".join("01"[cell in replay.layout.mines] for cell in replay.layout.cells)
    bitmap = bytes(int(bits[i:i + 8].ljust(8, "0"), 2) for i in range(0, len(bits), 8))
    header = struct.pack(">5BHBHH", version, 0x80, 0, height, width, mines, PITCH, 0, 0)
    names = f"Metasweeper\0{replay.player}\0".encode()
    if version == 3:
        return header + _u24(replay.ms) + names + bytes(6) + bitmap + b"".join(
            bytes([CODES[kind]]) + _u24(ms) + struct.pack(">HH", x, y)
            for ms, kind, x, y in replay.events) + b"\xff"
    events = b"".join(
        struct.pack(">BHBBhh", 255, now.ms - last.ms, CODES[now.kind], 0, now.x - last.x,
                    now.y - last.y)
        for last, now in zip([MouseEvent(0, "", 0, 0), *replay.events], replay.events))
    return header + struct.pack(">I", replay.ms) + b"XX" + bytes(16) + names + bytes(4) + bitmap \
        + bytes(2) + events + bytes(3)


def _shuffled(bits: int, size: int, key: int) -> bytes:
    a, b = math.sqrt(key), math.sqrt(key + 1000)
    c, d = math.sqrt(a + 1000), math.sqrt(b + 1000)
    terms = [math.cos(c + 1000), math.sin(math.sqrt(b)), math.cos(c),
             math.sin(math.sqrt(a) + 1000), math.cos(d), math.sin(d)]
    digits = "".join(f"{round(abs(term) * 1e8):08d}" for term in terms[:size])
    order = sorted(range(8 * size), key=digits.__getitem__)
    return sum((bits >> i & 1) << place for i, place in enumerate(order)).to_bytes(size, "little")


def mvf(replay: Replay, is_097: bool) -> bytes:
    key, events = 4711, b""
    for (ms, _, x, y), down in replay.button_states():
        rest = y | x << 9 | ms % 1000 // 10 << 18 | ms // 1000 << 25 if is_097 \
            else y + 32 | x + 32 << 11 | ms << 22
        buttons = ("r" in down) | ("m" in down) << 1 | ("l" in down) << 2
        events += _shuffled(buttons | rest << 3, 5 if is_097 else 6, key)
    header = (b"\x11\x4d".ljust(27) + (b"5" if is_097 else b"7")).ljust(83 if is_097 else 80, b"\0")
    time = struct.pack(">HB10x", replay.ms // 1000, replay.ms % 1000 // 10) if is_097 \
        else _u24(replay.ms)
    return header + time + b"\0" + replay.mine_list(1) + _short_text(replay.player) \
        + struct.pack(">H", key) + _u24(len(replay.events)) + events


def old_mvf(replay: Replay) -> bytes:
    events = b"".join(
        struct.pack(">BBBHHx", ms // 1000, ms % 1000 // 10,
                    ("l" in down) | ("m" in down) << 1 | ("r" in down) << 2, x, y)
        for (ms, _, x, y), down in replay.button_states())
    return replay.mine_list(0) + bytes(2) + events \
        + struct.pack(">HB", replay.ms // 1000, replay.ms % 1000 // 10) \
        + replay.player.encode().ljust(100) + bytes(22)


# By a name for the file.
WRITERS: dict[str, Callable[[Replay], bytes]] = {
    "game.rawvf": rawvf, "game.avf": avf,
    "v1.rmv": lambda replay: rmv(replay, 1), "v2.rmv": lambda replay: rmv(replay, 2),
    "v3.evf": lambda replay: evf(replay, 3), "v4.evf": lambda replay: evf(replay, 4),
    "0.96.mvf": old_mvf, "0.97.mvf": lambda replay: mvf(replay, True),
    "2007.mvf": lambda replay: mvf(replay, False)}


def drawn(*rows: str, player: str = "Tester") -> Replay:
    """A game yet to be played, on a board where each * is a mine."""
    mines = [(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "*"]
    return Replay(Layout(Board(len(rows[0]), len(rows), len(mines)), mines), player)


def write_seeds(folder: Path) -> None:
    """The oldest MVF knows only the standard boards, and the fuzzer grades only tiny ones."""
    folder.mkdir(exist_ok=True)
    usual, tiny = (random_replay(board, random.Random(1))
                   for board in (Board(8, 8, 10), Board(4, 3, 3)))
    for name, write in (WRITERS | {"board.mbf": mbf}).items():
        (folder / name).write_bytes(write(usual))
    (folder / "tiny.rawvf").write_bytes(rawvf(tiny))
    (folder / "tiny.mbf").write_bytes(mbf(tiny))


if __name__ == "__main__":
    write_seeds(Path(sys.argv[1]))
