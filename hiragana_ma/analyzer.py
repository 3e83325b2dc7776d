"""Texts in, tokens out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np

from hiragana_ma.errors import InputError, ModelError
from hiragana_ma.model_file import ModelFile, locate
from hiragana_ma.text.normalize import compose
from hiragana_ma.tokens import Token

if TYPE_CHECKING:
    from hiragana_ma.files import StrPath
    from hiragana_ma.lattice.tables import Array

LONGEST_TEXT = 50_000_000
_BATCH_CHARACTERS = 4000


class TextAnalyzer(Protocol):
    """What every analyzer and every peer is to those who compare them."""

    def pipe(self, texts: Iterable[str]) -> Iterator[list[Token]]: ...


class _Model(Protocol):
    """Made from a model file, whose arrays it may take."""

    def find_words(self, text: str) -> Array:
        """Three rows: the words' starts and ends, and the numbers by which `tokens` labels them."""

    def tokens(self, text: str, starts: list[int], ends: list[int], entries: list[int]) -> list[Token]: ...


class Analyzer:
    """Splits Japanese into UniDic short units, be it in hiragana, with spaces, or with kanji.

    `model` is the name of a shipped model or the path of a model file. Threads may share an analyzer.
    """

    def __init__(self, model: StrPath = "default") -> None:
        stored = ModelFile.load(locate(model), *KINDS)
        self._card = stored.card
        try:
            self._model = KINDS[stored.kind](stored)
        except KeyError as error:
            raise ModelError(f"{model}: damaged, as it lacks the array {error}") from error

    @property
    def card(self) -> Mapping[str, Any]:
        """The recipe that made the model, with its data and their terms."""
        return self._card

    def __call__(self, text: str) -> list[Token]:
        """The text's words in order. They hold no whitespace, and cover every other character."""
        starts, ends, entries = self._find_words(text).tolist()
        return self._model.tokens(text, starts, ends, entries)

    def wakati(self, text: str) -> list[str]:
        """The surfaces alone."""
        starts, ends = self._find_words(text)[:2].tolist()
        return [text[start:end] for start, end in zip(starts, ends, strict=True)]

    def pipe(self, texts: Iterable[str]) -> Iterator[list[Token]]:
        """What calling the analyzer gives for each text, reading only a little ahead."""
        if isinstance(texts, str):
            raise TypeError("pipe takes many texts: for one, call analyzer(text)")
        return (tokens for batch in _batches(texts) for tokens in self._analyze_together(batch))

    def _analyze_together(self, texts: list[str]) -> Iterator[list[Token]]:
        # No word, and no context, reaches across a line break.
        found = self._find_words("\n".join(texts))
        offsets = np.cumsum([0, *[len(text) + 1 for text in texts]])
        firsts = found[0].searchsorted(offsets)
        found[:2] -= offsets[:-1].repeat(np.diff(firsts))
        starts, ends, entries = found.tolist()
        for text, (first, last) in zip(texts, pairwise(firsts.tolist()), strict=True):
            yield self._model.tokens(text, starts[first:last], ends[first:last], entries[first:last])

    def _find_words(self, text: str) -> Array:
        if _length(text) > LONGEST_TEXT:
            raise InputError(
                f"a text of {len(text):,} characters is past the limit of {LONGEST_TEXT:,}: split it up"
            )
        composed, offsets = compose(text)
        found = self._model.find_words(composed)
        if len(composed) < len(text):
            found[:2] = np.asarray(offsets)[found[:2]]
        return found


# Each kind is imported as it is loaded, so that importing the package doesn't load Numba.
def _lattice(stored: ModelFile) -> _Model:
    from hiragana_ma.lattice.model import LatticeModel

    return LatticeModel(stored)


def _bilstm_crf(stored: ModelFile) -> _Model:
    from hiragana_ma.neural.model import NeuralModel

    return NeuralModel(stored)


def _unigram(stored: ModelFile) -> _Model:
    from hiragana_ma.neural.unigram.model import UnigramModel

    return UnigramModel(stored)


KINDS = {"lattice": _lattice, "bilstm-crf": _bilstm_crf, "unigram": _unigram}


def _length(text: str) -> int:
    if not isinstance(text, str):
        raise TypeError(f"expected a str to analyze, not {type(text).__name__}")
    return len(text)


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for text in texts:
        length = _length(text)
        if batch and size + length > _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
        batch.append(text)
        size += length + 1
    if batch:
        yield batch
