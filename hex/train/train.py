"""Trains the Hex network on the self-play samples in a folder; see docs/training.md."""

import argparse
import copy
import json
import os
import struct
import time
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

# These follow hex/internal/planes and hex/internal/neural.
PLANES, CHANNELS, MAX_SIDE = 16, 32, 11
VULNERABLE = 14
TAPS = torch.tensor([0, 1, 3, 4, 5, 7, 8])  # a cell and its neighbours, in a 3x3 square
INPUT_SCALE, STREAM_SCALE = 64.0, 256.0
SUM_LIMIT = 24000  # of 32767, leaving room for positions unlike those that set the scales

ROUND = 200  # steps between looks at the folder
SAVE_SECONDS = 10
GPU = torch.cuda.is_available()
DEVICE = torch.device("cuda" if GPU else "cpu")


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
    highest = x.amax((2, 3)) if x.is_cuda else F.max_pool2d(x, x.shape[2]).flatten(1)  # the faster on each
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
        return logits.float(), self.odds(layers[-1])

    def odds(self, last: Tensor) -> Tensor:
        odds: Tensor = self.value(self.hidden(pool(last)).relu())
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
    odds = net(planes, layers)[1]
    scales = [torch.full([PLANES], INPUT_SCALE), *(127 / a.amax((0, 2, 3)).clamp(min=0.51) for a in layers)]
    parts = [b"BITPLYNN", struct.pack("<II", 1, len(net.first))]

    def put(kind: str, *tensors: Tensor) -> None:
        for t in tensors:
            parts.append((t if kind == "<f4" else t.round().clamp(-32767, 32767)).numpy().astype(kind).tobytes())

    def put_dense(layer: Any, scale: Tensor, unit: float) -> None:
        put("<f4", (layer.weight * unit / scale.repeat(2)).T, layer.bias * unit)

    # Rough follows what Go will compute, so that each bias can undo the mean error so far.
    rough, streams = planes, torch.zeros(2, *layers[0].shape)
    convs: list[Any] = [net.stem, *(c for pair in zip(net.first, net.second, strict=True) for c in pair)]
    for i, (conv, inputs) in enumerate(zip(convs, [planes, *layers], strict=False)):
        weights, exact = conv.weight.view(CHANNELS, 7, -1) / scales[i], conv(inputs)
        largest = (exact - conv.bias[:, None, None]).abs().amax((0, 2, 3))
        unit = torch.minimum(SUM_LIMIT / largest, 127 / weights.abs().amax((1, 2)))
        gain = (32768 * STREAM_SCALE / unit).ceil().clamp(1, 32767)
        unit = (32768 * STREAM_SCALE / gain)[:, None]
        weights = rounded(weights * unit[:, None], inputs[:48] * scales[i][:, None, None], conv.padding)
        coarse = {"weight": weights / unit * scales[i].repeat(7), "bias": torch.zeros(CHANNELS)}
        both = torch.stack([exact, torch.func.functional_call(conv, coarse, rough)])
        if i % 4 == 3:
            put_dense(net.pools[i // 4], scales[i], STREAM_SCALE)
            both += net.pools[i // 4](torch.stack([pool(inputs), pool(rough)]))[..., None, None]
        if i % 2 == 0:
            both = streams = streams + both
        bias = ((both[0] - both[1]).mean((0, 2, 3)) * STREAM_SCALE).round()
        both[1] += bias[:, None, None] / STREAM_SCALE
        scale = scales[i + 1][:, None, None]
        rough = (both[1] * scale).round().clamp(0, 127) / scale
        put("i1", weights.view(CHANNELS, -1, 2).transpose(0, 1))
        put("<i2", gain, bias, scales[i + 1] * 32768 / STREAM_SCALE)
    policy = net.policy / scales[-1]
    step = policy.abs().max() / 32767
    put("<i2", policy / step)
    put("<f4", step)
    put_dense(net.hidden, scales[-1], 1)
    put("<f4", net.value.weight, net.value.bias + (odds - net.odds(rough)).mean())
    body = b"".join(parts)
    return body + struct.pack("<I", zlib.crc32(body))


def record_bytes(side: int) -> int:
    return (side + 2) ** 2 * PLANES + 2 * side * side + 4


def read_samples(path: Path) -> tuple[int, Tensor]:
    """Returns the board's side, and a row of bytes for each sample."""
    data = np.fromfile(path, np.uint8)
    if len(data) < 16 or bytes(data[:12]) != b"BITPLYSP" + struct.pack("<I", 1) or not 0 < data[12] <= MAX_SIDE:
        raise SystemExit(f"{path} is not a file of samples in format version 1")
    side = int(data[12])
    if len(data) == 16 or (len(data) - 16) % record_bytes(side):
        raise SystemExit(f"{path} is truncated; delete it")
    return side, torch.from_numpy(data[16:]).view(-1, record_bytes(side))


def as_input(planes: Tensor, kind: torch.dtype = torch.float32) -> Tensor:
    return (planes.to(kind) / INPUT_SCALE).permute(0, 3, 1, 2)


def tensors(side: int, rows: Tensor, turned: int = 0) -> tuple[Tensor, Tensor, Tensor]:
    """Returns the planes, policies and values, with the first so many boards turned round."""
    planes, policy, value = rows[:, : record_bytes(side)].split([(side + 2) ** 2 * PLANES, 2 * side * side, 4], 1)
    planes = planes.unflatten(1, (side + 2, side + 2, PLANES))
    policy = (policy[:, ::2] + 256.0 * policy[:, 1::2]) / 65535
    stones, edges, rest = planes[:turned].flip(1, 2).split([2, 4, PLANES - 6], 3)
    planes = torch.cat([torch.cat([stones, edges.unflatten(3, (2, 2)).flip(4).flatten(3), rest], 3), planes[turned:]])
    return as_input(planes), torch.cat([policy[:turned].flip(1), policy[turned:]]), value.flatten().clone().view(torch.float32)


class Window:
    """The newest samples, in a ring. It grows with the run, as the network changes more slowly."""

    def __init__(self, folder: Path, capacity: int) -> None:
        self.folder, self.capacity = folder, capacity
        self.rows = torch.empty(capacity, record_bytes(MAX_SIDE), dtype=torch.uint8, device=DEVICE)
        self.sides = torch.zeros(capacity, dtype=torch.uint8, device=DEVICE)
        self.known: set[str] = set()
        self.total = self.written = 0

    def size(self) -> int:
        return min(10_000 + self.total // 3, self.capacity)

    def refresh(self) -> None:
        names = sorted(name for name in set(os.listdir(self.folder)) - self.known if name.endswith(".samples"))
        counts = [int(name.removesuffix(".samples").rsplit("-", 1)[1]) for name in names]
        self.known.update(names)
        newer = sum(counts)
        self.total += newer
        for name, count in zip(names, counts, strict=True):
            newer -= count
            if newer < self.size():
                side, rows = read_samples(self.folder / name)
                places = torch.arange(self.written, self.written + len(rows), device=DEVICE) % self.capacity
                self.rows[places, : rows.shape[1]], self.sides[places] = rows.to(DEVICE), side
                self.written += len(rows)

    def draw(self, batches: int, count: int) -> list[tuple[int, Tensor]]:
        """Returns batches of places in the ring, each from boards of one side."""
        places = torch.arange(max(self.written - self.size(), 0), self.written, device=DEVICE) % self.capacity
        held = self.sides[places]
        sides = held[torch.randint(len(held), [batches], device=DEVICE)].tolist()
        alike = {side: places[held == side] for side in set(sides)}
        return [(side, alike[side][torch.randint(len(alike[side]), [count], device=DEVICE)]) for side in sides]


def losses(net: Callable[[Tensor], tuple[Tensor, Tensor]], planes: Tensor, policy: Tensor, value: Tensor) -> Tensor:
    """Returns how far the policy and the value are from their targets, in nats."""
    with torch.autocast("cuda", torch.bfloat16, enabled=GPU, cache_enabled=False):
        logits, odds = net(planes)
    cells = planes[:, :, 1:-1, 1:-1].flatten(2)
    logits = logits.masked_fill(cells[:, 0] + cells[:, 1] + cells[:, VULNERABLE] > 0, -1e4)
    policy_loss = F.kl_div(logits.log_softmax(1), policy, reduction="batchmean")
    return torch.stack([policy_loss, F.binary_cross_entropy_with_logits(odds, (value + 1) / 2)])


def compiled(net: Network, side: int) -> Any:
    """Compiling takes most of a minute, which only the largest board on a GPU repays."""
    return torch.compile(net, dynamic=False) if GPU and side == MAX_SIDE else net


def recorded(work: Callable[[], Tensor]) -> Callable[[], Tensor]:
    """On a GPU, replays the work's kernels: Python cannot launch such small ones fast enough."""
    if not GPU:
        return work
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        for _ in range(3):  # compiles and tunes them
            work()
    torch.cuda.synchronize()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        result = work()

    def replay() -> Tensor:
        graph.replay()
        return result

    return replay


class Muon:
    """Steps along the orthogonalised momentum, which needs far fewer samples than Adam.

    torch.optim.Muon works in bfloat16, which is slow on processors without it.
    """

    def __init__(self, matrices: list[Tensor]) -> None:
        groups = [[p for p in matrices if p.shape == shape] for shape in {p.shape for p in matrices}]
        self.groups = [(group, torch.zeros(len(group), *group[0].shape, device=DEVICE)) for group in groups]

    @torch.no_grad()
    def step(self, rate: Tensor) -> None:
        for group, momentum in self.groups:
            gradient = torch.stack([p.grad for p in group if p.grad is not None])
            x = gradient.lerp(momentum.lerp_(gradient, 0.1), 0.9)
            x /= x.norm(dim=(1, 2), keepdim=True) + 1e-9
            for _ in range(5):  # Newton-Schulz, with Jordan's coefficients
                square = x @ x.mT
                x = torch.baddbmm(x, torch.baddbmm(square, square, square, beta=-4.775, alpha=2.0315), x, beta=3.4445)
            torch._foreach_sub_(group, (rate * (x + 0.03 * torch.stack(group))).unbind())


class Learner:
    """Takes the steps, and keeps the average that plays: it is free of the last steps' noise."""

    def __init__(self, net: Network, window: Window, batch: int) -> None:
        self.net, self.window = net.to(DEVICE), window
        self.average = copy.deepcopy(net)
        self.places = torch.zeros(batch, dtype=torch.int64, device=DEVICE)
        self.rate, self.adam_rate = torch.zeros([], device=DEVICE), torch.zeros([], device=DEVICE)
        self.muon = Muon([p for p in net.parameters() if p.dim() == 2 and len(p) > 1])
        vectors = [p for p in net.parameters() if p.dim() == 1 or len(p) == 1]
        self.adam = torch.optim.AdamW(vectors, self.adam_rate, betas=(0.9, 0.99), fused=True, capturable=GPU)
        self.steps: dict[int, Callable[[], Tensor]] = {}

    def step(self, side: int, places: Tensor, rate: float) -> Tensor:
        self.places.copy_(places)
        self.rate.fill_(rate)
        if side not in self.steps:
            net = compiled(self.net, side)
            self.steps[side] = recorded(lambda: self.descend(net, side))
        return self.steps[side]()

    def descend(self, net: Network, side: int) -> Tensor:
        loss = losses(net, *tensors(side, self.window.rows[self.places], len(self.places) // 2))
        self.net.zero_grad()
        torch.autograd.backward(loss[0] + 2 * loss[1])
        self.adam_rate.copy_(self.rate / 4)
        self.adam.step()
        self.muon.step(self.rate)
        with torch.no_grad():
            torch._foreach_lerp_(list(self.average.parameters()), list(self.net.parameters()), 0.005)
        return loss.detach()


def replace(path: Path, data: bytes) -> None:
    part = path.with_suffix(".part")
    part.write_bytes(data)
    part.replace(path)


def load(path: Path) -> tuple[Network, int]:
    saved = torch.load(path, weights_only=True)
    if saved.get("version") != 1:
        raise SystemExit(f"{path} does not hold weights in format version 1")
    net = Network(saved["blocks"], len(saved["weights"]["policy"]))
    net.load_state_dict(saved["weights"])
    return net, saved["steps"]


def save(folder: Path, net: Network, steps: int, planes: Tensor) -> None:
    """Writes the weights, and their 8-bit form if Go can run it, scaled to suit the planes."""
    net, part = copy.deepcopy(net).cpu(), folder / "weights.part"
    if not all(p.isfinite().all() for p in net.parameters()):
        raise SystemExit("training diverged; the last checkpoint is kept, so go on with a lower --rate")
    if len(net.policy) == CHANNELS:
        replace(folder / "network.bin", quantise(net, planes.cpu()))
    torch.save({"version": 1, "blocks": len(net.first), "steps": steps, "weights": net.state_dict()}, part)
    part.replace(folder / "weights.pt")


def begin(args: argparse.Namespace) -> tuple[Network, int, int]:
    """Returns the folder's network, its steps, and how many of those it brought to the folder."""
    weights, origin = args.folder / "weights.pt", args.folder / "origin.json"
    if not weights.exists():
        net, steps = load(args.start) if args.start else (Network(args.blocks or 5, CHANNELS), 0)
        net = grown(net, args.blocks or len(net.first), args.channels or len(net.policy))
        args.folder.mkdir(parents=True, exist_ok=True)
        replace(origin, json.dumps({"steps": steps}).encode())
        # Noise sets poor scales, but does where nothing plays with the first file.
        typical = args.folder / "calibration.samples"
        planes = tensors(*read_samples(typical))[0] if typical.exists() else 2 * torch.rand(64, PLANES, 9, 9)
        save(args.folder, net, steps, planes)
    return *load(weights), json.loads(origin.read_text())["steps"]


def train(args: argparse.Namespace) -> None:
    net, steps, inherited = begin(args)
    window = Window(args.samples or args.folder / "samples", args.window)
    learner = Learner(net, window, args.batch)
    started, saved, first = time.time(), 0.0, steps
    parent = os.getppid()  # it changes if the loop is killed
    finished = bool(args.steps) and steps >= args.steps
    while os.getppid() == parent and not finished:
        window.refresh()
        left = 1 - (time.time() - started) / (60 * args.minutes)
        if left > 0 and (steps - inherited + ROUND) * args.batch > args.reuse * window.total:
            time.sleep(0.5)
            continue
        if not window.total:
            raise SystemExit(f"no samples came to {window.folder}")
        total, batches = torch.zeros(2, device=DEVICE), window.draw(ROUND, args.batch)
        for side, places in batches:
            steps += 1
            total += learner.step(side, places, args.rate * min(max(left, 0.01), (steps - first) / ROUND))
        finished = left <= 0 or 0 < args.steps <= steps
        policy, value = (total / ROUND).tolist()
        if finished or time.time() > saved + SAVE_SECONDS:
            side = max(side for side, _ in batches)
            places = torch.cat([places for other, places in batches if other == side])[: 2048 if finished else 256]
            save(args.folder, learner.average, steps, tensors(side, window.rows[places])[0])
            saved = time.time()
            print(
                f"{time.strftime('%X')} step {steps}, {window.total} positions: policy {policy:.3f}, value {value:.3f}",
                flush=True,
            )


@torch.no_grad()
def answer(args: argparse.Namespace) -> None:
    net = load(args.weights)[0]
    for path in args.samples:
        logits, odds = net(tensors(*read_samples(path))[0])
        for row in torch.cat([odds[:, None], logits], 1).tolist():
            print(" ".join(f"{x:.2f}" for x in row))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    run = commands.add_parser("train", help="train on FOLDER/samples as they arrive, and keep FOLDER/network.bin fresh")
    run.add_argument("folder", type=Path)
    run.add_argument("--start", type=Path, help="the weights that a new folder starts from (default: random ones)")
    run.add_argument("--blocks", type=int, help="grow a new folder's network to this depth")
    run.add_argument("--channels", type=int, help=f"likewise its width; only {CHANNELS} can play without serve.py")
    run.add_argument("--samples", type=Path, help="learn from this folder of samples, such as a larger network's")
    run.add_argument("--steps", type=int, default=0, help="stop at this step (default: never)")
    run.add_argument("--minutes", type=float, default=float("inf"), help="stop after so long, lowering the rate evenly to 0")
    run.add_argument("--reuse", type=float, default=4, help="the most times that a sample is used, on average")
    run.add_argument("--window", type=int, default=1_000_000, help="the most samples held, at 3 KB each")
    run.add_argument("--batch", type=int, default=1024 if GPU else 128, help="samples in a step")
    run.add_argument("--rate", type=float, default=0.003, help="the learning rate")
    run.add_argument("--threads", type=int, default=1)
    run.set_defaults(command=train)
    ask = commands.add_parser("answer", help="print each sample's log-odds and logits")
    ask.add_argument("weights", type=Path)
    ask.add_argument("samples", type=Path, nargs="+")
    ask.set_defaults(command=answer, threads=1)
    args = parser.parse_args()
    torch.set_num_threads(args.threads)
    torch.set_flush_denormal(True)
    torch.backends.cudnn.benchmark = True
    torch.set_float32_matmul_precision("high" if GPU else "highest")
    args.command(args)


if __name__ == "__main__":
    main()
