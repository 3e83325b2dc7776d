"""One step of learning: the optimizers, their schedule, and mixed precision."""

from __future__ import annotations

from typing import Any

import torch
from torch.nn.parallel import DistributedDataParallel

from hiragana_ma.neural.examples import Array
from hiragana_ma.neural.hardware import training_precision
from hiragana_ma.neural.network import BiLstmCrf
from hiragana_ma.team import Team

_WARM_UP_SHARE = 0.03
# Most n-grams are met a few times only, so they must learn much from each.
_NGRAM_RATE = 40
_NGRAM_DAMPING = 1e-4


class Updater:
    """`sgd` is the paper's: plain, at a constant rate. `adam` warms up and decays linearly, and leaves the
    n-grams to Adagrad, which touches only the rows that a batch used.
    """

    def __init__(self, network: BiLstmCrf, device: torch.device, team: Team) -> None:
        self._settings = settings = network.settings
        self._device, self._precision = device, training_precision(device)
        self._scaler = torch.amp.GradScaler(device.type, enabled=self._precision == torch.float16)
        network.to(device)
        self._random = (
            torch.default_generator if device.type == "cpu" else torch.cuda.default_generators[device.index]
        )
        ngrams = network.ngrams.weight.requires_grad_(settings.longest_ngram > 1)
        # NCCL can't share sparse gradients, and a GPU hardly notices dense ones.
        network.ngrams.sparse = device.type == "cpu"
        others = [parameter for parameter in network.parameters() if parameter is not ngrams]
        rate, decay = settings.learning_rate, settings.weight_decay
        self.optimizers: list[torch.optim.Optimizer]
        if settings.optimizer == "sgd":
            groups: list[dict[str, Any]] = [{"params": others, "weight_decay": decay}, {"params": [ngrams]}]
            self.optimizers = [torch.optim.SGD(groups, rate)]
        else:
            self.optimizers = [torch.optim.AdamW(others, rate, (0.9, 0.99), weight_decay=decay, fused=True)]
            if ngrams.requires_grad:
                rate *= _NGRAM_RATE
                self.optimizers += [
                    torch.optim.Adagrad([ngrams], rate, initial_accumulator_value=_NGRAM_DAMPING)
                ]
        self._network = (
            DistributedDataParallel(network, broadcast_buffers=False) if team.size > 1 else network
        )

    def step(self, batch: tuple[Array, Array, Array], weight: float, done: float, seed: int) -> float:
        """Learn from (codes, lengths, labels), with the share `done` of the training past. Gives the loss."""
        if self._settings.optimizer == "adam":
            factor = min(done / _WARM_UP_SHARE, (1 - done) / (1 - _WARM_UP_SHARE))
            for optimizer in self.optimizers:
                optimizer.param_groups[0]["lr"] = optimizer.defaults["lr"] * factor
        self._random.manual_seed(seed)
        with torch.autocast(self._device.type, self._precision, enabled=self._precision != torch.float32):
            loss = self._network(*batch)
        self._scaler.scale(loss * weight).backward()
        # The sparse gradients are torch's own, so they need no checking.
        with torch.sparse.check_sparse_tensor_invariants(False):  # type: ignore[no-untyped-call]
            for optimizer in self.optimizers:
                self._scaler.step(optimizer)
                optimizer.zero_grad()
        self._scaler.update()
        return float(loss.item())
