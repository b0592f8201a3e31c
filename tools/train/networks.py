"""Stacks of convolutions, as src/vision/network.c runs them."""

import struct
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn


class Layer(NamedTuple):
    """Pairs are (down, across)."""
    outputs: int
    kernel: tuple[int, int] = (1, 1)
    stride: tuple[int, int] = (1, 1)
    padding: tuple[int, int] = (0, 0)
    dilation: int = 1
    adds_input: bool = False


def build(inputs: int, layers: list[Layer]) -> Any:
    """All but the last layer are normalised and rectified."""
    stack = nn.ModuleList()
    for layer in layers:
        convolution = nn.Conv2d(inputs, layer.outputs, layer.kernel, layer.stride, layer.padding,
                                layer.dilation)
        is_last = len(stack) == len(layers) - 1
        stack.append(nn.Sequential(convolution, *[nn.BatchNorm2d(layer.outputs)] * (not is_last)))
        inputs = layer.outputs
    return stack.to(memory_format=torch.channels_last)


def run(stack: Any, layers: list[Layer], values: Tensor) -> Tensor:
    """Takes and gives values by sample, channel, row and column."""
    for step, layer in zip(stack[:-1], layers):
        values = torch.relu(step(values) + values if layer.adds_input else step(values))
    return stack[-1](values)


def normalised(pixels: Tensor) -> Tensor:
    """As network_normalise."""
    values = pixels.permute(0, 3, 1, 2).float()
    values = values - values.mean((2, 3), keepdim=True)
    return values / (values.square().mean((1, 2, 3), keepdim=True).sqrt() + 4)


def fit(stack: Any, steps: int, rate: float, loss_of_batch: Callable[[], Tensor]) -> None:
    optimiser = torch.optim.AdamW(stack.parameters(), rate, weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=steps,
                                                   pct_start=0.1)
    mean = 0.0
    for step in range(1, steps + 1):
        loss = loss_of_batch()
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(stack.parameters(), 2)
        optimiser.step()
        schedule.step()
        mean += (loss.item() - mean) / min(step, 200)
        if step % (steps // 20) == 0:
            print(f"step {step} of {steps}: loss {mean:.4f}", file=sys.stderr, flush=True)


def pack(stack: Any, layers: list[Layer]) -> bytes:
    """The number of layers; then for each its shape, a scale and a bias for each output, and a
    signed byte for each weight."""
    data = struct.pack("<i", len(layers))
    for step, layer in zip(stack.eval(), layers):
        folded = nn.utils.fuse_conv_bn_eval(*step) if len(step) == 2 else step[0]
        weights = folded.weight.detach().permute(2, 3, 1, 0)
        scales = weights.abs().amax((0, 1, 2)).clamp(min=1e-9) / 127
        data += struct.pack("<10i", weights.shape[2], layer.outputs, *layer.kernel, *layer.stride,
                            *layer.padding, layer.dilation, layer.adds_input)
        data += torch.cat([scales, folded.bias.detach()]).numpy().astype("<f4").tobytes()
        data += (weights / scales).round().to(torch.int8).numpy().tobytes()
    return data
