"""Turns the samples that sample.go writes into tensors."""

from typing import NamedTuple

import torch
from torch import Tensor

from network import INPUT_SCALE, PLANES

Shape = tuple[int, int]  # columns and rows, as the mover sees them
VULNERABLE = 14  # the plane's number in hex/internal/planes


class Samples(NamedTuple):
    planes: Tensor
    closed: Tensor  # cells that the policy leaves out
    policy: Tensor
    value: Tensor  # the mover's chance


def fields(shape: Shape) -> list[int]:
    """Returns the bytes that each part of a sample takes."""
    return [(shape[0] + 2) * (shape[1] + 2) * PLANES, 2 * shape[0] * shape[1], 4]


def as_input(planes: Tensor, kind: torch.dtype = torch.float32) -> Tensor:
    return (planes.to(kind) / INPUT_SCALE).permute(0, 3, 1, 2)


def unpack(shape: Shape, rows: Tensor, turned: int = 0) -> Samples:
    """Takes a row of bytes for each sample, and rotates the first so many by 180 degrees."""
    planes, policy, value = rows.split(fields(shape), 1)
    planes = planes.unflatten(1, (shape[1] + 2, shape[0] + 2, PLANES))
    stones, edges, rest = planes[:turned].flip(1, 2).split([2, 4, PLANES - 6], 3)
    planes = torch.cat([torch.cat([stones, edges.unflatten(3, (2, 2)).flip(4).flatten(3), rest], 3), planes[turned:]])
    board = planes[:, 1:-1, 1:-1].flatten(1, 2)
    policy = (policy[:, ::2] + 256.0 * policy[:, 1::2]) / 65535
    return Samples(
        as_input(planes),
        board[..., 0] | board[..., 1] | board[..., VULNERABLE] > 0,
        torch.cat([policy[:turned].flip(1), policy[turned:]]),
        (value.flatten().clone().view(torch.float32) + 1) / 2,
    )
