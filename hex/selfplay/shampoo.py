"""Shampoo, the optimiser of the network's matrices, with the statistics of Lin and others (2025).

A gradient is mostly noise, and the noise is far louder in some directions than in others.
Dividing by its covariance, on each side of the matrix, lets the quiet directions learn too.
"""

import torch
from torch import Tensor

from gpu import GPU

MOMENTUM, DECAY = 0.9, 0.03
POWER = 0.75  # of the covariances: a half would whiten the gradient, and 1 give the natural gradient
DAMPING = 1e-4  # of their mean eigenvalue
# The steps between factorisations, and those that a covariance remembers.
PERIOD, MEMORY = 50 if GPU else 20, 50


def roots(matrices: Tensor, steps: int) -> tuple[Tensor, Tensor]:
    """Returns square roots and their inverses, by Newton-Schulz. Each step reaches eigenvalues 2.25 times as small."""
    norm, identity = matrices.norm(dim=(1, 2), keepdim=True), torch.zeros_like(matrices)
    identity.diagonal(dim1=1, dim2=2).fill_(1)
    root, inverse = matrices / norm, identity
    for _ in range(steps):
        correction = torch.baddbmm(identity, inverse, root, beta=1.5, alpha=-0.5)
        root, inverse = root @ correction, correction @ inverse
    return root * norm**0.5, inverse / norm**0.5


class Side:
    """The covariance of the rows or of the columns, for each of some matrices."""

    def __init__(self, matrices: Tensor) -> None:
        self.covariance = torch.zeros_like(matrices @ matrices.mT)
        self.whitener = torch.eye(matrices.shape[1], device=matrices.device).repeat(len(matrices), 1, 1)
        self.preconditioner = self.whitener.clone()

    def observe(self, rows: Tensor) -> None:
        self.covariance.baddbmm_(rows, rows.mT, beta=1 - 1 / MEMORY, alpha=1 / MEMORY)

    def factorise(self, damping: float, by_products: bool = GPU) -> None:
        """A GPU is slow at eigenvectors, and fast at products."""
        mean = self.covariance.diagonal(dim1=1, dim2=2).mean(1)[:, None, None]
        identity = torch.eye(self.covariance.shape[1], device=mean.device)
        damped = self.covariance / (mean + 1e-30) + damping * identity
        if by_products:
            root, whitener = roots((damped + damped.mT).double() / 2, 24)
            preconditioner = whitener @ roots(root, 15)[1]
            sound = preconditioner.abs().amax((1, 2), keepdim=True) < 10 / damping  # rounding can leave an eigenvalue below 0
            self.whitener.copy_(whitener.where(sound, self.whitener))
            self.preconditioner.copy_(preconditioner.where(sound, self.preconditioner))
            return
        values, vectors = torch.linalg.eigh(damped)
        values = values.clamp(min=damping)[:, None]
        self.whitener.copy_(vectors * values**-0.5)
        self.preconditioner.copy_(vectors * values**-POWER @ vectors.mT)


class Group:
    """Matrices of one shape."""

    def __init__(self, matrices: list[Tensor]) -> None:
        self.matrices, self.momentum = matrices, torch.zeros_like(torch.stack(matrices))
        self.rows, self.columns = Side(self.momentum), Side(self.momentum.mT)

    def step(self, rate: Tensor) -> None:
        gradient = torch.stack([p.grad for p in self.matrices if p.grad is not None])
        self.rows.observe(gradient @ self.columns.whitener)
        self.columns.observe(gradient.mT @ self.rows.whitener)
        ahead = gradient.lerp(self.momentum.lerp_(gradient, 1 - MOMENTUM), MOMENTUM)
        x = self.rows.preconditioner @ ahead @ self.columns.preconditioner
        x *= min(x.shape[1:]) ** 0.5 / (x.norm(dim=(1, 2), keepdim=True) + 1e-20)  # as long as an orthogonal matrix
        torch._foreach_sub_(self.matrices, (rate * (x + DECAY * torch.stack(self.matrices))).unbind())


class Shampoo:
    """A GPU can record step, but not refresh, which must follow it."""

    def __init__(self, matrices: list[Tensor]) -> None:
        self.groups = [Group([p for p in matrices if p.shape == shape]) for shape in {p.shape for p in matrices}]
        self.steps = 0

    def step(self, rate: Tensor) -> None:
        for group in self.groups:
            group.step(rate)

    def refresh(self) -> None:
        self.steps += 1
        if self.steps % PERIOD == 0 or self.steps in (1, 2, 3, 10, 20):
            for group in self.groups:
                for side in group.rows, group.columns:
                    side.factorise(DAMPING + self.steps**-2)  # the first estimates miss most directions
