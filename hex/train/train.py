"""Trains the Hex network on the self-play samples in a folder; see docs/training.md."""

import argparse
import copy
import functools
import json
import os
import time
from collections.abc import Callable
from pathlib import Path

import torch
import torch.nn.functional as F
from torch import Tensor

import integer
from auxiliary import Auxiliary
from gpu import DEVICE, GPU, compiled, recorded
from network import CHANNELS, PLANES, WIDTHS, Network, grown, load, replace, store
from quantise import quantise
from samples import Shape, Window, extras, read_samples, tensors

VULNERABLE = 14  # the plane's number in hex/internal/planes
ROUND = 200  # steps between looks at the folder
SAVE_SHARE = 0.05  # of the time, at most: quantising is slow

Forward = Callable[[Tensor, list[Tensor]], tuple[Tensor, Tensor]]


def losses(net: Forward, trace: list[Tensor], planes: Tensor, policy: Tensor, value: Tensor) -> Tensor:
    """Returns how far the policy and the value are from their targets, in nats."""
    with torch.autocast("cuda", torch.bfloat16, enabled=GPU, cache_enabled=False):
        logits, odds = net(planes, trace)
    cells = planes[:, :, 1:-1, 1:-1].flatten(2)
    logits = logits.masked_fill(cells[:, 0] + cells[:, 1] + cells[:, VULNERABLE] > 0, -1e4)
    policy_loss = F.kl_div(logits.log_softmax(1), policy, reduction="batchmean")
    return torch.stack([policy_loss, F.binary_cross_entropy_with_logits(odds, (value + 1) / 2)])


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

    def __init__(self, net: Network, window: Window, batch: int, auxiliary: float) -> None:
        self.net, self.window = net.to(DEVICE), window
        self.heads, self.auxiliary = Auxiliary(len(net.policy)).to(DEVICE), auxiliary
        self.average = copy.deepcopy(net)
        self.places = torch.zeros(batch, dtype=torch.int64, device=DEVICE)
        self.rate, self.adam_rate = torch.zeros([], device=DEVICE), torch.zeros([], device=DEVICE)
        self.muon = Muon([p for p in net.parameters() if p.dim() == 2 and len(p) > 1])
        vectors = [p for p in net.parameters() if p.dim() == 1 or len(p) == 1] + list(self.heads.parameters())
        self.adam = torch.optim.AdamW(vectors, self.adam_rate, betas=(0.9, 0.99), fused=True, capturable=GPU)
        self.steps: dict[tuple[Shape, int], Callable[[], Tensor]] = {}

    def step(self, shape: Shape, places: Tensor, rate: float) -> Tensor:
        self.places.copy_(places)
        self.rate.fill_(rate)
        key = shape, self.window.rows.shape[1]  # a recording holds the rows' address, which changes as they widen
        if key not in self.steps:
            net = functools.partial(integer.forward, self.net) if integer.suits(self.net) else compiled(self.net, shape)
            self.steps[key] = recorded(lambda: self.descend(net, shape))
        return self.steps[key]()

    def descend(self, net: Forward, shape: Shape) -> Tensor:
        rows, turned = self.window.rows[self.places], len(self.places) // 2
        trace: list[Tensor] = []
        loss = losses(net, trace, *tensors(shape, rows, turned))
        total = loss[0] + 2 * loss[1]
        if self.auxiliary:
            total = total + self.auxiliary * self.heads.loss(trace[-1], *extras(shape, rows, turned))
        self.net.zero_grad()
        self.heads.zero_grad()
        torch.autograd.backward(total)
        self.adam_rate.copy_(self.rate / 4)
        self.adam.step()
        self.muon.step(self.rate)
        with torch.no_grad():
            torch._foreach_lerp_(list(self.average.parameters()), list(self.net.parameters()), 0.005)
        return loss.detach()


def save(folder: Path, net: Network, steps: int, planes: Tensor) -> None:
    """Writes the weights, and their 8-bit form if Go can run it, scaled to suit the planes."""
    net = copy.deepcopy(net).cpu()
    if not all(p.isfinite().all() for p in net.parameters()):
        raise SystemExit("training diverged; the last checkpoint is kept, so go on with a lower --rate")
    if len(net.policy) in WIDTHS:
        replace(folder / "network.bin", quantise(net, planes.cpu()))
    store(folder / "weights.pt", net, steps)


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
    learner = Learner(net, window, args.batch, args.auxiliary)
    started, next_save, first = time.time(), 0.0, steps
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
        for shape, places in batches:
            steps += 1
            total += learner.step(shape, places, args.rate * min(max(left, 0.01), (steps - first) / ROUND))
        finished = left <= 0 or 0 < args.steps <= steps
        policy, value = (total / ROUND).tolist()
        if finished or time.time() > next_save:
            saving = time.time()
            shape = max(shape for shape, _ in batches)
            places = torch.cat([places for other, places in batches if other == shape])[: 2048 if finished else 256]
            save(args.folder, learner.average, steps, tensors(shape, window.rows[places])[0])
            next_save = saving + (time.time() - saving) / SAVE_SHARE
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
    run.add_argument("--channels", type=int, help="likewise its width; multiples of 16 up to 96 can play without serve.py")
    run.add_argument("--samples", type=Path, help="learn from this folder of samples, such as a larger network's")
    run.add_argument("--steps", type=int, default=0, help="stop at this step (default: never)")
    run.add_argument("--minutes", type=float, default=float("inf"), help="stop after so long, lowering the rate evenly to 0")
    run.add_argument("--reuse", type=float, default=4, help="the most times that a sample is used, on average")
    run.add_argument(
        "--window", type=int, default=1_000_000, help="the most samples held, at 3 KB each on 11x11 and 8 KB on 19x19"
    )
    run.add_argument("--batch", type=int, default=1024 if GPU else 128, help="samples in a step")
    run.add_argument("--rate", type=float, default=0.003, help="the learning rate")
    run.add_argument("--auxiliary", type=float, default=0, help="the weight of the reply and ownership targets")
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
