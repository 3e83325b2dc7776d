"""A ranker's weights, one for each pair of a choice's trait and its context's cue."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import repeat
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from hiragana_ma.model_file import pack_lines, unpack_lines

# The cue that is always there, whose weight is a trait's worth in any context.
ALWAYS = ""

_ZEROS = repeat(0.0)


class Rankable(Protocol):
    @property
    def traits(self) -> tuple[str, ...]:
        """Each is weighed with every cue."""

    @property
    def marks(self) -> tuple[str, ...]:
        """Each has one weight, whatever the context."""

    @property
    def prior(self) -> float:
        """The score before any learning."""


class Option(NamedTuple):
    traits: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    prior: float = 0.0


def pack_weights(weights: Mapping[tuple[str, str], float]) -> dict[str, NDArray[Any]]:
    pairs = sorted(weights)
    return {
        "traits": pack_lines(trait for trait, _ in pairs),
        "cues": pack_lines(cue for _, cue in pairs),
        "weights": np.array([weights[pair] for pair in pairs], np.float16),
    }


class Ranker:
    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        weights: dict[str, dict[str, float]] = defaultdict(dict)
        traits, cues = unpack_lines(arrays["traits"]), unpack_lines(arrays["cues"])
        for trait, cue, weight in zip(traits, cues, arrays["weights"].tolist(), strict=True):
            weights[trait][cue] = weight
        self._weights = dict(weights)

    def score(self, choice: Rankable, cues: Sequence[str]) -> float:
        score = choice.prior
        for trait in choice.traits:
            if weights := self._weights.get(trait):
                score += sum(map(weights.get, cues, _ZEROS))
        for mark in choice.marks:
            if weights := self._weights.get(mark):
                score += weights[ALWAYS]
        return score
