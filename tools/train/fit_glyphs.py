"""The network that tells what one cell shows, and how far a patch lies off its cell."""

from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from train import networks, samples
from train.networks import Layer

LAYERS = [Layer(16, (4, 4), (2, 2), (1, 1)), Layer(32, (3, 3), (2, 2), (1, 1)),
          Layer(32, (3, 3), (1, 1), (1, 1), adds_input=True), Layer(48, (3, 3), (2, 2), (1, 1)),
          Layer(96, (3, 3)), Layer(samples.GLYPHS + 4)]
SKINS, STEPS, BATCH = 36_000, 36_000, 256


def make_samples(seed: int) -> list[Tensor]:
    made = [sample for skin in range(SKINS)
            for sample in samples.glyph_samples(Random(f"glyphs {seed} {skin}"))]
    return [torch.from_numpy(np.array(column)) for column in zip(*made)]


def fit(made: list[Tensor]) -> bytes:
    patches, glyphs, phases = made
    stack = networks.build(3, LAYERS)

    def loss_of_batch() -> Tensor:
        batch = torch.randint(len(patches), (BATCH,))
        values = networks.normalised(patches[batch])
        answers = networks.run(stack, LAYERS, values).flatten(1)
        return functional.cross_entropy(answers[:, :samples.GLYPHS], glyphs[batch]) \
            + functional.mse_loss(answers[:, samples.GLYPHS:], phases[batch].float())

    networks.fit(stack, STEPS, 6e-3, loss_of_batch)
    return networks.pack(stack, LAYERS)
