"""Takes the steps of gradient descent."""

import copy
from collections.abc import Callable

import torch
import torch.nn.functional as F
from torch import Tensor

import fused
import integer
from gpu import DEVICE, GPU, compiled, recorded
from network import Forward, Network
from samples import Shape, unpack
from shampoo import Shampoo

# What plays is an average of the steps' weights, which is free of their noise. It spans at least
# AVERAGED steps, and enough for their rates to add up to SPAN. A low rate goes with few new
# games, and then the average must keep some of what the network knew before them.
AVERAGED, SPAN = 600, 0.25


class Learner:
    """Adds up the gradients of some batches, each of one shape, and then steps."""

    def __init__(self, net: Network, highest_rate: float = 1) -> None:
        self.newest_share = min(1 / AVERAGED, highest_rate / SPAN)
        self.net, self.average = net.to(DEVICE), copy.deepcopy(net).to(DEVICE)
        # A GPU's recordings hold addresses, so these tensors are only ever changed in place.
        self.gradients = [torch.zeros_like(p) for p in net.parameters()]
        for p, gradient in zip(net.parameters(), self.gradients, strict=True):
            p.grad = gradient
        self.trunk = integer.Trunk(net) if integer.suits(net) else fused.Trunk(net) if fused.suits(net) else None
        self.rate, self.adam_rate = torch.zeros([], device=DEVICE), torch.zeros([], device=DEVICE)
        self.shampoo = Shampoo([p for p in net.parameters() if p.dim() == 2 and len(p) > 1])
        others = [p for p in net.parameters() if p.dim() == 1 or len(p) == 1]
        self.adam = torch.optim.AdamW(others, self.adam_rate, betas=(0.9, 0.99), fused=True, capturable=GPU)
        self.batches: dict[tuple[Shape, int], tuple[Tensor, Callable[[], Tensor]]] = {}
        self.recorded_descent = recorded(self.descend)

    def add(self, shape: Shape, rows: Tensor) -> Tensor:
        """Returns how far the policy and the value are from their targets, in nats."""
        if (shape, len(rows)) not in self.batches:
            held = rows.to(DEVICE, copy=True)
            net = self.trunk or compiled(self.net, shape)
            self.batches[shape, len(rows)] = held, recorded(lambda: self.differentiate(net, shape, held))
        held, differentiate = self.batches[shape, len(rows)]
        held.copy_(rows, non_blocking=True)
        return differentiate()

    def differentiate(self, net: Forward, shape: Shape, rows: Tensor) -> Tensor:
        samples = unpack(shape, rows, len(rows) // 2)
        with torch.autocast("cuda", torch.bfloat16, enabled=GPU and not self.trunk, cache_enabled=False):
            logits, odds = net(samples.planes)
        policy = F.kl_div(logits.masked_fill(samples.closed, -1e4).log_softmax(1), samples.policy, reduction="batchmean")
        value = F.binary_cross_entropy_with_logits(odds, samples.value)
        torch.autograd.backward(policy + value)
        # Only some samples have a policy, whose shares add up to 1.
        return torch.stack([policy * len(rows) / samples.policy.sum().clamp(min=1), value]).detach()

    def step(self, rate: float) -> None:
        self.rate.fill_(rate)
        self.recorded_descent()
        self.shampoo.refresh()

    @torch.no_grad()
    def descend(self) -> Tensor:
        self.adam_rate.copy_(self.rate / 2)
        self.adam.step()
        self.shampoo.step(self.rate)
        if isinstance(self.trunk, fused.Trunk):
            self.trunk.pack()
        torch._foreach_zero_(self.gradients)
        torch._foreach_lerp_(list(self.average.parameters()), list(self.net.parameters()), self.newest_share)
        return self.rate
