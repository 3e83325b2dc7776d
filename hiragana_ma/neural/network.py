"""The character Bi-LSTM-CRF, as it is trained."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor, nn

from hiragana_ma.neural.crf import ConstrainedCRF
from hiragana_ma.neural.examples import Array, Examples
from hiragana_ma.neural.kernels import ngram_rows
from hiragana_ma.neural.settings import Settings
from hiragana_ma.neural.trained import Trained
from hiragana_ma.neural.vocabulary import UNKNOWN, Vocabulary


class BiLstmCrf(nn.Module):
    """Characters, and the n-grams that lie ahead of each direction, in; B-/I- labels out.

    Each direction is an LSTM of its own that reads its sentences padded at the end, so padding changes no
    result and nothing needs packing, which would shut out torch's fused CPU kernel.
    """

    def __init__(self, settings: Settings, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.settings, self.vocabulary = settings, vocabulary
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

    @classmethod
    def continuing(cls, parent: Trained, settings: Settings, examples: Examples) -> BiLstmCrf:
        """A network with all of the parent's weights, and room for the examples' characters and tags."""
        grown = cls(settings, parent.vocabulary.grown(examples))
        with torch.no_grad():
            # Until they are learned, new characters read as unknown ones did, and new tags stay out.
            grown.characters.weight.zero_()
            grown.output.weight.zero_()
            grown.output.bias.fill_(float(parent.parameters["output.bias"].min()) - 2)
            for name, new in grown.named_parameters():
                old = parent.parameters[name]
                new[tuple(map(slice, old.shape))] = torch.from_numpy(old)
        return grown

    def trained(self) -> Trained:
        """The weights as they are now. On a CPU they are shared, not copied."""
        parameters = {name: tensor.cpu().numpy() for name, tensor in self.state_dict().items()}
        return Trained(self.settings, self.vocabulary, parameters)

    def forward(self, codes: Array, lengths: Array, labels: Array) -> Tensor:
        """The summed negative log likelihood of a batch. `codes` and `labels` are (time, sentence)."""
        emissions = self.emissions(codes, lengths).float()
        mask = np.arange(len(codes))[:, None] < lengths
        with torch.autocast(emissions.device.type, enabled=False):
            likelihood: Tensor = self.crf(emissions, self._tensor(labels), self._tensor(mask))
        return -likelihood

    def emissions(self, codes: Array, lengths: Array) -> Tensor:
        """The scores of (time, sentence, label)."""
        time = np.arange(len(codes))[:, None]
        mirrored = np.where(time < lengths, lengths - 1 - time, time) * len(lengths) + np.arange(len(lengths))
        mirror = self._tensor(mirrored.ravel())

        def reverse(states: Tensor) -> Tensor:
            return states.flatten(0, 1).index_select(0, mirror).view_as(states)

        ahead, behind = self._embed(codes)
        for forward, backward in zip(self.forwards, self.backwards, strict=True):
            states = torch.cat([forward(ahead)[0], reverse(backward(reverse(behind))[0])], 2)
            ahead = behind = self._drop(states, (1, *states.shape[1:]))
        scores: Tensor = self.output(ahead)
        return scores

    def _embed(self, codes: Array) -> tuple[Tensor, Tensor]:
        """Each character with the n-grams that start at it, and each with those that end at it."""
        characters = self._drop(self.characters(self._tensor(self.vocabulary.rows(codes))), (*codes.shape, 1))
        if not self._ngram_kinds:
            return characters, characters
        rows = ngram_rows(codes, self.settings.longest_ngram, self.settings.ngram_rows)
        by_length = self._drop(self.ngrams(self._tensor(rows)), (*rows.shape, 1)).unbind(2)
        margin = self._ngram_kinds
        starting = [ngrams[margin:] for ngrams in by_length]
        ending = [ngrams[margin - extra : -extra] for extra, ngrams in enumerate(by_length, 1)]
        return torch.cat([characters, *starting], 2), torch.cat([characters, *ending], 2)

    def _drop(self, values: Tensor, shape: tuple[int, ...]) -> Tensor:
        """Dropout with a mask of the given shape. One draw for each value would cost a tenth of a step."""
        if not self.training or not self.settings.dropout:
            return values
        return values * nn.functional.dropout(values.new_ones(shape), self.settings.dropout)

    def _tensor(self, array: Array) -> Tensor:
        return torch.from_numpy(array).to(self.output.weight.device)
