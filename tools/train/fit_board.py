"""The network that tells, from all the sites of a lattice, where the board is and what each of its
cells means."""

import itertools
import math
import struct
import subprocess
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from train import hard_skins, networks, scene
from train.networks import Layer
from train.scene import OUTSIDE, Scene
from train.skin import COVERED, Skin

PROGRAM = Path(__file__).parents[2] / "build/describe-sites"
FEATURES, WIDE = 64, 48
LAYERS = [Layer(WIDE), Layer(WIDE, adds_input=True),
          *(Layer(WIDE, (3, 3), padding=(reach, reach), dilation=reach, adds_input=True)
            for reach in (1, 1, 2, 4, 1)), Layer(WIDE, adds_input=True), Layer(10)]
SCENES, HARD_SCENES, STEPS, BATCH = 40_000, 13_000, 22_000, 16


def answer(tile: int) -> int:
    """Outside, a 0, a number, and then the other tiles: as in src/vision/cell/sites.c."""
    return 0 if tile == OUTSIDE else 1 + min(tile, 1) if tile < COVERED else 3 + tile - COVERED


def mislay(chance: Random, shot: Scene) -> Scene:
    """A lattice of the wrong pitch finds no board."""
    scale = chance.choice([(2, 2), (2, 2), (2, 1), (1, 2), (0.5, 0.5), (0.5, 1), (1.5, 1.5),
                           (1, 3)])
    columns, rows = (min(int(count / by), 16)
                     for count, by in zip((len(shot.tiles[0]), len(shot.tiles)), scale))
    return Scene(shot.picture, shot.origin, (shot.pitch[0] * scale[0], shot.pitch[1] * scale[1]),
                 [[OUTSIDE] * columns] * rows)


def lines_round(chance: Random, shot: Scene, axis: int) -> range:
    """About the board's lines and a few more, as far as the first that lies outside the picture."""
    count = len(shot.tiles) if axis else len(shot.tiles[0])
    start, pitch = shot.origin[axis], shot.pitch[axis]
    before, after = (chance.choice([-(count // 5), 1, 2, 3, 3, 3, 3, 8]) for _ in range(2))
    return range(max(-before, math.floor(-start / pitch - 0.5)),
                 min(count + after,
                     math.ceil((shot.picture.size[axis] - start) / pitch + 0.5)))


def describe(chance: Random, is_hard: bool,
             program: subprocess.Popen[bytes]) -> tuple[Tensor, Tensor]:
    assert program.stdin and program.stdout
    kind = chance.random()
    skin = hard_skins.any_skin(chance) if is_hard else Skin(chance)
    shot = (scene.decoy_scene if kind < 0.1 else scene.game_scene)(chance, skin)
    if kind > 0.96 and max(max(row) for row in shot.tiles) > min(min(row) for row in shot.tiles):
        shot = mislay(chance, shot)
    columns, rows = (lines_round(chance, shot, axis) for axis in range(2))
    start = shot.box(columns[0] + chance.gauss(0, 0.025), rows[0] + chance.gauss(0, 0.025))[:2]
    pitch = [side * (1 + chance.choice([0, 0, chance.gauss(0, 0.003)])) for side in shot.pitch]
    if all(side % 1 == 0 for side in pitch):
        start = (round(start[0]), round(start[1]))
    program.stdin.write(struct.pack("4i4f", *shot.picture.size, len(columns), len(rows), *start,
                                    *pitch) + shot.picture.tobytes("raw", "BGRX"))
    program.stdin.flush()
    features = np.frombuffer(program.stdout.read(4 * FEATURES * len(columns) * len(rows)), "f4")
    return (torch.tensor(features.reshape(len(rows), len(columns), FEATURES)).half(),
            torch.tensor([[answer(shot.tile_at(x, y)) for x in columns] for y in rows]).byte())


def shape_of(sample: tuple[Tensor, Tensor]) -> tuple[int, ...]:
    return tuple(sample[1].shape)


def make_samples(seed: int) -> list[list[Tensor]]:
    """Scenes of one size are stacked."""
    with subprocess.Popen([PROGRAM], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as program:
        made = [describe(Random(f"board {seed} {i}"), i >= SCENES, program)
                for i in range(SCENES + HARD_SCENES)]
    made.sort(key=shape_of)
    return [[torch.stack(column) for column in zip(*alike)]
            for _, alike in itertools.groupby(made, shape_of)]


def fit(stacks: list[list[Tensor]]) -> bytes:
    stack = networks.build(FEATURES, LAYERS)
    sizes = torch.tensor([len(answers) ** 1.2 for _, answers in stacks])

    def loss_of_batch() -> Tensor:
        features, answers = stacks[torch.multinomial(sizes, 1)]
        batch = torch.randint(len(answers), (BATCH,))
        scores = networks.run(stack, LAYERS, features[batch].permute(0, 3, 1, 2).float())
        return functional.cross_entropy(scores, answers[batch].long())

    networks.fit(stack, STEPS, 5e-3, loss_of_batch)
    return networks.pack(stack, LAYERS)
