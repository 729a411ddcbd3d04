"""Plays batches of games through cuda/play.cu with the newest weights; served.go runs it and describes the exchange."""

import argparse
import json
import secrets
import struct
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

import fused
from gpu import DEVICE, GPU, compiled, recorded
from kernels import Kernels
from network import PLANES, Forward, load
from samples import Shape, as_input

KIND = torch.float16 if GPU else torch.float32
ROUND = 16  # the evaluations that a game has between two looks at its mail
STARTED, LENGTH, SIDES, COUNT, FIRST, MOVES = range(6)  # the words of the mail


def read_words(count: int) -> np.ndarray:
    data = sys.stdin.buffer.read(2 * count)
    if len(data) < 2 * count:
        raise SystemExit  # the loop was killed
    return np.frombuffer(data, np.int16).copy()


def build(shape: Shape, search: dict[str, float], fusing: bool) -> Kernels:
    for seen in (shape, shape[::-1]) * fusing:
        fused.layout(*seen)
    return Kernels("play.cu", "", COLUMNS=shape[0], ROWS=shape[1], SETS=int(search["VISITS"] + 16) // 6, **search)


class Table:
    """The games on one board. Tables work at the same time, each on a stream of its own."""

    def __init__(self, net: Forward, shape: Shape, games: int, patterns: Tensor, kernels: Kernels) -> None:
        self.cells, self.stream = shape[0] * shape[1], torch.Stream(DEVICE)
        sizes = torch.zeros(3, dtype=torch.int64, device=DEVICE)
        kernels.launch("measure", 1, 32, 0, *[0] * 9, sizes)
        seat, mail, shared = sizes.tolist()
        seats = torch.zeros(games, seat, dtype=torch.uint8, device=DEVICE)
        self.mail = torch.zeros(games, mail // 2, dtype=torch.int16, pin_memory=GPU)
        planes = torch.zeros(games, (shape[0] + 2) * (shape[1] + 2), PLANES, dtype=torch.uint8, device=DEVICE)
        seed = secrets.randbits(63)

        def play() -> Tensor:
            for _ in range(ROUND):
                # On an oblong board, White sees another shape.
                by_rows = {rows: net(as_input(planes.unflatten(1, (rows + 2, -1)), KIND)) for rows in set(shape)}
                answers = [part.contiguous() for rows in shape[::-1] for part in by_rows[rows]]
                kernels.launch("advance", games, 32, shared, seats, self.mail, patterns, planes, *answers, seed)
            return planes

        self.play = recorded(play)
        self.kept = play  # a recording holds only the addresses of its tensors

    def exchange(self, number: int) -> None:
        """Hands in the games that have ended, and starts as many."""
        self.wait()
        mail = self.mail.numpy()
        ended, turns = np.flatnonzero(mail[:, STARTED] == 0), MOVES + self.cells
        played = (row for row in (mail[i] for i in ended) if row[LENGTH])
        games = b"".join(row[SIDES : MOVES + row[COUNT]].tobytes() + row[turns:][: row[LENGTH]].tobytes() for row in played)
        sys.stdout.buffer.write(struct.pack("<3I", number, len(ended), len(games)) + games)
        sys.stdout.buffer.flush()
        mail[ended, SIDES:turns] = read_words(len(ended) * (turns - SIDES)).reshape(-1, turns - SIDES)
        mail[ended, STARTED] = 1
        with self.stream:
            self.play()

    def wait(self) -> None:
        if GPU:
            self.stream.synchronize()


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path)
    parser.add_argument("search", type=json.loads)
    parser.add_argument("tables", type=lambda text: tuple(map(int, text.split("x"))), nargs="+", metavar="COLUMNSxROWSxGAMES")
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.backends.cudnn.benchmark = True
    loaded, net = args.weights.stat().st_mtime, load(args.weights).to(DEVICE)
    trunk = fused.Trunk(net) if fused.suits(net) else None
    patterns = torch.from_numpy(read_words(4096)).to(DEVICE)
    with ThreadPoolExecutor() as pool:
        built = list(pool.map(lambda table: build(table[:2], args.search, trunk is not None), args.tables))
    tables = [
        Table(trunk or compiled(net.to(KIND), (columns, rows)), (columns, rows), games, patterns, kernels)
        for (columns, rows, games), kernels in zip(args.tables, built, strict=True)
    ]
    while True:
        for number, table in enumerate(tables):
            table.exchange(number)
        if (changed := args.weights.stat().st_mtime) != loaded:
            loaded, weights = changed, load(args.weights).state_dict()
            for table in tables:
                table.wait()
            net.load_state_dict(weights)
            if trunk:
                trunk.pack()
                torch.cuda.synchronize()


if __name__ == "__main__":
    main()
