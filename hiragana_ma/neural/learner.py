"""What the training loop asks of a network, and the parts that the networks share."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any, Generic, Self, TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from hiragana_ma.neural.examples import Array, Examples
from hiragana_ma.neural.stored import SettingsT, StoredNetwork
from hiragana_ma.neural.vocabulary import Vocabulary

TrainedT = TypeVar("TrainedT", bound=StoredNetwork[Any])


class Learner(nn.Module, ABC, Generic[SettingsT, TrainedT]):
    trained_type: type[TrainedT]

    def __init__(self, settings: SettingsT, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.settings, self.vocabulary = settings, vocabulary

    @abstractmethod
    def forward(self, codes: Array, lengths: Array, labels: Array) -> Tensor:
        """The summed loss of a batch. `codes` and `labels` are (time, sentence)."""

    @abstractmethod
    def optimizers(self) -> list[torch.optim.Optimizer]:
        """At their highest rates. The network is on its device by then."""

    @abstractmethod
    def silence_new_rows(self, parent: TrainedT) -> None:
        """Until they are learned, new characters must read as unknown ones did, and new tags stay out."""

    @classmethod
    def continuing(cls, parent: TrainedT, settings: SettingsT, examples: Examples) -> Self:
        """A network with all of the parent's weights, and room for the examples' characters and tags."""
        grown = cls(settings, parent.vocabulary.grown(examples))
        with torch.no_grad():
            grown.silence_new_rows(parent)
            for name, new in grown.named_parameters():
                old = parent.parameters[name]
                new[tuple(map(slice, old.shape))] = torch.from_numpy(old)
        return grown

    def trained(self) -> TrainedT:
        """The weights as they are now. On a CPU they are shared, not copied."""
        parameters = {name: tensor.cpu().numpy() for name, tensor in self.state_dict().items()}
        return self.trained_type(self.settings, self.vocabulary, parameters)

    def tensor(self, array: Array) -> Tensor:
        return torch.from_numpy(array).to(next(self.parameters()).device)


def both_ways(
    forward: nn.Module, backward: nn.Module, ahead: Tensor, behind: Tensor, lengths: Array
) -> Tensor:
    """A layer of a bi-LSTM, from each direction's (time, sentence, input).

    Each direction is an LSTM of its own that reads its sentences padded at the end, so padding changes no
    result and nothing needs packing, which would shut out torch's fused CPU kernel.
    """
    time = np.arange(len(ahead))[:, None]
    mirrored = np.where(time < lengths, lengths - 1 - time, time) * len(lengths) + np.arange(len(lengths))
    mirror = torch.from_numpy(mirrored.ravel()).to(ahead.device)

    def reverse(states: Tensor) -> Tensor:
        return states.flatten(0, 1).index_select(0, mirror).view_as(states)

    return torch.cat([forward(ahead)[0], reverse(backward(reverse(behind))[0])], 2)


def drop(values: Tensor, shape: tuple[int, ...], share: float) -> Tensor:
    """Dropout with a mask of the given shape. One draw for each value would cost a tenth of a step."""
    return values * nn.functional.dropout(values.new_ones(shape), share) if share else values
