"""Targets that only training sees. They tell the trunk more about each game than who won."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

# KataGo's weights, beside a policy loss of weight 1.
REPLY_WEIGHT, OWNERSHIP_WEIGHT = 0.15, 1.5
# The heads start from zero in every run, so they must learn faster than the trunk.
GAIN = 8.0


class Auxiliary(nn.Module):
    """Predicts the opponent's reply, and the cells of the winning connection."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.zeros(channels, 4))
        self.bias = nn.Parameter(torch.zeros(4))

    def loss(self, last: Tensor, reply: Tensor, owners: Tensor) -> Tensor:
        logits = GAIN * (last.float().flatten(2).mT @ self.weight + self.bias)
        reply_loss = -(logits[:, :, 0].log_softmax(1) * reply).sum(1)
        owner_loss = F.cross_entropy(logits[:, :, 1:].mT, owners.long() + 1, reduction="none").mean(1)
        return (REPLY_WEIGHT * reply_loss + OWNERSHIP_WEIGHT * owner_loss * owners.abs().amax(1)).mean()
