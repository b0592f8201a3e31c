"""The network that reads a line of print, fitted by connectionist temporal classification."""

from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from train import lettering, networks, samples
from train.networks import Layer

LAYERS = [Layer(16, (4, 4), (2, 2), (1, 1)), Layer(32, (3, 3), (2, 1), (1, 1)),
          Layer(32, (3, 3), (1, 1), (1, 1), adds_input=True), Layer(80, (4, 3), (1, 1), (0, 1)),
          Layer(80, (1, 5), (1, 1), (0, 2), adds_input=True), Layer(1 + len(lettering.ALPHABET))]
LINES, STEPS, BATCH = 200_000, 24_000, 48


def make_samples(seed: int) -> list[list[Tensor]]:
    """Batches of lines of about one width."""
    lines = sorted((samples.print_sample(Random(f"print {seed} {line}")) for line in range(LINES)),
                   key=lambda line: line[0].shape[1])
    batches = []
    for first in range(0, LINES - BATCH, BATCH):
        pictures, texts = zip(*lines[first:first + BATCH])
        width = -(-pictures[-1].shape[1] // 8) * 8
        padded = [np.pad(picture, ((0, 0), (0, width - picture.shape[1]), (0, 0)), "edge")
                  for picture in pictures]
        batches.append([torch.from_numpy(np.array(padded)), torch.tensor(sum(texts, [])),
                        torch.tensor([len(text) for text in texts])])
    return batches


def fit(batches: list[list[Tensor]]) -> bytes:
    stack = networks.build(3, LAYERS)

    def loss_of_batch() -> Tensor:
        pictures, texts, lengths = batches[torch.randint(len(batches), ())]
        answers = networks.run(stack, LAYERS, networks.normalised(pictures))
        columns = answers[:, :, 0].permute(2, 0, 1).log_softmax(2)
        return functional.ctc_loss(columns, texts, torch.full((BATCH,), len(columns)), lengths,
                                   zero_infinity=True)

    networks.fit(stack, STEPS, 5e-3, loss_of_batch)
    return networks.pack(stack, LAYERS)
