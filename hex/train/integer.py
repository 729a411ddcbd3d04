"""Runs the trunk through native/conv.c, which trains several times as fast on one core as PyTorch does."""

import ctypes
import functools
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from gpu import GPU
from network import WIDTHS, Network

# Not -ffast-math: it would set the whole process's way of rounding.
FLAGS = "-O3 -ffinite-math-only -fno-signed-zeros -fno-trapping-math -fno-math-errno -fno-strict-aliasing"
# With any other tuning, GCC spills the tile of sums from its registers.
TARGET = "-march=native -mtune=icelake-server -mprefer-vector-width=512"


def suits(net: Network) -> bool:
    processor = not GPU and torch.get_num_threads() == 1 and torch.backends.cpu.get_cpu_capability().startswith("AVX")
    return processor and len(net.policy) in WIDTHS and shutil.which("cc") is not None


@functools.cache
def library() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        source, built = Path(__file__).parent / "native" / "conv.c", Path(folder) / "conv.so"
        subprocess.run(["cc", *FLAGS.split(), *TARGET.split(), "-shared", "-fPIC", "-o", built, source, "-lm"], check=True)
        return ctypes.CDLL(str(built))


def call(name: str, shape: tuple[int, ...], *arrays: Tensor | None) -> None:
    dense = [a if a is None else a.contiguous() for a in arrays]
    library()[name]((ctypes.c_int * 6)(*shape), *(a if a is None else ctypes.c_void_p(a.data_ptr()) for a in dense))


@functools.lru_cache(256)
def packed(weight: Tensor, version: int) -> tuple[Tensor, Tensor]:
    """Returns the rounded weights and their unit, which last until a step changes the version."""
    rounded, unit = torch.empty(2 * weight.numel(), dtype=torch.int16), torch.empty(1)
    call("pack", (0, 0, 0, weight.shape[1] // 7, len(weight)), weight, rounded, unit)
    return rounded, unit


class Convolve(torch.autograd.Function):
    """A ReLU, a convolution, each board's bias and a skip connection."""

    @staticmethod
    def forward(ctx: Any, x: Tensor, weight: Tensor, bias: Tensor, skip: Tensor | None, border: int) -> Tensor:
        y = torch.empty(len(x), x.shape[1] - 2 * border, x.shape[2] - 2 * border, len(weight))
        ctx.shape = *y.shape[:3], x.shape[3], len(weight), border
        ctx.save_for_backward(x, weight)
        call("forward", ctx.shape, x, *packed(weight, weight._version), bias, skip, y)
        return y

    @staticmethod
    def backward(ctx: Any, *slopes: Tensor) -> tuple[Tensor | None, ...]:
        x, weight = ctx.saved_tensors
        dx, dw, dbias = torch.empty(x.shape), torch.zeros(weight.T.shape), torch.zeros(len(x), len(weight))
        call("backward", ctx.shape, x, *packed(weight, weight._version), slopes[0], dx, dw, dbias)
        return dx if ctx.needs_input_grad[0] else None, dw.T, dbias, slopes[0] if ctx.needs_input_grad[3] else None, None


class Pool(torch.autograd.Function):
    """A ReLU, and each channel's mean and maximum."""

    @staticmethod
    def forward(ctx: Any, x: Tensor) -> Tensor:
        pooled = torch.empty(len(x), 2 * x.shape[3])
        call("pool", x.shape, x, pooled)
        ctx.save_for_backward(x, pooled)
        return pooled

    @staticmethod
    def backward(ctx: Any, *slopes: Tensor) -> Tensor:
        x, pooled = ctx.saved_tensors
        dx = torch.empty(x.shape)
        call("unpool", x.shape, x, pooled, slopes[0], dx)
        return dx


convolve: Callable[..., Tensor] = Convolve.apply
pool: Callable[..., Tensor] = Pool.apply


def forward(net: Network, planes: Tensor, trace: list[Tensor]) -> tuple[Tensor, Tensor]:
    """Answers as the network does. The trace receives only the last layer."""
    boards = len(planes), -1
    stream = convolve(planes.permute(0, 2, 3, 1), net.stem.weight, net.stem.bias.expand(boards), None, 1)
    blocks: list[Any] = list(zip(net.first, net.second, strict=True))
    for i, (first, second) in enumerate(blocks):
        bias = first.bias + net.pools[i // 2](pool(stream)) if i % 2 else first.bias.expand(boards)
        inner = convolve(stream, first.weight, bias, None, 0)
        stream = convolve(inner, second.weight, second.bias.expand(boards), stream, 0)
    last = stream.relu()
    trace.append(last.permute(0, 3, 1, 2))
    return (last @ net.policy).flatten(1), net.odds(pool(stream))
