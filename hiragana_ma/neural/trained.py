"""A trained Bi-LSTM-CRF as plain arrays: stored, loaded and run without torch."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cached_property

import numpy as np

from hiragana_ma.jit import aligned_zeros
from hiragana_ma.model_file import ModelFile, pack_text, unpack_text
from hiragana_ma.neural.examples import Array, Examples, labels_of_words
from hiragana_ma.neural.kernels import Links, Weights, find_words
from hiragana_ma.neural.settings import KIND, Settings
from hiragana_ma.neural.vocabulary import Vocabulary

_NGRAMS = "ngrams.weight"
# The n-grams are nearly all of a model. Steps of this share of their spread cost no accuracy.
_STEP_PER_DEVIATION = 0.25


@dataclass(frozen=True)
class Trained:
    settings: Settings
    vocabulary: Vocabulary
    parameters: Mapping[str, Array]  # by their names in `BiLstmCrf`

    def pack(self) -> ModelFile:
        arrays = dict(self.parameters)
        ngrams = arrays.pop(_NGRAMS)
        learned = ngrams[ngrams != 0]
        step = max(_STEP_PER_DEVIATION * learned.std(), abs(learned).max() / 127) if learned.size else 1.0
        arrays |= {
            "ngram_steps": np.rint(ngrams / step).astype(np.int8),
            "ngram_step": np.array(step, np.float32),
            "vocabulary": pack_text(self.vocabulary.characters),
            "tags": pack_text("\n".join(self.vocabulary.tags)),
        }
        return ModelFile(KIND, arrays, {"settings": asdict(self.settings)})

    @classmethod
    def unpack(cls, stored: ModelFile) -> Trained:
        arrays = stored.arrays
        parameters = {name: array.astype(np.float32) for name, array in arrays.items() if "." in name}
        parameters[_NGRAMS] = arrays["ngram_steps"] * arrays["ngram_step"]
        tags = tuple(unpack_text(arrays["tags"]).split("\n"))
        return cls(
            Settings(**stored.card["settings"]),
            Vocabulary(unpack_text(arrays["vocabulary"]), tags),
            parameters,
        )

    def accuracy(self, examples: Examples) -> float:
        """The percentage of characters that get the examples' labels."""
        codes = np.frombuffer(examples.codes.tobytes(), np.uint32)  # read-only, as an analyzer's are
        starts, ends, tags = find_words(self.weights, (codes, np.cumsum(examples.lengths)))
        labels = labels_of_words(tags, ends - starts)
        return 100 * float((labels == examples.labels_among(self.vocabulary.grown(examples).tags)).mean())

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
