"""Texts in, tokens out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any

from hiragana_ma.errors import InputError
from hiragana_ma.text.normalize import compose
from hiragana_ma.tokens import Token

if TYPE_CHECKING:
    from hiragana_ma.files import StrPath
    from hiragana_ma.lattice.tables import Array

LONGEST_TEXT = 50_000_000
_BATCH_CHARACTERS = 4000


class Analyzer:
    """Splits Japanese into UniDic short units, be it in hiragana, with spaces, or with kanji.

    `model` is the name of a shipped model or the path of a model file. Threads may share an analyzer.
    """

    def __init__(self, model: StrPath = "default") -> None:
        # Imported here, so that importing the package loads neither NumPy nor Numba.
        from hiragana_ma.lattice.model import LatticeModel

        self._model = LatticeModel.load(model)

    @property
    def card(self) -> Mapping[str, Any]:
        """The recipe that made the model, with its data and their terms."""
        return self._model.card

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
        text_starts = list(accumulate([len(text) + 1 for text in texts], initial=0))
        firsts = found[0].searchsorted(text_starts).tolist()
        for text, offset, (first, last) in zip(texts, text_starts, pairwise(firsts), strict=False):
            starts, ends, entries = (found[:, first:last] - [[offset], [offset], [0]]).tolist()
            yield self._model.tokens(text, starts, ends, entries)

    def _find_words(self, text: str) -> Array:
        if not isinstance(text, str):
            raise TypeError(f"expected a str to analyze, not {type(text).__name__}")
        if len(text) > LONGEST_TEXT:
            raise InputError(
                f"a text of {len(text):,} characters is past the limit of {LONGEST_TEXT:,}: split it into lines"
            )
        composed, offsets = compose(text)
        found = self._model.find_words(composed)
        if len(composed) < len(text):
            import numpy as np

            found[:2] = np.asarray(offsets)[found[:2]]
        return found


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for text in texts:
        if batch and size + len(text) > _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
        batch.append(text)
        size += len(text) + 1
    if batch:
        yield batch
