"""Turns the float network into the 8-bit file that hex/internal/neural reads."""

import struct
import zlib
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from network import INPUT_SCALE, PLANES, Network, pool

VERSION = 2
TAPS = torch.tensor([0, 1, 3, 4, 5, 7, 8])  # a cell and its neighbours, in a 3x3 square
VALUE_LIMIT = 4096  # for the highest activation: values below zero, which are not measured, need room too
SUM_LIMIT = 24000  # of the 32767 where sums saturate, leaving room for positions unlike those that set the scales
ACTIVATION_LIMIT = 115  # of 127, likewise: the pooled maxima carry the value, so clipping one shrinks it
WEIGHT_LIMIT = 124  # of 127, leaving room for rounding


def heaviest(weights: Tensor) -> Tensor:
    """Returns each output's largest weight, or sum of a row's weights. The avx512 kernel is slower if one passes 8 bits."""
    rows = F.pad(weights, (0, 0, 0, 1))[:, [0, 1, 7, 2, 3, 4, 7, 5, 6]].view(len(weights), 3, 3, -1)
    u, v, w = rows.unbind(2)
    return ((u + w).abs() + v.abs()).maximum(u.abs()).maximum(w.abs()).amax((1, 2))


def rounded(weights: Tensor, inputs: Tensor, padding: int) -> Tensor:
    """Rounds to 8 bits an input at a time, and lets the later weights make up for each error (GPTQ)."""
    squares = F.unfold(inputs, 3, padding=padding).reshape(*inputs.shape[:2], 9, -1)
    patches = squares[:, :, TAPS].permute(0, 3, 2, 1).flatten(2).flatten(0, 1)
    moments = (patches.T @ patches).double()
    moments += (0.002 * moments.diagonal().mean() + 1) * torch.eye(len(moments))
    spread = torch.linalg.cholesky(moments.inverse(), upper=True).float()
    weights = weights.flatten(1).clone()
    for i in range(weights.shape[1]):
        error = weights[:, i] - weights[:, i].round().clamp(-127, 127)
        weights[:, i:] -= torch.outer(error, spread[i, i:] / spread[i, i])
    return weights


def refitted(value: nn.Linear, hidden: Tensor, odds: Tensor) -> tuple[Tensor, Tensor]:
    """Returns the last layer, corrected by ridge regression: rounding shifts the opening one way, and the ending the other."""
    errors = odds - value(hidden)[:, 0]
    shares = F.normalize(odds.sigmoid() * (-odds).sigmoid(), p=1, dim=0)  # even positions matter most
    mean = shares @ hidden
    weighted = (hidden - mean).T * shares
    moments = weighted @ (hidden - mean)
    change = torch.linalg.solve(moments + (moments.diagonal().mean() + 1e-6) * torch.eye(len(mean)), weighted @ errors)
    return value.weight + change, value.bias + shares @ errors - mean @ change


@torch.no_grad()
def quantise(net: Network, planes: Tensor, *others: Tensor) -> bytes:
    """Returns the file that Go reads, fitted to some positions. Its scales leave room for those of other shapes too."""
    highest = torch.tensor(0.0)
    for boards in (*others, planes):
        layers: list[Tensor] = []
        odds = net(boards, layers)[1]
        highest = torch.maximum(highest, torch.stack([a.amax((0, 2, 3)) for a in layers]))
    # Weight decay shrinks the activations over a run, so no fixed scale would suit Go's 16-bit values.
    value_scale = VALUE_LIMIT / highest.max().item()
    scales = [torch.full([PLANES], INPUT_SCALE), *(ACTIVATION_LIMIT / highest.clamp(min=128 / value_scale))]
    channels = len(net.policy)
    parts = [b"BITPLYNN", struct.pack("<4I", VERSION, len(net.first), channels, PLANES)]

    def put(kind: str, *tensors: Tensor) -> None:
        for t in tensors:
            parts.append((t if kind == "<f4" else t.round().clamp(-32767, 32767)).numpy().astype(kind).tobytes())

    def put_dense(layer: Any, scale: Tensor, unit: float) -> None:
        put("<f4", (layer.weight * unit / scale.repeat(2)).T, layer.bias * unit)

    # Rough follows what Go will compute, so that each bias can undo the mean error so far.
    rough, streams = planes, torch.zeros(2, *layers[0].shape)
    convs: list[Any] = [net.stem, *(c for pair in zip(net.first, net.second, strict=True) for c in pair)]
    for i, (conv, inputs) in enumerate(zip(convs, [planes, *layers], strict=False)):
        weights, exact = conv.weight.view(channels, 7, -1) / scales[i], conv(inputs)
        largest = (exact - conv.bias[:, None, None]).abs().amax((0, 2, 3))
        unit = torch.minimum(SUM_LIMIT / largest, WEIGHT_LIMIT / heaviest(weights))
        gain = (32768 * value_scale / unit).ceil().clamp(1, 32767)
        unit = (32768 * value_scale / gain)[:, None]
        weights = rounded(weights * unit[:, None], inputs[:48] * scales[i][:, None, None], conv.padding)
        coarse = {"weight": weights / unit * scales[i].repeat(7), "bias": torch.zeros(channels)}
        both = torch.stack([exact, torch.func.functional_call(conv, coarse, rough)])
        if i % 4 == 3:
            put_dense(net.pools[i // 4], scales[i], value_scale)
            both += net.pools[i // 4](torch.stack([pool(inputs), pool(rough)]))[..., None, None]
        if i % 2 == 0:
            both = streams = streams + both
        bias = ((both[0] - both[1]).mean((0, 2, 3)) * value_scale).round()
        both[1] += bias[:, None, None] / value_scale
        scale = scales[i + 1][:, None, None]
        rough = (both[1] * scale).round().clamp(0, 127) / scale
        put("i1", weights.view(channels, -1, 2).transpose(0, 1))
        put("<i2", gain, bias, scales[i + 1] * 32768 / value_scale)
    policy = net.policy / scales[-1]
    step = policy.abs().max() / 32767
    put("<i2", policy / step)
    put("<f4", step)
    put_dense(net.hidden, scales[-1], 1)
    put("<f4", *refitted(net.value, net.hidden(pool(rough)).relu(), odds))
    body = b"".join(parts)
    return body + struct.pack("<I", zlib.crc32(body))
