"""Runs the trunk through native/trunk.c, which trains several times as fast on one core as PyTorch does."""

import ctypes
import functools
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from gpu import GPU
from network import WIDTHS, Network, pool

# Not -ffast-math: it would set the whole process's way of rounding.
FLAGS = "-O3 -ffinite-math-only -fassociative-math -fno-signed-zeros -fno-trapping-math -fno-math-errno -fno-strict-aliasing"
# With any other tuning, GCC spills the tile of sums from its registers.
TARGET = "-march=native -mtune=icelake-server -mprefer-vector-width=512"


def suits(net: Network) -> bool:
    processor = not GPU and torch.backends.cpu.get_cpu_capability().startswith("AVX")
    return processor and len(net.policy) in WIDTHS and shutil.which("cc") is not None


class Layer(ctypes.Structure):
    _fields_ = [("arrays", ctypes.c_void_p * 8), ("inputs", ctypes.c_int), ("outputs", ctypes.c_int), ("border", ctypes.c_int)]


class Trunk:
    """Answers as the network does. Its parameters must have gradients already, which backward adds to."""

    def __init__(self, net: Network) -> None:
        self.net, self.packed_version = net, -1
        convs: list[Any] = [net.stem, *(c for pair in zip(net.first, net.second, strict=True) for c in pair)]
        self.layers = (Layer * len(convs))()
        for i, (layer, conv) in enumerate(zip(self.layers, convs, strict=True)):
            parameters = [*conv.parameters(), *(net.pools[i // 4].parameters() if i % 4 == 3 else [])]
            layer.arrays[: 2 * len(parameters)] = [t.data_ptr() for p in parameters for t in (p, p.grad)]
            layer.inputs, layer.outputs, layer.border = conv.weight.shape[1] // 7, len(conv.weight), 1 - conv.padding

    @functools.cached_property
    def library(self) -> ctypes.CDLL:
        with tempfile.TemporaryDirectory() as folder:
            source, built = Path(__file__).parent / "native" / "trunk.c", Path(folder) / "trunk.so"
            subprocess.run(["cc", *FLAGS.split(), *TARGET.split(), "-shared", "-fPIC", "-o", built, source, "-lm"], check=True)
            return ctypes.CDLL(str(built))

    def call(self, name: str, *arrays: Tensor) -> None:
        shape = (ctypes.c_int * 4)(*arrays[-1].shape[:3], len(self.layers))
        self.library[name](shape, self.layers, *(ctypes.c_void_p(a.data_ptr()) for a in arrays))

    def __call__(self, planes: Tensor) -> tuple[Tensor, Tensor]:
        if self.packed_version != self.net.stem.weight._version:  # a step changes it
            self.packed_version = self.net.stem.weight._version
            self.library.pack(self.layers, len(self.layers))
        stream = torch.empty(len(planes), planes.shape[2] - 2, planes.shape[3] - 2, len(self.net.policy), requires_grad=True)
        self.call("forward", planes.permute(0, 2, 3, 1).contiguous(), stream)
        stream.register_hook(lambda slopes: self.call("backward", slopes.clone(memory_format=torch.contiguous_format)))
        last = stream.relu()
        return (last @ self.net.policy).flatten(1), self.net.odds(pool(last.permute(0, 3, 1, 2)))
