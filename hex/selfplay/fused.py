"""Runs the trunk through cuda/trunk.cu, which is several times as fast on a Hopper GPU as PyTorch is."""

import functools
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

from gpu import DEVICE, GPU
from kernels import Kernels
from network import INPUT_SCALE, PLANES, Network
from samples import Shape

# These follow cuda/tile.h.
CHANNELS, GROUP = 64, 128
SHARED, LAYER_BYTES = 227 * 1024, 2 * 7 * CHANNELS**2
SLOPE_SCALE = 16  # keeps each sample's slopes within half precision


def suits(net: Network) -> bool:
    return GPU and torch.cuda.get_device_capability() == (9, 0) and len(net.policy) == CHANNELS


def product(name: str, kind: str, count: int, form: str, transposed: int) -> str:
    """Returns a function that has the tensor cores add a product to so many registers."""
    registers = ", ".join(f"%{i}" for i in range(count))
    sums = ", ".join(f'"+{"f" if kind == "float" else "r"}"(sums[{i}])' for i in range(count))
    return f"""INLINE void {name}({kind} *sums, Matrix a, Matrix b, int adding) {{
        asm volatile("{{.reg .pred p; setp.ne.b32 p, %{count + 2}, 0; wgmma.mma_async.sync.aligned.{form}.f16.f16 "
            "{{{registers}}}, %{count}, %{count + 1}, p, 1, 1, {transposed}, {transposed};}}"
            : {sums} : "l"(a), "l"(b), "r"(adding));}}"""


