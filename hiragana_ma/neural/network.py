"""The character Bi-LSTM-CRF."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor, nn

from hiragana_ma.neural.crf import ConstrainedCRF
from hiragana_ma.neural.examples import Array, Examples, batches_by_length, padded
from hiragana_ma.neural.settings import Settings
from hiragana_ma.neural.viterbi import best_labels
from hiragana_ma.neural.vocabulary import UNKNOWN, Vocabulary, ngram_rows

_CHARACTERS_TAGGED_AT_ONCE = 2000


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

    def grown(self, examples: Examples, settings: Settings) -> BiLstmCrf:
        """A network that has room for the examples' characters and tags, and all of these weights."""
        grown = BiLstmCrf(settings, self.vocabulary.grown(examples))
        with torch.no_grad():
            # Until they are learned, new characters read as unknown ones did, and new tags stay out.
            grown.characters.weight[len(self.characters.weight) :] = 0
            grown.output.weight.zero_()
            grown.output.bias.fill_(self.output.bias.min().item() - 2)
            for old, new in zip(self.parameters(), grown.parameters(), strict=True):
                new[tuple(map(slice, old.shape))] = old
        return grown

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

    @torch.inference_mode()
    def tag(self, codes: Array, lengths: Array, forced: Array | None = None) -> Array:
        """The best labels for sentences laid end to end. A word begins wherever `forced` is true."""
        forced = np.zeros(len(codes), bool) if forced is None else forced
        starts, labels = np.cumsum(lengths) - lengths, np.empty(len(codes), np.int64)
        start, transitions, end = [score.detach().cpu().numpy() for score in self.crf.scores()]
        for batch in batches_by_length(lengths, _CHARACTERS_TAGGED_AT_ONCE):
            runs = starts[batch], lengths[batch]
            emissions = self.emissions(padded(codes, *runs), runs[1]).cpu().numpy()
            best = best_labels(emissions, start, transitions, end, runs[1], padded(forced, *runs))
            time = np.arange(len(best))[:, None]
            labels[(runs[0] + time)[time < runs[1]]] = best[time < runs[1]]
        return labels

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
