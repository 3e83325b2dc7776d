"""A trained unigram tagger."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from hiragana_ma.model_file import ModelFile
from hiragana_ma.neural.examples import Array
from hiragana_ma.neural.kernels import without_spaces
from hiragana_ma.neural.stored import StoredNetwork
from hiragana_ma.neural.unigram.decoding import Choices, decode
from hiragana_ma.neural.unigram.inference import Inference
from hiragana_ma.neural.unigram.settings import KIND, Settings
from hiragana_ma.neural.unigram.tags import Heads


class Trained(StoredNetwork[Settings]):
    kind = KIND

    def find_words(self, codes: Array, sentence_ends: Array) -> Array:
        """A fourth row marks the words on which the heads disagreed."""
        found, start = [np.empty((4, 0), np.int32)], 0
        for end in sentence_ends.tolist():
            places, own, forced = without_spaces(codes, start, end)
            if len(own):
                words = decode(self.inference.scores(own), own, forced, self._choices)
                words[0], words[1] = places[words[0]], places[words[1] - 1] + 1
                found.append(words)
            start = end
        return np.hstack(found)

    @cached_property
    def heads(self) -> Heads:
        return Heads(self.vocabulary.tags)

    @cached_property
    def inference(self) -> Inference:
        return Inference(self.settings, self.vocabulary, self.parameters)

    @cached_property
    def _choices(self) -> Choices:
        return Choices.of(self.heads)

    def _packed_parameters(self) -> dict[str, Array]:
        return {name: array.astype(np.float16) for name, array in self.parameters.items()}

    @classmethod
    def _unpacked(cls, stored: ModelFile) -> tuple[Settings, dict[str, Array]]:
        return Settings(**stored.card["settings"]), {}
