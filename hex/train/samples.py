"""Turns the samples that hex/internal/selfplay writes into tensors."""

from typing import NamedTuple

import torch
from torch import Tensor

from network import INPUT_SCALE, PLANES

Shape = tuple[int, int]  # columns and rows, as the mover sees them
VULNERABLE = 14  # the plane's number in hex/internal/planes


class Samples(NamedTuple):
    """All but the planes and the value have an entry for each cell."""

    planes: Tensor
    closed: Tensor  # cells that the policy leaves out
    value: Tensor  # the mover's chance
    policy: Tensor
    reply: Tensor  # 1 at the opponent's next move
    owners: Tensor  # 1 on the mover's winning connection, or -1 on the opponent's
    values: Tensor  # the mover's chance after each move
    visits: Tensor


def fields(shape: Shape) -> list[int]:
    """Returns the bytes that each part of a sample takes."""
    cells = shape[0] * shape[1]
    return [(shape[0] + 2) * (shape[1] + 2) * PLANES, 2 * cells, 4, 1, 1, cells, cells, cells]


def as_input(planes: Tensor, kind: torch.dtype = torch.float32) -> Tensor:
    return (planes.to(kind) / INPUT_SCALE).permute(0, 3, 1, 2)


def unpack(shape: Shape, rows: Tensor, turned: int = 0) -> Samples:
    """Takes a row of bytes for each sample, and rotates the first so many by 180 degrees."""
    planes, policy, value, low, high, owners, values, visits = rows.split(fields(shape), 1)
    planes = planes.unflatten(1, (shape[1] + 2, shape[0] + 2, PLANES))
    stones, edges, rest = planes[:turned].flip(1, 2).split([2, 4, PLANES - 6], 3)
    planes = torch.cat([torch.cat([stones, edges.unflatten(3, (2, 2)).flip(4).flatten(3), rest], 3), planes[turned:]])
    board = planes[:, 1:-1, 1:-1].flatten(1, 2)
    cells = torch.stack(
        [
            (policy[:, ::2] + 256.0 * policy[:, 1::2]) / 65535,
            (low + 256 * high.long() == torch.arange(1, owners.shape[1] + 1, device=rows.device)).float(),
            owners.to(torch.int8).float(),
            values.to(torch.int8) / 254 + 0.5,
            visits.float(),
        ]
    )
    return Samples(
        as_input(planes),
        board[..., 0] | board[..., 1] | board[..., VULNERABLE] > 0,
        (value.flatten().clone().view(torch.float32) + 1) / 2,
        *torch.cat([cells[:, :turned].flip(2), cells[:, turned:]], 1),
    )
