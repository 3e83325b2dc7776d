"""One sentence through a trained tagger, without torch: what `UnigramTagger.scores` gives."""

from __future__ import annotations

from collections.abc import Callable, Mapping

import numpy as np

from hiragana_ma.jit import aligned_zeros
from hiragana_ma.neural.examples import Array
from hiragana_ma.neural.kernels import affine, recur
from hiragana_ma.neural.unigram.characters import families
from hiragana_ma.neural.unigram.settings import Settings
from hiragana_ma.neural.unigram.tags import LAYERS
from hiragana_ma.neural.vocabulary import Vocabulary

REACH = 8  # beyond which attention tells no distances apart

_NORM_EPSILON = 1e-5
_SELU_SCALE, _SELU_ALPHA = 1.0507009873554805, 1.6732632423543772


def distances(length: int) -> Array:
    """For each (asking, answering) pair of characters, its column among the biases of distance."""
    places = np.arange(length)
    return np.asarray((places - places[:, None]).clip(-REACH, REACH) + REACH)


class Inference:
    def __init__(self, settings: Settings, vocabulary: Vocabulary, parameters: Mapping[str, Array]) -> None:
        self._settings, self._vocabulary = settings, vocabulary
        self._weights = {name: _for_kernels(name, array) for name, array in parameters.items()}

    def scores(self, codes: Array) -> Array:
        """(character, class), with the heads' classes side by side."""
        weights = self._weights
        states = weights["characters.weight"][self._vocabulary.rows(codes)]
        states += weights["families.weight"][families(codes)]
        encode: Callable[[Array], Array] = self._lstm if self._settings.encoder == "lstm" else self._attention
        parts = np.split(_selu(self._linear("projections", encode(states))), 1 + LAYERS, axis=1)
        return np.hstack([self._linear(f"tags.{head}", part) for head, part in enumerate(parts)])

    def _lstm(self, states: Array) -> Array:
        weights = self._weights
        for layer in range(self._settings.layers):
            outputs = np.empty((len(states), 2 * self._settings.hidden), np.float32)
            for direction, way in enumerate(("forwards", "backwards")):
                name = f"encoder.{way}.{layer}"
                bias = weights[f"{name}.bias_ih_l0"] + weights[f"{name}.bias_hh_l0"]
                gates = affine(states, weights[f"{name}.weight_ih_l0"], bias)
                recur(gates, weights[f"{name}.weight_hh_l0"], direction, outputs)
            states = self._norm(f"encoder.norms.{layer}", outputs)
        return states

    def _attention(self, states: Array) -> Array:
        states, apart = self._linear("encoder.entry", states), distances(len(states))
        for layer in range(self._settings.layers):
            name = f"encoder.layers.{layer}"
            asked = self._linear(f"{name}.ask", self._norm(f"{name}.attention_norm", states))
            query, key, value = asked.reshape(len(states), 3, self._settings.heads, -1).transpose(1, 2, 0, 3)
            scores = (
                query @ key.mT * query.shape[-1] ** -0.5 + self._weights[f"{name}.distance_bias"][:, apart]
            )
            shares = np.exp(scores - scores.max(-1, keepdims=True))
            attended = shares @ value / shares.sum(-1, keepdims=True)
            states += self._linear(f"{name}.answer", attended.swapaxes(0, 1).reshape(len(states), -1))
            inner = self._linear(f"{name}.widen", self._norm(f"{name}.inner_norm", states))
            states += self._linear(f"{name}.narrow", np.maximum(inner, 0))
        return self._norm("encoder.norm", states)

    def _linear(self, name: str, inputs: Array) -> Array:
        weights = self._weights
        return affine(np.ascontiguousarray(inputs), weights[f"{name}.weight"], weights[f"{name}.bias"])

    def _norm(self, name: str, states: Array) -> Array:
        centred = states - states.mean(1, keepdims=True)
        normed = centred / np.sqrt(np.square(centred).mean(1, keepdims=True) + _NORM_EPSILON)
        return np.asarray(normed * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"])


def _for_kernels(name: str, array: Array) -> Array:
    """They take a matrix with a row for each input."""
    if "weight" in name and not name.startswith(("characters", "families")):
        array = array.T
    aligned = aligned_zeros(array.shape, np.float32)
    aligned[:] = array
    return aligned


def _selu(values: Array) -> Array:
    return np.asarray(_SELU_SCALE * (np.maximum(values, 0) + _SELU_ALPHA * np.expm1(np.minimum(values, 0))))
