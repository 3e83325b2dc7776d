"""A log-linear model that chooses each word's reading, from left to right."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any

from numpy.typing import NDArray

from hiragana_ma.convert.choices import Amendment, Attested, Choice, Choices
from hiragana_ma.convert.clues import context_cues, style_cues
from hiragana_ma.convert.dictionary import BOUNDARY, Dictionary, Entry
from hiragana_ma.convert.mecab import after_spaces
from hiragana_ma.model_file import SHIPPED_MODELS, ModelFile, pack_lines, unpack_lines
from hiragana_ma.ranker.weights import Ranker, pack_weights

KIND = "readings"
SHIPPED_MODEL = SHIPPED_MODELS / "readings.npz"

# A reading is never drawn if the best one is more than ten times as probable.
_WIDEST_MARGIN = math.log(10)
# Much of the model's doubt is its own ignorance rather than real variety, so draws are sharpened.
_SHARPNESS = 1.5


def pack_model(
    weights: Mapping[tuple[str, str], float],
    amendments: Iterable[Amendment],
    attested: Attested,
    card: Mapping[str, Any],
) -> ModelFile:
    """A model file from the weights of (trait, cue) pairs."""
    arrays: dict[str, NDArray[Any]] = {
        **pack_weights(weights),
        "amendments": pack_lines(map(str, amendments)),
        "attested": pack_lines(
            " ".join([surface, *sorted(attested[surface])]) for surface in sorted(attested)
        ),
    }
    return ModelFile(KIND, arrays, card)


class ReadingModel:
    """The weights of a model file, ready to rank the choices that a dictionary gives."""

    def __init__(self, dictionary: Dictionary, model: ModelFile) -> None:
        amendments, attested = (unpack_lines(model.arrays[name]) for name in ("amendments", "attested"))
        self._score = Ranker(model.arrays).score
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


def _pick(choices: Sequence[Choice], scores: list[float], random: Random | None) -> Choice:
    *_, second, best = sorted(scores)
    least = best - _WIDEST_MARGIN
    if random is None or second < least:
        return choices[scores.index(best)]
    weights = [math.exp(_SHARPNESS * (score - best)) if score >= least else 0 for score in scores]
    return random.choices(choices, weights)[0]
