"""What makes a small network fast on a GPU. Without one, none of it has any effect."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from network import Network

GPU = torch.cuda.is_available()
DEVICE = torch.device("cuda" if GPU else "cpu")


def compiled(net: Network, shape: tuple[int, int]) -> Any:
    """Compiling takes most of a minute, which only the commonest boards on a GPU repay."""
    return torch.compile(net, dynamic=False) if GPU and shape in ((11, 11), (13, 13)) else net


def recorded(work: Callable[[], Tensor]) -> Callable[[], Tensor]:
    """On a GPU, replays the work's kernels: Python cannot launch such small ones fast enough."""
    if not GPU:
        return work
    torch.cuda.synchronize()
    with torch.cuda.stream(stream := torch.cuda.Stream()):  # its own, so that recordings share no workspace
        for _ in range(3):  # compiles and tunes them
            work()
    torch.cuda.synchronize()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph, stream=stream):
        result = work()

    def replay() -> Tensor:
        graph.replay()
        return result

    return replay
