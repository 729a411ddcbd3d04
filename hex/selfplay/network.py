"""The Hex network in floating point, and its file of weights."""

import io
from collections.abc import Callable
from pathlib import Path

import torch
import torch.nn.functional as F
from torch import Tensor, nn

# These follow hex/internal/planes and hex/internal/neural.
PLANES, CHANNELS = 16, 32
INPUT_SCALE = 64.0
WIDTHS = range(16, 97, 16)  # the numbers of channels that Go runs

Forward = Callable[[Tensor], tuple[Tensor, Tensor]]  # a network, however it is run


class HexConv(nn.Module):
    def __init__(self, inputs: int, outputs: int, gain: float, padding: int = 1) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(outputs, 7 * inputs) * gain / (7 * inputs) ** 0.5)
        self.bias = nn.Parameter(torch.zeros(outputs))
        self.padding = padding

    def forward(self, x: Tensor) -> Tensor:
        taps = self.weight.unflatten(1, (7, -1))
        corner = torch.zeros_like(taps[:, :1])
        square = torch.cat([taps[:, :2], corner, taps[:, 2:5], corner, taps[:, 5:]], 1)
        return F.conv2d(x, square.unflatten(1, (3, 3)).permute(0, 3, 1, 2), self.bias, padding=self.padding)


def pool(x: Tensor) -> Tensor:
    highest = x.amax((2, 3)) if x.is_cuda else F.max_pool2d(x, x.shape[2:]).flatten(1)  # the faster on each
    return torch.cat([x.permute(0, 2, 3, 1).mean((1, 2)), highest], 1)


class Network(nn.Module):
    def __init__(self, blocks: int, channels: int) -> None:
        super().__init__()
        self.stem = HexConv(PLANES, channels, 1, padding=0)
        self.first = nn.ModuleList(HexConv(channels, channels, 1.4) for _ in range(blocks))
        self.second = nn.ModuleList(HexConv(channels, channels, 0.3) for _ in range(blocks))
        self.pools = nn.ModuleList(nn.Linear(2 * channels, channels) for _ in range(blocks // 2))
        self.policy = nn.Parameter(torch.randn(channels) * 0.1)
        self.hidden = nn.Linear(2 * channels, channels)
        self.value = nn.Linear(channels, 1)

    def forward(self, planes: Tensor, trace: list[Tensor] | None = None) -> tuple[Tensor, Tensor]:
        """Returns the logits and log-odds. A trace receives each layer's activations."""
        stream = self.stem(planes)
        layers = [stream.relu()]
        for i, (first, second) in enumerate(zip(self.first, self.second, strict=True)):
            inner = first(layers[-1])
            if i % 2:
                inner = inner + self.pools[i // 2](pool(layers[-1]))[:, :, None, None]
            inner = inner.relu_()
            stream = stream + second(inner)
            layers += [inner, stream.relu()]
        if trace is not None:
            trace += layers
        logits = (layers[-1].permute(0, 2, 3, 1) * self.policy).sum(3).flatten(1)
        return logits.float(), self.odds(pool(layers[-1]))

    def odds(self, pooled: Tensor) -> Tensor:
        odds: Tensor = self.value(self.hidden(pooled).relu())
        return odds[:, 0].float()


@torch.no_grad()
def grown(small: Network, blocks: int, channels: int) -> Network:
    """Returns a larger network that gives the same answers: nothing old reads anything new yet."""
    if blocks < len(small.first) or channels < len(small.policy):
        raise SystemExit(f"cannot shrink a network of {len(small.first)} blocks and {len(small.policy)} channels")
    net, known = Network(blocks, channels), small.state_dict()
    for name, new in net.named_parameters():
        if name.startswith("second") or new.dim() == 1:
            new.zero_()
        if (old := known.get(name)) is None:
            continue
        if old.dim() == 2:
            inputs = PLANES if name == "stem.weight" else len(small.policy)
            old = old.unflatten(1, (-1, inputs))
            new[: len(old)] = F.pad(old, (0, new.shape[1] // old.shape[1] - inputs)).flatten(1)
        else:
            new[: len(old)] = old
    return net


@torch.no_grad()
def blend(net: Network, relative: Network) -> None:
    """Moves a network's weights halfway to another's, which makes sense only if they come from one run."""
    if (len(net.first), len(net.policy)) != (len(relative.first), len(relative.policy)):
        raise SystemExit("cannot blend networks of different sizes")
    for own, other in zip(net.parameters(), relative.parameters(), strict=True):
        own.lerp_(other, 0.5)


def load(path: Path) -> Network:
    """Reads what store writes. Version 1 is in full precision."""
    saved = torch.load(path, weights_only=True)
    if saved.get("version") not in (1, 2):
        raise SystemExit(f"{path} does not hold weights in format version 1 or 2")
    net = Network(saved["blocks"], len(saved["weights"]["policy"]))
    net.load_state_dict(saved["weights"])
    return net


def replace(path: Path, data: bytes) -> None:
    """Writes a file whole or not at all, as search/atomicfile does for the Go programs."""
    part = path.with_suffix(".part")
    try:
        part.write_bytes(data)
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)


def store(path: Path, net: Network) -> None:
    data = io.BytesIO()
    torch.save({"version": 2, "blocks": len(net.first), "weights": {k: w.half() for k, w in net.state_dict().items()}}, data)
    replace(path, data.getvalue())
