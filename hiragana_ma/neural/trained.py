"""A trained Bi-LSTM-CRF."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from hiragana_ma.jit import aligned_zeros
from hiragana_ma.model_file import ModelFile
from hiragana_ma.neural.examples import Array
from hiragana_ma.neural.kernels import Links, Weights, find_words
from hiragana_ma.neural.settings import KIND, Settings
from hiragana_ma.neural.stored import StoredNetwork

_NGRAMS = "ngrams.weight"
# The n-grams are nearly all of a model. Steps of this share of their spread cost no accuracy.
_STEP_PER_DEVIATION = 0.25


class Trained(StoredNetwork[Settings]):
    kind = KIND

    def find_words(self, codes: Array, sentence_ends: Array) -> Array:
        return find_words(self.weights, (codes, sentence_ends))

    def _packed_parameters(self) -> dict[str, Array]:
        arrays = dict(self.parameters)
        ngrams = arrays.pop(_NGRAMS)
        learned = ngrams[ngrams != 0]
        step = max(_STEP_PER_DEVIATION * learned.std(), abs(learned).max() / 127) if learned.size else 1.0
        return arrays | {
            "ngram_steps": np.rint(ngrams / step).astype(np.int8),
            "ngram_step": np.array(step, np.float32),
        }

    @classmethod
    def _unpacked(cls, stored: ModelFile) -> tuple[Settings, dict[str, Array]]:
        ngrams = stored.arrays["ngram_steps"] * stored.arrays["ngram_step"]
        return Settings(**stored.card["settings"]), {_NGRAMS: ngrams}

    @cached_property
    def weights(self) -> Weights:
        parameters = self.parameters

        def stacked(name: str) -> Array:
            """(layer, direction, ...), the matrices turned, and padded to the same number of rows."""
            layers = range(self.settings.layers)
            parts = [
                parameters[f"{way}.{n}.{name}_l0"].T for n in layers for way in ("forwards", "backwards")
            ]
            stack = aligned_zeros((len(parts), *max(part.shape for part in parts)), np.float32)
            for place, part in zip(stack, parts, strict=True):
                place[: len(part)] = part
            return stack.reshape(len(layers), 2, *stack.shape[1:])

        return Weights(
            self.vocabulary.row_of_code,
            parameters["characters.weight"],
            parameters[_NGRAMS],
            self.settings.longest_ngram,
            inputs=stacked("weight_ih"),
            recurrent=stacked("weight_hh"),
            biases=stacked("bias_ih") + stacked("bias_hh"),
            output=np.ascontiguousarray(parameters["output.weight"].T),
            output_bias=parameters["output.bias"],
            links=Links.of(*(parameters[f"crf.{part}transitions"] for part in ("start_", "", "end_"))),
        )