class Layout:
    """The sizes that cuda/tile.h describes, and the kernels for them."""

    def __init__(self, columns: int, rows: int) -> None:
        spans = -(-(columns + 1) * rows // 256)
        span, halo = -(-(columns + 1) * rows // (8 * spans)) * 8, (columns + 9) // 8 * 8
        self.places, self.sheet = span * spans, 16 * (8 * (span * spans + halo) + halo + 8)
        # Two tiles take half as many of a thread's registers as there are places.
        self.boards = min(4, (SHARED - 2 * LAYER_BYTES) // (self.sheet + 8 * CHANNELS), max(512 // (self.places // 2 + 36), 2))
        self.stages = min(4, SHARED // (2 * self.sheet))
        assembly = product("multiply", "Pair", span // 4, f"m64n{span}k16.f16", 0)
        assembly += product("multiplyTransposed", "float", 32, "m64n64k16.f32", 1)
        sizes = {"SPAN": span, "SPANS": spans, "HALO": halo, "BOARDS": self.boards, "STAGES": self.stages}
        self.kernels = Kernels("trunk.cu", assembly, COLUMNS=columns, ROWS=rows, **sizes)

    def through_layers(self, name: str, boards: int, *fields: Tensor | int) -> None:
        shared = 2 * LAYER_BYTES + self.boards * (self.sheet + 8 * CHANNELS)
        self.kernels.launch(name, -(-boards // self.boards), self.boards * GROUP, shared, boards, *fields)


layout = functools.cache(Layout)


def widening() -> Tensor:
    """Returns the matrix that takes the stem's weights to those of a layer that sees no border."""
    matrix = torch.zeros(7, PLANES, 7, CHANNELS)
    for tap in range(7):
        matrix[tap, :, tap, :PLANES] = torch.eye(PLANES)
    # Beyond the top, bottom, left and right: the taps that reach there, and the planes that are full.
    for edge, taps in enumerate([(0, 1), (5, 6), (0, 2), (4, 6)]):
        for tap in taps:
            matrix[tap, [edge // 2, 2 + edge], 3, PLANES + edge] = 127 / INPUT_SCALE
    return matrix.view(7 * PLANES, -1).to(DEVICE)


def empty(*sizes: int, kind: torch.dtype = torch.float32) -> Tensor:
    return torch.empty(sizes, dtype=kind, device=DEVICE)


class Trunk:
    """Answers as the network did at the last pack. To train, its parameters must have gradients already."""

    def __init__(self, net: Network) -> None:
        self.net, self.widening = net, widening()
        self.convs: list[Any] = [net.stem, *(c for pair in zip(net.first, net.second, strict=True) for c in pair)]
        self.pools: list[Any] = list(net.pools)
        self.weights = empty(2, len(self.convs), 7, 8, CHANNELS, 8, kind=torch.float16)  # forward's, then backward's
        self.dense = empty(2, len(self.pools), CHANNELS, 2, CHANNELS, kind=torch.float16)
        self.biases = empty(len(self.convs), CHANNELS)
        self.pack()

    @torch.no_grad()
    def pack(self) -> None:
        weights = torch.stack([self.net.stem.weight @ self.widening, *(c.weight for c in self.convs[1:])])
        self.weights[0] = weights.view(-1, CHANNELS, 7, 8, 8).permute(0, 2, 3, 1, 4)
        self.weights[1] = weights.view(-1, 8, 8, 7, CHANNELS).permute(0, 3, 1, 4, 2).flip(1)
        self.biases.copy_(torch.stack([c.bias for c in self.convs]))
        if self.pools:
            self.dense[0] = torch.stack([p.weight for p in self.pools]).unflatten(2, (2, -1))
            self.dense[1] = self.dense[0].transpose(1, 3)
            self.biases[3::4] += torch.stack([p.bias for p in self.pools])

    def parameters(self, backward: int) -> list[Tensor | int]:
        return [len(self.convs), self.weights[backward], self.dense[backward], self.biases, self.net.policy]

    def __call__(self, planes: Tensor) -> tuple[Tensor, Tensor]:
        planes = planes.permute(0, 2, 3, 1).half().contiguous()
        boards, shape, layers = len(planes), (planes.shape[2] - 2, planes.shape[1] - 2), len(self.convs)
        sizes = layout(*shape)
        logits, pooled = empty(boards, shape[0] * shape[1]), empty(len(self.pools) + 1, boards, 2 * CHANNELS)
        if not torch.is_grad_enabled():
            sizes.through_layers("evaluate", boards, *self.parameters(0), planes, logits, pooled)
            return logits, self.net.odds(pooled[-1])
        inputs = empty(layers + 1, boards, 8, sizes.places, 8, kind=torch.float16)
        marks = empty(layers + 1, boards, 2, -(-sizes.places // 64), GROUP, kind=torch.int32)
        sizes.through_layers("forwardKeeping", boards, *self.parameters(0), planes, logits, pooled, inputs, marks)
        outputs = torch.cat([logits, pooled[-1]], 1).requires_grad_()
        outputs.register_hook(lambda slopes: self.backward(shape, slopes, pooled, inputs, marks))
        return outputs[:, : -2 * CHANNELS], self.net.odds(outputs[:, -2 * CHANNELS :])

    @torch.no_grad()
    def backward(self, shape: Shape, given: Tensor, pooled: Tensor, inputs: Tensor, marks: Tensor) -> None:
        sizes, boards, layers = layout(*shape), len(given), len(self.convs)
        scale = SLOPE_SCALE * boards
        of_logits = F.pad(given[:, : -2 * CHANNELS].unflatten(1, shape[::-1]) * scale, (0, 1)).flatten(1)
        of_logits = F.pad(of_logits, (0, sizes.places - of_logits.shape[1]))
        shares = max(torch.cuda.get_device_properties().multi_processor_count // layers, 1) if GPU else 2
        sums, gradients = empty(layers, boards, CHANNELS), empty(layers, shares, CHANNELS, 7 * CHANNELS)
        slopes = [of_logits.half(), (given[:, -2 * CHANNELS :] * scale).contiguous(), torch.empty_like(inputs[1:])]
        fields = [*self.parameters(1), 0, 0, 0, inputs, marks, *slopes, sums, gradients, shares]
        sizes.through_layers("backward", boards, *fields)
        sizes.kernels.launch("differentiate", layers * shares, 7 * GROUP, 2 * sizes.stages * sizes.sheet, boards, *fields)

        weights, biases = gradients.sum(1), sums.sum(1)
        found = [weights[0] @ self.widening.T, *weights[1:], *biases, *(sums[3::4].mT @ pooled[:-1]), *biases[3::4]]
        found.append((inputs[-1] * of_logits[:, None, :, None]).sum(0).sum(1).flatten())
        owners = [getattr(part, name) for parts in (self.convs, self.pools) for name in ("weight", "bias") for part in parts]
        totals: list[Any] = [p.grad for p in (*owners, self.net.policy)]
        torch._foreach_add_(totals, found, alpha=1 / scale)
