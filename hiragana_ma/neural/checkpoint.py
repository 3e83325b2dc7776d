"""A training's state on disk, from which it goes on exactly as it would have."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

import torch

from hiragana_ma.errors import ModelError
from hiragana_ma.model_file import ModelFile

log = logging.getLogger(__name__)

_KIND = "checkpoint"


@dataclass
class Progress:
    batches: int = 0
    characters: int = 0
    seconds: float = 0.0
    curve: list[dict[str, float]] = field(default_factory=list)
    # Since the curve's last point, and of this process alone.
    recent_loss: float = 0.0
    recent_characters: int = 0


@dataclass(frozen=True)
class Checkpoint:
    path: Path
    key: str  # stands for the training's inputs, so that another's state is never taken up
    every_seconds: float = 60

    def save(
        self, network: torch.nn.Module, optimizers: Sequence[torch.optim.Optimizer], progress: Progress
    ) -> None:
        tensors = {f"network/{name}": tensor for name, tensor in network.state_dict().items()}
        for number, optimizer in enumerate(optimizers):
            for parameter, state in optimizer.state_dict()["state"].items():
                tensors |= {f"{number}/{parameter}/{name}": tensor for name, tensor in state.items()}
        arrays = {name: tensor.cpu().numpy() for name, tensor in tensors.items()}
        card = {"key": self.key, "progress": asdict(progress)}
        ModelFile(_KIND, arrays, card).save(self.path, compress=False)

    def restore(self, network: torch.nn.Module, optimizers: Sequence[torch.optim.Optimizer]) -> Progress:
        if not self.path.exists():
            return Progress()
        try:
            stored = ModelFile.load(self.path, _KIND)
        except ModelError as error:
            raise ModelError(f"{error}; remove it to train this stage from its start") from error
        if stored.card["key"] != self.key:
            log.info("%s is of other inputs, so the stage starts afresh", self.path)
            return Progress()
        tensors = {name: torch.from_numpy(array) for name, array in stored.arrays.items()}
        network.load_state_dict({name: tensors.pop(f"network/{name}") for name in network.state_dict()})
        states: list[dict[int, dict[str, torch.Tensor]]] = [{} for _ in optimizers]
        for place, tensor in tensors.items():
            number, parameter, name = place.split("/")
            states[int(number)].setdefault(int(parameter), {})[name] = tensor
        for optimizer, state in zip(optimizers, states, strict=True):
            optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
        return Progress(**stored.card["progress"])
