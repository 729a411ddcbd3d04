"""Trains the Hex network on the self-play samples in a folder; see docs/training.md."""

import argparse
import copy
import json
import os
import struct
import time
import zlib
from pathlib import Path
from typing import Any

import numpy as np
import torch
import torch.nn.functional as F
from numpy.typing import NDArray
from torch import Tensor, nn

# These follow hex/internal/planes and hex/internal/neural.
PLANES, CHANNELS, HIDDEN = 16, 32, 32
VULNERABLE = 14
HALF_TURN_PLANES = [0, 1, 3, 2, 5, 4, *range(6, PLANES)]
TAPS = torch.tensor([0, 1, 3, 4, 5, 7, 8])  # a cell and its neighbours, in a 3x3 square
INPUT_SCALE, STREAM_SCALE = 64.0, 256.0
SUM_LIMIT = 24000  # of 32767, leaving room for positions unlike those that set the scales

BATCH = 128
SAVE_EVERY = 200
Records = NDArray[np.void]


class HexConv(nn.Module):
    def __init__(self, inputs: int, gain: float, padding: int = 1) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(CHANNELS, 7 * inputs) * gain / (7 * inputs) ** 0.5)
        self.bias = nn.Parameter(torch.zeros(CHANNELS))
        self.padding = padding

    def forward(self, x: Tensor) -> Tensor:
        taps = self.weight.view(CHANNELS, 7, -1)
        square = taps.new_zeros(CHANNELS, 9, taps.shape[2]).index_copy(1, TAPS, taps)
        return F.conv2d(x, square.view(CHANNELS, 3, 3, -1).permute(0, 3, 1, 2), self.bias, padding=self.padding)


def pool(x: Tensor) -> Tensor:
    return torch.cat([x.permute(0, 2, 3, 1).mean((1, 2)), F.max_pool2d(x, x.shape[2]).flatten(1)], 1)


