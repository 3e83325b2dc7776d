"""The character Bi-LSTM-CRF, as it is trained."""

from __future__ import annotations

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from hiragana_ma.neural.crf import ConstrainedCRF
from hiragana_ma.neural.examples import Array
from hiragana_ma.neural.kernels import ngram_rows
from hiragana_ma.neural.learner import Learner, both_ways, drop
from hiragana_ma.neural.settings import Settings
from hiragana_ma.neural.trained import Trained
from hiragana_ma.neural.vocabulary import UNKNOWN, Vocabulary

# Most n-grams are met a few times only, so they must learn much from each.
_NGRAM_RATE = 40
_NGRAM_DAMPING = 1e-4


class BiLstmCrf(Learner[Settings, Trained]):
    """Characters, and the n-grams that lie ahead of each direction, in; B-/I- labels out."""

    trained_type = Trained

    def __init__(self, settings: Settings, vocabulary: Vocabulary) -> None:
        super().__init__(settings, vocabulary)
        self.characters = nn.Embedding(
            len(vocabulary.characters) + 1, settings.embedding, padding_idx=UNKNOWN
        )
        self._ngram_kinds = settings.longest_ngram - 1
        # Zeros, so that an n-gram that training never met says nothing.
        rows = torch.zeros(settings.ngram_rows if self._ngram_kinds else 0, settings.ngram_width)
        self.ngrams = nn.Embedding(len(rows), settings.ngram_width, _weight=rows)
        widths = [settings.embedding + self._ngram_kinds * settings.ngram_width]
        widths += [settings.hidden] * (settings.layers - 1)
        self.forwards = nn.ModuleList(nn.LSTM(width, settings.hidden // 2) for width in widths)
        self.backwards = nn.ModuleList(nn.LSTM(width, settings.hidden // 2) for width in widths)
        self.output = nn.Linear(settings.hidden, 2 * len(vocabulary.tags))
        self.crf = ConstrainedCRF(len(vocabulary.tags))

    def silence_new_rows(self, parent: Trained) -> None:
        self.characters.weight.zero_()
        self.output.weight.zero_()
        self.output.bias.fill_(float(parent.parameters["output.bias"].min()) - 2)

    def optimizers(self) -> list[torch.optim.Optimizer]:
        """`sgd` is the paper's. `adam` leaves the n-grams to Adagrad, which touches only the rows used."""
        ngrams = self.ngrams.weight.requires_grad_(self._ngram_kinds > 0)
        # A GPU hardly notices dense gradients.
        self.ngrams.sparse = ngrams.device.type == "cpu"
        others = [parameter for parameter in self.parameters() if parameter is not ngrams]
        rate, decay = self.settings.learning_rate, self.settings.weight_decay
        if self.settings.optimizer == "sgd":
            groups: list[dict[str, Any]] = [{"params": others, "weight_decay": decay}, {"params": [ngrams]}]
            return [torch.optim.SGD(groups, rate)]
        adam = torch.optim.AdamW(others, rate, (0.9, 0.99), weight_decay=decay, fused=True)
        if not ngrams.requires_grad:
            return [adam]
        return [
            adam,
            torch.optim.Adagrad([ngrams], _NGRAM_RATE * rate, initial_accumulator_value=_NGRAM_DAMPING),
        ]

    def forward(self, codes: Array, lengths: Array, labels: Array) -> Tensor:
        """The summed negative log likelihood."""
        emissions = self.emissions(codes, lengths).float()
        mask = np.arange(len(codes))[:, None] < lengths
        with torch.autocast(emissions.device.type, enabled=False):
            likelihood: Tensor = self.crf(emissions, self.tensor(labels), self.tensor(mask))
        return -likelihood

    def emissions(self, codes: Array, lengths: Array) -> Tensor:
        """The scores of (time, sentence, label)."""
        ahead, behind = self._embed(codes)
        for forward, backward in zip(self.forwards, self.backwards, strict=True):
            states = both_ways(forward, backward, ahead, behind, lengths)
            ahead = behind = self._drop(states, (1, *states.shape[1:]))
        scores: Tensor = self.output(ahead)
        return scores

    def _embed(self, codes: Array) -> tuple[Tensor, Tensor]:
        """Each character with the n-grams that start at it, and each with those that end at it."""
        characters = self._drop(self.characters(self.tensor(self.vocabulary.rows(codes))), (*codes.shape, 1))
        if not self._ngram_kinds:
            return characters, characters
        rows = ngram_rows(codes, self.settings.longest_ngram, self.settings.ngram_rows)
        by_length = self._drop(self.ngrams(self.tensor(rows)), (*rows.shape, 1)).unbind(2)
        margin = self._ngram_kinds
        starting = [ngrams[margin:] for ngrams in by_length]
        ending = [ngrams[margin - extra : -extra] for extra, ngrams in enumerate(by_length, 1)]
        return torch.cat([characters, *starting], 2), torch.cat([characters, *ending], 2)

    def _drop(self, values: Tensor, shape: tuple[int, ...]) -> Tensor:
        return drop(values, shape, self.settings.dropout * self.training)
