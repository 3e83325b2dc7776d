"""A log-linear model that chooses each word's reading, from left to right."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hiragana_ma.convert.choices import Amendment, Attested, Choice, Choices
from hiragana_ma.convert.clues import ALWAYS, context_cues, style_cues
from hiragana_ma.convert.dictionary import BOUNDARY, Dictionary, Entry
from hiragana_ma.convert.mecab import after_spaces
from hiragana_ma.model_file import SHIPPED_MODELS, ModelFile, pack_text, unpack_text

KIND = "readings"
SHIPPED_MODEL = SHIPPED_MODELS / "readings.npz"

# A reading is never drawn if the best one is more than ten times as probable.
_WIDEST_MARGIN = math.log(10)
# Much of the model's doubt is its own ignorance rather than real variety, so draws are sharpened.
_SHARPNESS = 1.5

_ZEROS = repeat(0.0)


def pack_model(
    weights: Mapping[tuple[str, str], float],
    amendments: Iterable[Amendment],
    attested: Attested,
    card: Mapping[str, Any],
) -> ModelFile:
    """A model file from the weights of (trait, cue) pairs."""
    pairs = sorted(weights)
    arrays: dict[str, NDArray[Any]] = {
        "traits": _pack_lines(trait for trait, _ in pairs),
        "cues": _pack_lines(cue for _, cue in pairs),
        "weights": np.array([weights[pair] for pair in pairs], np.float16),
        "amendments": _pack_lines(map(str, amendments)),
        "attested": _pack_lines(
            " ".join([surface, *sorted(attested[surface])]) for surface in sorted(attested)
        ),
    }
    return ModelFile(KIND, arrays, card)


def _pack_lines(lines: Iterable[str]) -> NDArray[np.uint8]:
    return pack_text("".join([f"{line}\n" for line in lines]))


class ReadingModel:
    """The weights of a model file, ready to rank the choices that a dictionary gives."""

    def __init__(self, dictionary: Dictionary, model: ModelFile) -> None:
        traits, cues, amendments, attested = (
            unpack_text(model.arrays[name]).split("\n")[:-1]
            for name in ("traits", "cues", "amendments", "attested")
        )
        weights: dict[str, dict[str, float]] = defaultdict(dict)
        for trait, cue, weight in zip(traits, cues, model.arrays["weights"].tolist(), strict=True):
            weights[trait][cue] = weight
        self._weights = dict(weights)
        readings = {surface: readings for surface, *readings in map(str.split, attested)}
        self._choices = Choices(dictionary, map(Amendment.parse, amendments), readings)

    def read(self, entries: Sequence[Entry], prepared: str, random: Random | None = None) -> list[Entry]:
        """MeCab's words with the best readings, or with readings drawn by their probability."""
        style, spaced = style_cues(entries), after_spaces(entries, prepared)
        read = [BOUNDARY, BOUNDARY]
        done = 0
        for index, others in enumerate(map(self._choices.alternatives, entries)):
            if others is None or index < done:
                continue
            read += entries[done:index]
            choices = self._choices.at(read[-1], entries, index, others)
            if spaced:  # no word may hold a space
                choices = [c for c in choices if spaced.isdisjoint(range(index + 1, index + c.width))]
            choice = choices[0]
            if len(choices) > 1:
                cues = context_cues(read, entries, index, style)
                choice = _pick(choices, [self._score(choice, cues) for choice in choices], random)
            read += choice.entries
            done = index + choice.width
        return [*read[2:], *entries[done:]]

    def _score(self, choice: Choice, cues: Sequence[str]) -> float:
        score = choice.prior
        for trait in choice.traits:
            if weights := self._weights.get(trait):
                score += sum(map(weights.get, cues, _ZEROS))
        for mark in choice.marks:
            if weights := self._weights.get(mark):
                score += weights[ALWAYS]
        return score


def _pick(choices: Sequence[Choice], scores: list[float], random: Random | None) -> Choice:
    *_, second, best = sorted(scores)
    least = best - _WIDEST_MARGIN
    if random is None or second < least:
        return choices[scores.index(best)]
    weights = [math.exp(_SHARPNESS * (score - best)) if score >= least else 0 for score in scores]
    return random.choices(choices, weights)[0]
