"""Reads the files of positions that self-play writes."""

import os
import struct
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from gpu import DEVICE
from network import INPUT_SCALE, MAX_SIDE, PLANES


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
