"""Reads the files of positions that self-play writes."""

import os
import struct
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from gpu import DEVICE
from network import INPUT_SCALE, MAX_SIDE, PLANES

Shape = tuple[int, int]  # columns and rows, as the mover sees them


def record_bytes(shape: Shape, version: int = 2) -> int:
    columns, rows = shape
    return (columns + 2) * (rows + 2) * PLANES + 2 * columns * rows + 4 + (2 + columns * rows if version > 1 else 0)


def read_samples(path: Path) -> tuple[Shape, Tensor]:
    """Returns the board's shape, and a row of bytes for each sample."""
    data = np.fromfile(path, np.uint8)
    magic, version, columns, rows = struct.unpack("<8sIHH", bytes(data[:16]).ljust(16))
    shape = columns, columns if version == 1 else rows
    if magic != b"BITPLYSP" or version not in (1, 2) or min(shape) < 1 or max(shape) > MAX_SIDE:
        raise SystemExit(f"{path} is not a file of samples in format version 1 or 2")
    if len(data) == 16 or (len(data) - 16) % record_bytes(shape, version):
        raise SystemExit(f"{path} is truncated; delete it")
    records = torch.from_numpy(data[16:]).view(-1, record_bytes(shape, version))
    return shape, F.pad(records, (0, record_bytes(shape) - records.shape[1]))  # zeros mean no reply and no owners


def as_input(planes: Tensor, kind: torch.dtype = torch.float32) -> Tensor:
    return (planes.to(kind) / INPUT_SCALE).permute(0, 3, 1, 2)


def tensors(shape: Shape, rows: Tensor, turned: int = 0) -> tuple[Tensor, Tensor, Tensor]:
    """Returns the planes, policies and values, with the first so many boards turned round."""
    width, height = shape
    planes, policy, value = rows[:, : record_bytes(shape, 1)].split(
        [(width + 2) * (height + 2) * PLANES, 2 * width * height, 4], 1
    )
    planes = planes.unflatten(1, (height + 2, width + 2, PLANES))
    policy = (policy[:, ::2] + 256.0 * policy[:, 1::2]) / 65535
    stones, edges, rest = planes[:turned].flip(1, 2).split([2, 4, PLANES - 6], 3)
    planes = torch.cat([torch.cat([stones, edges.unflatten(3, (2, 2)).flip(4).flatten(3), rest], 3), planes[turned:]])
    return as_input(planes), torch.cat([policy[:turned].flip(1), policy[turned:]]), value.flatten().clone().view(torch.float32)


def extras(shape: Shape, rows: Tensor, turned: int) -> tuple[Tensor, Tensor]:
    """Returns the replies, as 1 at that cell, and the owners, as 1 for the mover and -1 for the opponent."""
    low, high, owners = rows[:, record_bytes(shape, 1) : record_bytes(shape)].split([1, 1, shape[0] * shape[1]], 1)
    reply = low + 256 * high.long() == torch.arange(1, owners.shape[1] + 1, device=rows.device)
    both = torch.stack([reply.float(), owners.to(torch.int8).float()])
    both = torch.cat([both[:, :turned].flip(2), both[:, turned:]], 1)
    return both[0], both[1]


class Window:
    """The newest samples, in a ring. It grows with the run, as the network changes more slowly."""

    def __init__(self, folder: Path, capacity: int) -> None:
        self.folder, self.capacity = folder, capacity
        self.rows = torch.empty(capacity, 0, dtype=torch.uint8, device=DEVICE)  # as wide as the largest board yet
        self.shapes: list[Shape] = []
        self.kinds = torch.zeros(capacity, dtype=torch.int16, device=DEVICE)  # indexes into shapes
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
                self.add(*read_samples(self.folder / name))

    def add(self, shape: Shape, rows: Tensor) -> None:
        if shape not in self.shapes:
            self.shapes.append(shape)
        if rows.shape[1] > self.rows.shape[1]:
            held, self.rows = self.rows[: self.written], self.rows.new_empty(self.capacity, rows.shape[1])
            self.rows[: len(held), : held.shape[1]] = held
        places = torch.arange(self.written, self.written + len(rows), device=DEVICE) % self.capacity
        self.rows[places, : rows.shape[1]], self.kinds[places] = rows.to(DEVICE), self.shapes.index(shape)
        self.written += len(rows)

    def draw(self, batches: int, count: int) -> list[tuple[Shape, Tensor]]:
        """Returns batches of places in the ring, each from boards of one shape."""
        places = torch.arange(max(self.written - self.size(), 0), self.written, device=DEVICE) % self.capacity
        held = self.kinds[places]
        kinds = held[torch.randint(len(held), [batches], device=DEVICE)].tolist()
        alike = {kind: places[held == kind] for kind in set(kinds)}
        return [(self.shapes[kind], alike[kind][torch.randint(len(alike[kind]), [count], device=DEVICE)]) for kind in kinds]
