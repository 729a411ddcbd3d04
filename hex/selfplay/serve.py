"""Evaluates self-play's batches with the newest weights; served.go runs it and describes the exchange."""

import argparse
import os
import queue
import threading
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor

from gpu import DEVICE, GPU, compiled, recorded
from network import PLANES, Network, load
from samples import Shape, as_input

KIND = torch.float16 if GPU else torch.float32


def evaluator(net: Network, games: int, shape: Shape) -> Callable[[Tensor], Tensor]:
    planes = torch.zeros(games, shape[1] + 2, shape[0] + 2, PLANES, dtype=torch.uint8, device=DEVICE)
    forward = compiled(net, shape)

    def answer() -> Tensor:
        logits, odds = forward(as_input(planes, KIND))
        return torch.cat([odds[:, None], logits], 1)

    replay = recorded(answer)

    def evaluate(given: Tensor) -> Tensor:
        planes.copy_(given, non_blocking=True)
        return replay()

    return evaluate


class Batch:
    def __init__(self, exchange: Path, number: int, games: int, shape: Shape) -> None:
        self.number, self.shape = number, shape
        self.file = os.open(exchange / str(number), os.O_RDWR | os.O_CREAT)
        self.planes = torch.empty(games, shape[1] + 2, shape[0] + 2, PLANES, dtype=torch.uint8, pin_memory=GPU)
        self.answers = torch.empty(games, 1 + shape[0] * shape[1], pin_memory=GPU)
        self.done = torch.cuda.Event(blocking=True) if GPU else None

    def start(self, evaluate: Callable[[Tensor], Tensor]) -> None:
        os.preadv(self.file, [self.planes.numpy().data], 0)
        self.answers.copy_(evaluate(self.planes), non_blocking=True)
        if self.done:
            self.done.record()

    def reply(self) -> None:
        if self.done:
            self.done.synchronize()
        os.pwrite(self.file, self.answers.numpy().data, self.planes.numel())
        os.write(1, bytes([self.number]))


def reply_in_turn(started: queue.Queue[Batch]) -> None:
    """Waits on a thread of its own, so that the GPU always has the next batch."""
    try:
        while True:
            started.get().reply()
    except (OSError, RuntimeError) as error:
        os.write(2, f"cannot reply: {error}\n".encode())
        os._exit(1)


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path)
    parser.add_argument("exchange", type=Path)
    parser.add_argument("games", type=int)
    parser.add_argument("shapes", type=lambda text: tuple(map(int, text.split("x"))), nargs="+")
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.backends.cudnn.benchmark = True
    loaded = args.weights.stat().st_mtime
    net = load(args.weights).to(DEVICE, KIND)
    evaluators = {shape: evaluator(net, args.games, shape) for shape in set(args.shapes)}
    batches = [Batch(args.exchange, number, args.games, shape) for number, shape in enumerate(args.shapes)]
    started: queue.Queue[Batch] = queue.Queue()
    threading.Thread(target=reply_in_turn, args=[started], daemon=True).start()
    while numbers := os.read(0, len(batches)):
        if (changed := args.weights.stat().st_mtime) != loaded:
            loaded = changed
            net.load_state_dict(load(args.weights).state_dict())
        for batch in (batches[number] for number in numbers):
            batch.start(evaluators[batch.shape])
            started.put(batch)


if __name__ == "__main__":
    main()
