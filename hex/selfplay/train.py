"""Trains the Hex network on the samples that trainer.go sends, which describes the exchange."""

import argparse
import copy
import io
import signal
import sys
import time
from pathlib import Path
from typing import cast

import torch
from torch import Tensor

from gpu import GPU
from learner import Learner
from network import CHANNELS, WIDTHS, Network, blend, grown, load, replace, store
from quantise import quantise
from samples import Shape, fields, unpack


def read_rows(shape: Shape, count: int) -> Tensor:
    rows = torch.empty(count, sum(fields(shape)), dtype=torch.uint8, pin_memory=GPU)
    if cast(io.BufferedReader, sys.stdin.buffer).readinto(rows.numpy().data) < rows.numel():
        raise SystemExit  # the loop was killed
    return rows


def as_stored(net: Network) -> Network:
    net = copy.deepcopy(net).cpu().half().float()
    if not all(p.isfinite().all() for p in net.parameters()):
        raise SystemExit("training diverged; the last checkpoint is kept, so go on with a lower -rate")
    return net


def save(folder: Path, net: Network, typical: list[Tensor]) -> None:
    """Writes the weights, and their 8-bit form if Go can run it, scaled to suit some planes."""
    if len(net.policy) in WIDTHS:
        replace(folder / "network.bin", quantise(net, *typical))
    store(folder / "weights.pt", net)


def serve(learner: Learner) -> None:
    held: list[Tensor] = []
    losses: list[Tensor] = []
    print("cuda" if GPU else "cpu", flush=True)
    for line in sys.stdin.buffer:
        command, _, rest = line.decode().removesuffix("\n").partition(" ")
        if command in ("learn", "hold"):
            columns, rows, count = map(int, rest.split())
            samples = read_rows((columns, rows), count)
            if command == "learn":
                losses.append(learner.add((columns, rows), samples).clone())
            else:
                held.append(unpack((columns, rows), samples).planes)
        elif command == "step":
            learner.step(float(rest))
        elif command == "losses":
            print(*torch.stack(losses).mean(0).tolist(), time.process_time(), flush=True)
            losses = []
        elif command == "save":
            save(Path(rest), as_stored(learner.average), held)
            print("saved", flush=True)
            held = []
        elif command == "store":
            store(Path(rest) / "weights.pt", as_stored(learner.average))
            print("stored", flush=True)
        elif command == "answer":
            logits, odds = copy.deepcopy(learner.average).cpu()(held.pop())
            print(*(f"{x:.2f}" for x in torch.cat([odds[:, None], logits], 1).flatten().tolist()), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--start", type=Path)
    parser.add_argument("--blend", type=Path)
    parser.add_argument("--blocks", type=int, default=0)
    parser.add_argument("--channels", type=int, default=0)
    parser.add_argument("--rate", type=float, default=1, help="the highest that a step will have")
    args = parser.parse_args()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the loop hears of it too, and asks for a last save
    torch.set_num_threads(4 if GPU else 1)
    if GPU and sys.platform == "linux":
        import fcntl

        fcntl.fcntl(0, fcntl.F_SETPIPE_SZ, 1 << 20)  # a gigabyte of samples comes each second
    torch.set_flush_denormal(True)
    torch.backends.cudnn.benchmark = True
    net = load(args.start) if args.start else Network(args.blocks or 5, args.channels or CHANNELS)
    if args.blend:
        blend(net, load(args.blend))
    serve(Learner(grown(net, args.blocks or len(net.first), args.channels or len(net.policy)), args.rate))


if __name__ == "__main__":
    main()
