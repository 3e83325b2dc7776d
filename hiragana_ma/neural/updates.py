"""One step of learning: the optimizers' schedule, mixed precision, and sharing gradients in a team."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, distributed, nn

from hiragana_ma.neural.examples import Array
from hiragana_ma.neural.hardware import training_precision
from hiragana_ma.neural.learner import Learner
from hiragana_ma.team import Team

_WARM_UP_SHARE = 0.03


class Updater:
    """`sgd` keeps its rate. The other optimizers warm up, and then decay linearly."""

    def __init__(self, network: Learner[Any, Any], device: torch.device, team: Team) -> None:
        self._network, self._team = network.to(device), team
        self._device, self._precision = device, training_precision(device)
        self._scaler = torch.amp.GradScaler(device.type, enabled=self._precision == torch.float16)
        self._random = (
            torch.default_generator if device.type == "cpu" else torch.cuda.default_generators[device.index]
        )
        self.optimizers = network.optimizers()
        self._highest_rates = [group["lr"] for group in self._groups()]

    def step(self, batch: tuple[Array, Array, Array], weight: float, done: float, seed: int) -> float:
        """Learn from (codes, lengths, labels), with the share `done` of the training past. Gives the loss."""
        if self._network.settings.optimizer != "sgd":
            factor = min(done / _WARM_UP_SHARE, (1 - done) / (1 - _WARM_UP_SHARE))
            for group, rate in zip(self._groups(), self._highest_rates, strict=True):
                group["lr"] = rate * factor
        self._random.manual_seed(seed)
        with torch.autocast(self._device.type, self._precision, enabled=self._precision != torch.float32):
            loss = self._network(*batch)
        self._scaler.scale(loss * weight / self._team.size).backward()
        # The sparse gradients are torch's own, so they need no checking.
        with torch.sparse.check_sparse_tensor_invariants(False):  # type: ignore[no-untyped-call]
            if self._team.size > 1:
                _sum_gradients(list(self._network.parameters()), self._team.size)
            for optimizer in self.optimizers:
                self._scaler.step(optimizer)
                optimizer.zero_grad()
        self._scaler.update()
        return float(loss.item())

    def _groups(self) -> list[dict[str, Any]]:
        return [group for optimizer in self.optimizers for group in optimizer.param_groups]


def _sum_gradients(parameters: Sequence[nn.Parameter], processes: int) -> None:
    """Only dense tensors travel, and each call is waited for, so no other thread ever holds a gradient."""
    dense = [it.grad for it in parameters if it.grad is not None and not it.grad.is_sparse]
    flat = torch.cat([gradient.flatten() for gradient in dense])
    distributed.all_reduce(flat)
    for gradient, total in zip(
        dense, torch.split(flat, [gradient.numel() for gradient in dense]), strict=True
    ):
        gradient.copy_(total.view_as(gradient))
    for parameter in parameters:
        if parameter.grad is not None and parameter.grad.is_sparse:
            own = parameter.grad.coalesce()
            longest = torch.tensor(len(own.values()))
            distributed.all_reduce(longest, distributed.ReduceOp.MAX)
            rows, values = (_gather(it, int(longest), processes) for it in (own.indices()[0], own.values()))
            parameter.grad = torch.sparse_coo_tensor(rows[None], values, parameter.shape)


def _gather(own: Tensor, length: int, processes: int) -> Tensor:
    """Every process's rows, each padded with zeros to one length."""
    padded = torch.cat([own, own.new_zeros(length - len(own), *own.shape[1:])])
    parts = [torch.empty_like(padded) for _ in range(processes)]
    distributed.all_gather(parts, padded)
    return torch.cat(parts)
