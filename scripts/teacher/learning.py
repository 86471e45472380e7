"""One step of the teacher's training."""

import torch
import torch.nn.functional as F
from torch import Tensor

from network import RULED_OUT, Teacher

VALUE_WEIGHT = 3.0
MOMENTUM = 0.93
DECAY = 0.03
# Beside the schedule's rate.
RATES = {"stem": 2.0, "board": 0.3}
ADAM_RATE = 0.15


def orthogonal(matrices: Tensor) -> Tensor:
    """Brings every singular value near 1, by the Newton-Schulz iteration of the Muon optimiser."""
    # Five turns of 3.2x - 4.3x^3 + 1.95x^5 take anything from 0.003 to 1 to within 0.15 of 1.
    for _ in range(5):
        gram = matrices @ matrices.mT
        polynomial = torch.baddbmm(gram, gram, gram, beta=-4.3, alpha=1.95)
        matrices = torch.baddbmm(matrices, polynomial, matrices, beta=3.2)
    return matrices


class Learner:
    def __init__(self, teacher: Teacher) -> None:
        self.teacher = teacher
        self.momenta = {name: torch.zeros_like(weights) for name, weights in teacher.matrices.items()}
        self.adam = torch.optim.AdamW(teacher.outputs.values(), betas=(0.9, 0.98), fused=teacher.is_on_gpu)
        self.steps = 0

    def learn(self, facts: Tensor, targets: Tensor, rate: float) -> Tensor:
        """Returns the losses of the value and the policy, without waiting for the GPU."""
        logits, value = self.teacher(facts)
        chances = targets[:, :-1] * (logits.detach() > RULED_OUT)
        policy_loss = -(chances * logits.log_softmax(1)).sum() / chances.sum().clamp(min=1)
        value_loss = F.binary_cross_entropy_with_logits(value, targets[:, -1])
        torch.autograd.backward(VALUE_WEIGHT * value_loss + policy_loss)
        with torch.no_grad():
            self.step(rate)
            return torch.stack([value_loss, policy_loss])

    def step(self, rate: float) -> None:
        for name, weights in self.teacher.matrices.items():
            assert weights.grad is not None
            slopes, momentum = torch.nan_to_num(weights.grad, 0, 0, 0), self.momenta[name]
            weights.grad = None
            momentum.lerp_(slopes, 1 - MOMENTUM)
            direction = slopes.lerp_(momentum, MOMENTUM)
            direction /= torch.linalg.matrix_norm(direction, keepdim=True) + 1e-12
            direction = orthogonal(direction.to(self.teacher.floats))
            weights.mul_(1 - rate * DECAY).add_(direction, alpha=-rate * RATES.get(name, 1.0))
        self.adam.param_groups[0]["lr"] = rate * ADAM_RATE
        self.adam.step()
        self.adam.zero_grad()
        # The centres come to rest with the weights.
        self.teacher.centre_rate = min(0.02, 2 * rate + 0.001)
        self.steps += 1
