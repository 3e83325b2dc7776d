"""Fitting a sparse log-linear ranker with FTRL-Proximal (McMahan et al., 2013)."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np
from numba import njit
from numpy.typing import NDArray

from hiragana_ma.ranker.weights import ALWAYS, Rankable

EPOCHS = 4
LEARNING_RATE = 0.3
L1 = 0.8
L2 = 0.1


class Examples:
    """Decisions to learn from, each a list of choices of which one is right."""

    def __init__(self) -> None:
        self._trait_ids: dict[str, int] = defaultdict(count().__next__)
        self._cue_ids: dict[str, int] = defaultdict(count().__next__)
        self._pairs = array("q")  # a trait's id in the high half, and a cue's in the low
        self._choice_ends = array("q", [0])
        self._example_ends = array("q", [0])
        self._right = array("q")
        self._priors = array("d")

    def __len__(self) -> int:
        return len(self._right)

    def add(self, choices: Sequence[Rankable], cues: Sequence[str], right: int) -> None:
        cue_ids = [self._cue_ids[cue] for cue in cues]
        for choice in choices:
            for trait in choice.traits:
                self._pairs.extend(map((self._trait_ids[trait] << 32).__or__, cue_ids))
            self._pairs.extend([self._trait_ids[mark] << 32 | self._cue_ids[ALWAYS] for mark in choice.marks])
            self._choice_ends.append(len(self._pairs))
            self._priors.append(choice.prior)
        self._example_ends.append(len(self._choice_ends) - 1)
        self._right.append(right)

    def fit(self) -> dict[tuple[str, str], float]:
        """The weight of each (trait, cue) pair that L1 regularization doesn't leave at zero."""
        pairs, features = np.unique(self._pairs, return_inverse=True)
        random = np.random.default_rng(0)
        order = np.concatenate([random.permutation(len(self)) for _ in range(EPOCHS)])
        weights = njit(nogil=True)(_follow_the_leader)(
            features,
            np.asarray(self._choice_ends),
            np.asarray(self._example_ends),
            np.asarray(self._right),
            np.asarray(self._priors),
            order,
            np.array([LEARNING_RATE, L1, L2]),
        )
        traits, cues = list(self._trait_ids), list(self._cue_ids)
        kept = np.flatnonzero(weights)
        return {
            (traits[pair >> 32], cues[pair & 0xFFFFFFFF]): weight
            for pair, weight in zip(pairs[kept].tolist(), weights[kept].tolist(), strict=True)
        }


def _follow_the_leader(
    features: NDArray[np.int64],
    choice_ends: NDArray[np.int64],
    example_ends: NDArray[np.int64],
    right: NDArray[np.int64],
    priors: NDArray[np.float64],
    order: NDArray[np.int64],
    settings: NDArray[np.float64],
) -> NDArray[np.float64]:
    rate, l1, l2 = settings
    size = features.max() + 1
    weights, sums, squares, gradients = np.zeros(size), np.zeros(size), np.zeros(size), np.zeros(size)
    for example in order:
        first, last = example_ends[example], example_ends[example + 1]
        ends, scores = choice_ends[first : last + 1], priors[first:last].copy()
        for choice in range(len(scores)):
            for feature in features[ends[choice] : ends[choice + 1]]:
                scores[choice] += weights[feature]
        errors = np.exp(scores - scores.max())
        errors /= errors.sum()
        errors[right[example]] -= 1
        # Summed first, so that a trait which all the choices share cancels out.
        for choice in range(len(scores)):
            for feature in features[ends[choice] : ends[choice + 1]]:
                gradients[feature] += errors[choice]
        for feature in features[ends[0] : ends[-1]]:
            gradient, gradients[feature] = gradients[feature], 0.0
            if gradient == 0:
                continue
            old_scale = np.sqrt(squares[feature])
            squares[feature] += gradient**2
            scale = np.sqrt(squares[feature])
            sums[feature] += gradient - (scale - old_scale) / rate * weights[feature]
            excess = max(abs(sums[feature]) - l1, 0.0)
            weights[feature] = -np.sign(sums[feature]) * excess / ((1 + scale) / rate + l2)
    return weights
