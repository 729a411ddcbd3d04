"""How far the network is from its targets."""

import os
import torch
import torch.nn.functional as F
from torch import Tensor

from samples import Samples

# Of the policy, the value, the opponent's reply, the winning connection and each move's value.
WEIGHTS = eval(os.environ.get("W", "1, 2, 0.15, 1.0, 1.0"))
# The last three are read by heads that only training has, and that must learn faster than the trunk.
GAIN = 4.0


def losses(logits: Tensor, odds: Tensor, extras: Tensor, s: Samples) -> list[Tensor]:
    """Returns each loss of WEIGHTS, in nats. Extras has the other heads' outputs for each cell."""
    reply, owners, gains = (GAIN * extras.float()).split([1, 3, 1], 2)
    policy = F.kl_div(logits.masked_fill(s.closed, -1e4).log_softmax(1), s.policy, reduction="batchmean")
    owned = F.cross_entropy(owners.mT, s.owners.long() + 1, reduction="none").mean(1) * s.owners.abs().amax(1)
    # Only the differences between moves are learnt here. The position's own value has a better target.
    trust = s.visits.sqrt()
    trust = trust / (trust.sum(1, keepdim=True) + 1e-6)
    missed = gains[..., 0] - torch.logit(s.values, 0.03)
    missed = missed - (trust * missed).sum(1, keepdim=True)
    return [
        policy,
        F.binary_cross_entropy_with_logits(odds, s.value),
        -(reply[..., 0].log_softmax(1) * s.reply).sum(1).mean(),
        owned.mean(),
        (trust * F.smooth_l1_loss(missed, torch.zeros_like(missed), reduction="none")).sum(1).mean(),
    ]