class Network(nn.Module):
    def __init__(self, blocks: int) -> None:
        super().__init__()
        self.stem = HexConv(PLANES, 1, padding=0)
        self.first = nn.ModuleList(HexConv(CHANNELS, 1.4) for _ in range(blocks))
        self.second = nn.ModuleList(HexConv(CHANNELS, 0.3) for _ in range(blocks))
        self.pools = nn.ModuleList(nn.Linear(2 * CHANNELS, CHANNELS) for _ in range(blocks // 2))
        self.policy = nn.Parameter(torch.randn(CHANNELS) * 0.1)
        self.hidden = nn.Linear(2 * CHANNELS, HIDDEN)
        self.value = nn.Linear(HIDDEN, 1)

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
        logits = (layers[-1].permute(0, 2, 3, 1) @ self.policy).flatten(1)
        return logits, self.value(self.hidden(pool(layers[-1])).relu())[:, 0]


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


@torch.no_grad()
def quantise(net: Network, planes: Tensor) -> bytes:
    """Returns the file that Go reads, with scales that suit the given positions."""
    layers: list[Tensor] = []
    net(planes, layers)
    scales = [torch.full([PLANES], INPUT_SCALE), *(127 / a.amax((0, 2, 3)).clamp(min=0.51) for a in layers)]
    parts = [b"BITPLYNN", struct.pack("<II", 1, len(net.first))]

    def put(kind: str, *tensors: Tensor) -> None:
        for t in tensors:
            parts.append((t if kind == "<f4" else t.round().clamp(-32767, 32767)).numpy().astype(kind).tobytes())

    def put_dense(layer: Any, scale: Tensor, unit: float) -> None:
        put("<f4", (layer.weight * unit / scale.repeat(2)).T, layer.bias * unit)

    convs: list[Any] = [net.stem, *(c for pair in zip(net.first, net.second, strict=True) for c in pair)]
    for i, (conv, inputs) in enumerate(zip(convs, [planes, *layers], strict=False)):
        if i % 4 == 3:
            put_dense(net.pools[i // 4], scales[i], STREAM_SCALE)
        weights = conv.weight.view(CHANNELS, 7, -1) / scales[i]
        largest = (conv(inputs) - conv.bias[:, None, None]).abs().amax((0, 2, 3))
        unit = torch.minimum(SUM_LIMIT / largest, 127 / weights.abs().amax((1, 2)))
        gain = (32768 * STREAM_SCALE / unit).ceil().clamp(1, 32767)
        weights = weights * (32768 * STREAM_SCALE / gain)[:, None, None]
        put("i1", rounded(weights, inputs[:48] * scales[i][:, None, None], conv.padding).view(CHANNELS, -1, 2).transpose(0, 1))
        put("<i2", gain, conv.bias * STREAM_SCALE, scales[i + 1] * 32768 / STREAM_SCALE)
    policy = net.policy / scales[-1]
    step = policy.abs().max() / 32767
    put("<i2", policy / step)
    put("<f4", step)
    put_dense(net.hidden, scales[-1], 1)
    put("<f4", net.value.weight, net.value.bias)
    body = b"".join(parts)
    return body + struct.pack("<I", zlib.crc32(body))


def read_samples(path: Path) -> Records:
    with path.open("rb") as file:
        header = file.read(16)
    if len(header) < 16 or header[:12] != b"BITPLYSP" + struct.pack("<I", 1):
        raise SystemExit(f"{path} is not a file of samples in format version 1")
    side = header[12]
    record = np.dtype([("planes", "u1", (side + 2, side + 2, PLANES)), ("policy", "<u2", (side, side)), ("value", "<f4")])
    if (path.stat().st_size - 16) % record.itemsize:
        raise SystemExit(f"{path} is truncated; delete it")
    return np.fromfile(path, record, offset=16)


def tensors(records: Records, half_turn: bool = False) -> tuple[Tensor, Tensor, Tensor]:
    planes, policy = records["planes"], records["policy"]
    if half_turn:
        planes, policy = planes[:, ::-1, ::-1][..., HALF_TURN_PLANES], policy[:, ::-1, ::-1]
    return (
        torch.from_numpy(np.ascontiguousarray(planes, np.float32) / np.float32(INPUT_SCALE)).permute(0, 3, 1, 2),
        torch.from_numpy(policy.astype(np.float32) / 65535).flatten(1),
        torch.from_numpy(records["value"].copy()),
    )


class Window:
    """The newest samples. It grows with the run, as the network changes more slowly."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.chunks: dict[Path, Records] = {}
        self.total = 0
        self.random = np.random.default_rng()

    def refresh(self) -> None:
        paths = sorted(self.folder.glob("*.samples"), reverse=True)
        counts = [int(path.stem.rsplit("-", 1)[1]) for path in paths]
        self.total = sum(counts)
        room, chunks = min(10_000 + self.total // 3, 1_000_000), {}
        for path, count in zip(paths, counts, strict=True):
            if room > 0:
                chunks[path] = self.chunks[path] if path in self.chunks else read_samples(path)
            room -= count
        self.chunks = chunks

    def draw(self, count: int, largest: bool = False) -> Records:
        """Returns samples from boards of one size."""
        chunks = list(self.chunks.values())
        like = max(chunks, key=lambda c: c.itemsize) if largest else chunks[self.random.integers(len(chunks))]
        chunks = [c for c in chunks if c.itemsize == like.itemsize]
        records = np.empty(count, like.dtype)
        for i, k in enumerate(self.random.integers(len(chunks), size=count)):
            records[i] = chunks[k][self.random.integers(len(chunks[k]))]
        return records


def losses(net: Network, planes: Tensor, policy: Tensor, value: Tensor) -> Tensor:
    """Returns how far the policy and the value are from their targets, in nats."""
    logits, odds = net(planes)
    cells = planes[:, :, 1:-1, 1:-1].flatten(2)
    logits = logits.masked_fill(cells[:, 0] + cells[:, 1] + cells[:, VULNERABLE] > 0, -1e4)
    policy_loss = F.kl_div(logits.log_softmax(1), policy, reduction="batchmean")
    return torch.stack([policy_loss, F.binary_cross_entropy_with_logits(odds, (value + 1) / 2)])


class Muon:
    """Steps along the orthogonalised momentum, which needs far fewer samples than Adam.

    torch.optim.Muon works in bfloat16, which is slow on processors without it.
    """

    def __init__(self, matrices: list[nn.Parameter]) -> None:
        self.momenta = {p: torch.zeros_like(p) for p in matrices}

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for p, momentum in self.momenta.items():
            assert p.grad is not None
            x = p.grad.lerp(momentum.lerp_(p.grad, 0.1), 0.9)
            x /= x.norm() + 1e-9
            for _ in range(5):  # Newton-Schulz, with Jordan's coefficients
                square = x @ x.T
                x = 3.4445 * x + (2.0315 * square @ square - 4.775 * square) @ x
            p.mul_(1 - 0.03 * rate).sub_(x, alpha=rate)


def replace(path: Path, data: bytes) -> None:
    part = path.with_suffix(".part")
    part.write_bytes(data)
    part.replace(path)


def load(path: Path) -> tuple[Network, int]:
    saved = torch.load(path, weights_only=True)
    if saved.get("version") != 1:
        raise SystemExit(f"{path} does not hold weights in format version 1")
    net = Network(saved["blocks"])
    net.load_state_dict(saved["weights"])
    return net, saved["steps"]


def save(path: Path, net: Network, steps: int) -> None:
    part = path.with_suffix(".part")
    torch.save({"version": 1, "blocks": len(net.first), "steps": steps, "weights": net.state_dict()}, part)
    part.replace(path)


def train(args: argparse.Namespace) -> None:
    folder: Path = args.folder
    weights, origin = folder / "weights.pt", folder / "origin.json"
    start = weights if weights.exists() else args.start
    net, steps = load(start) if start else (Network(args.blocks), 0)
    if not origin.exists():
        replace(origin, json.dumps({"steps": steps}).encode())
    inherited = json.loads(origin.read_text())["steps"]
    if not (folder / "network.bin").exists():
        replace(folder / "network.bin", quantise(net, 2 * torch.rand(64, PLANES, 9, 9)))

    average = copy.deepcopy(net)  # what plays: it is free of the last steps' noise
    muon = Muon([p for p in net.parameters() if p.dim() == 2 and len(p) > 1])
    adam = torch.optim.AdamW([p for p in net.parameters() if p not in muon.momenta], betas=(0.9, 0.99))
    window = Window(folder / "samples")
    parent = os.getppid()  # it changes if the loop is killed
    while os.getppid() == parent and (not args.steps or steps < args.steps):
        window.refresh()
        if (steps - inherited + SAVE_EVERY) * BATCH > args.reuse * window.total:
            time.sleep(1)
            continue
        total = torch.zeros(2)
        for _ in range(SAVE_EVERY):
            loss = losses(net, *tensors(window.draw(BATCH), half_turn=steps % 2 == 1))
            net.zero_grad()
            torch.autograd.backward(loss[0] + 2 * loss[1])
            rate = args.rate / (1 + steps / 500) ** 0.5
            adam.param_groups[0]["lr"] = rate / 4
            adam.step()
            muon.step(rate)
            steps, total = steps + 1, total + loss.detach()
            for mean, p in zip(average.parameters(), net.parameters(), strict=True):
                mean.detach().lerp_(p.detach(), max(20 / (20 + steps), 0.005))
        save(weights, average, steps)
        replace(folder / "network.bin", quantise(average, tensors(window.draw(256, largest=True))[0]))
        policy, value = (total / SAVE_EVERY).tolist()
        print(f"{time.strftime('%X')} step {steps}, {window.total} positions: policy {policy:.3f}, value {value:.3f}", flush=True)


@torch.no_grad()
def answer(args: argparse.Namespace) -> None:
    net = load(args.weights)[0]
    for path in args.samples:
        logits, odds = net(tensors(read_samples(path))[0])
        for row in torch.cat([odds[:, None], logits], 1).tolist():
            print(" ".join(f"{x:.2f}" for x in row))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    run = commands.add_parser("train", help="train on FOLDER/samples as they arrive, and keep FOLDER/network.bin fresh")
    run.add_argument("folder", type=Path)
    run.add_argument("--start", type=Path, help="the weights that a new folder starts from (default: random ones)")
    run.add_argument("--blocks", type=int, default=5, help="of a network with random weights")
    run.add_argument("--steps", type=int, default=0, help="stop at this step (default: never)")
    run.add_argument("--reuse", type=float, default=4, help="the most times that a sample is used, on average")
    run.add_argument("--rate", type=float, default=0.03, help="the learning rate at step 0")
    run.add_argument("--threads", type=int, default=1)
    run.set_defaults(command=train)
    ask = commands.add_parser("answer", help="print each sample's log-odds and logits")
    ask.add_argument("weights", type=Path)
    ask.add_argument("samples", type=Path, nargs="+")
    ask.set_defaults(command=answer, threads=1)
    args = parser.parse_args()
    torch.set_num_threads(args.threads)
    torch.set_flush_denormal(True)
    args.command(args)


if __name__ == "__main__":
    main()
